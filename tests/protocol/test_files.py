"""Both readers: what they take for the same game, and how they refuse the rest."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_solitaire.protocol.files import (
    BadFile,
    Record,
    last_game,
    read_file,
    replay,
    write_record,
    write_text,
)
from spider_solitaire.protocol.games import FullPosition
from spider_solitaire.rules import check_position, is_won, numbered_deal, play, visible
from tests.support.cases import COUNTED_WIN, WINS, action_of, position_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
TYPED, STUCK, RECORD = (
    (FIXTURES / name).read_text(encoding="utf-8")
    for name in ("position.txt", "stuck.txt", "record-v1.json")
)
DEAL_617 = numbered_deal(4, 617)


def swapped(text, **table):
    return text.translate(str.maketrans(table))


def position_in(data):
    """After the file's last command."""
    game, guessed = last_game(read_file(data))
    assert not guessed
    return game.position


def refusal_of(text):
    with pytest.raises(BadFile) as refused:
        position_in(text.encode() if isinstance(text, str) else text)
    return refused.value


def russian(text):
    text = text.replace("suits", "Масти").replace("stock", "Запас").replace("home", "Дом")
    return swapped(text, A="Т", K="К", Q="Д", J="В")


def lettered(text, letters="SHDC"):
    return text.translate(str.maketrans("♠♥♦♣", letters))


SPELLINGS = {
    "clean": str,
    "lower case": lambda text: lettered(text).lower(),
    "upper case": str.upper,
    "T for ten": lambda text: re.sub("10(?=[♠♥♦♣])", "T", text),
    "hollow suits": lambda text: lettered(text, "♤♡♢♧"),
    "emoji": lambda text: re.sub("([♠♥♦♣])", "\\1\ufe0f", text),
    "suit first": lambda text: re.sub(r"(\w+)([♠♥♦♣])", r"\2\1", text),
    "suit apart": lambda text: re.sub(r"(\w)([♠♥♦♣])", r"\1 \2", text),
    "run together": lambda text: re.sub(r"([♠♥♦♣]) (?=\w)", r"\1", text),
    "Russian": russian,
    "Russian letters": lambda text: lettered(russian(text), "ПЧБТ").lower(),
    "commas": lambda text: re.sub("([♠♥♦♣]) ", r"\1, ", text),
    "spreadsheet": lambda text: text.replace(" ", ";").replace("\n", ";;\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "blank lines": lambda text: "\n" + text.replace("\n", "  \n\n"),
    "comments": lambda text: text.replace("\n", " # K♠?\n"),
    "no numbers": lambda text: re.sub(r"(?m)^\d+: ", "", text),
    "list numbers": lambda text: re.sub(r"(?m)^(\d+):", r"Column \1.", text),
    "no suit count": lambda text: re.sub("suits.*\n", "", text),
    "one stock label": lambda text: text.replace("stock: ", "stock:\n", 1).replace("stock: ", ""),
    "backwards": lambda text: re.sub(
        r"(?ms)^1:.*^10:.*?$", lambda block: "\n".join(block[0].split("\n")[::-1]), text
    ),
}
SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Windows Cyrillic": lambda text: lettered(text).encode("cp1251"),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_gives_the_same_position(spell):
    assert position_in(spell(TYPED).encode()) == DEAL_617
    assert read_file(spell(STUCK).encode()) == read_file(STUCK.encode())


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_every_way_of_saving_gives_the_same_game(save):
    assert position_in(save(russian(TYPED))) == DEAL_617
    assert read_file(save(RECORD)) == read_file(RECORD.encode())


@pytest.mark.parametrize(
    "data",
    [
        TYPED.encode("utf-16-le"),
        b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01" + bytes(range(256)),
        b"RGMH\x01\x00\x00\x00" + "<Root><Cards/></Root>".encode("utf-16"),
        b"<?xml version='1.0'?>\n<game>\n" + b" <card id='12'/>\n" * 400,
        b'{"game": "spider", "piles": []}',
    ],
    ids=["UTF-16 with no mark", "picture", "binary save", "XML save", "JSON save"],
)
def test_another_kind_of_file_is_pointed_to_the_editor(data):
    refusal = str(refusal_of(data))
    assert "board editor" in refusal
    assert ("byte order mark" in refusal) == (b"\0" in data)


@pytest.mark.parametrize(
    "title",
    [
        *("Deal 617", "Deal 7", "Spider, 4 suits", "25.12.2026", "1.12.2026", "10:30 at lunch"),
        *("Паук", "Stuck at K♠", "=====", "Home game", "Stock photo", "2026", "A game", "Дом"),
        *("Suits me fine", "[draft]", "1. My game"),
    ],
)
def test_a_title_is_skipped(title):
    assert position_in(f"{title}\n{TYPED}".encode()) == DEAL_617


def test_a_record_of_the_first_format_still_opens():
    file = read_file(RECORD.encode())
    *_, (_, game) = replay(file)
    assert (file.start, file.number, file.elapsed_ms) == (numbered_deal(1, 4), "4", 675)
    assert (is_won(game.position), game.moves, game.undos) == (True, 118, 2)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: f"My game\n```json\n{text}```\n",
        lambda text: text.replace(' "suits"', '// edited\n "suits"').replace('"1-6x9"', '"1-6x9",'),
        lambda text: text.replace('"TS"', '"10♠"').replace('"KS"', '" ks"'),
        lambda text: text.replace('"version": 1', '"version": "1"').replace('s": 1', 's": 1.0'),
        lambda text: json.dumps(json.loads(text) | {"later": [], "created_at": "May"}, indent=4),
        lambda text: text.replace("667,675", '667.0,"675"'),
        lambda text: json.dumps(json.loads(text) | {"number": 4}, sort_keys=True),
    ],
)
def test_a_record_that_was_pasted_or_edited_gives_the_same_game(edit):
    assert read_file(edit(RECORD).encode())._replace(text=RECORD) == read_file(RECORD.encode())


def test_unknown_cards_are_filled_in_and_counted():
    file = read_file(STUCK.encode())
    check_position(file.start)
    table = visible(file.start)
    assert (file.guessed, table.deals_left, table.home) == (61, 4, ("S",))
    assert table.columns[1] == (4, ("9H", "8H", "7H", "2S"))
    for stock in ("stock: 40", "Stock: 4 deals left", "запас 40 карт", "stock: ?x40"):
        assert read_file(STUCK.replace("stock: 4", stock).encode()) == file
    stock_first = "stock: 4\n" + re.sub(r"(?m)^(\d+:|stock.*|Stuck.*)", "", STUCK)
    assert read_file(stock_first.encode()) == file


def test_a_single_unknown_card_is_no_guess():
    assert position_in(TYPED.replace("1: K♠", "1: ?").encode()) == DEAL_617


@pytest.mark.parametrize("spell", [{"♠": "♥"}, {"♠": ""}])
def test_a_one_suit_game_may_be_in_any_suit_or_none(spell):
    deal = numbered_deal(1, 7)
    assert position_in(swapped(write_text(deal), **spell).encode()) == deal


def test_a_one_suit_game_may_give_its_home_as_a_number():
    position = position_of(COUNTED_WIN)
    for command in COUNTED_WIN["moves"][:-1]:
        position = play(position, action_of(command))
    text = write_text(position).replace("♠", "♥")
    assert position_in(re.sub("home.*", "home: 7", text).encode()) == position
    assert refusal_of(re.sub("home.*", "home: 6", text)).fault.cause == "card_total"


def test_a_position_as_the_api_takes_it_is_read_too():
    position = FullPosition.of(DEAL_617).model_dump()
    for body in (position, position | {"suits": 4}, {"suits": 4, "position": position}):
        assert position_in(json.dumps(body).encode()) == DEAL_617


@pytest.mark.parametrize("win", WINS[::6])
def test_positions_all_through_a_game_survive_typing(win):
    position = position_of(win)
    for command in win["moves"]:
        text = write_text(position)
        assert position_in(text.encode()) == position
        homeless = position_in(re.sub("home.*", "", text).encode())
        assert (homeless.columns, sorted(homeless.home)) == (
            position.columns,
            sorted(position.home),
        )
        position = play(position, action_of(command))


def test_a_miscount_names_the_cards_and_their_lines():
    refusal = refusal_of(TYPED.replace("7♦", "7♥", 1))
    assert str(refusal) == (
        "Line 15: three 7♥, but only one 7♦; a 4-suit game has two of each card. "
        "Check lines 7, 14, 15."
    )
    assert [(each.card, each.count) for each in refusal.fault.extra] == [("7H", 3)]
    assert [(each.card, each.count) for each in refusal.fault.short] == [("7D", 1)]


@pytest.mark.parametrize(
    ("text", "old", "new", "cause", "line"),
    [
        (TYPED, "1: K♠", "1: X♠", "not_a_card", 2),
        (TYPED, "K♠ 9♠", "K 9♠", "not_a_card", 2),
        (TYPED, "suits: 4", "suits: 3", "suit_count", 1),
        (TYPED, "\n3:", "\n2:", "repeated_line", 4),
        (TYPED, "\n3:", "\n11:", "no_such_column", 4),
        (TYPED, "\n3:", "\n#", "missing_column", None),
        (TYPED, "| 9♣", "9♣ |", "ends_face_down", 2),
        (TYPED, "| 9♣", "| | 9♣", "misplaced_bar", 2),
        (TYPED, "8♣ 6♥ Q♠", "8♣ 6♥", "deal_size", 12),
        (TYPED, "1: K♠", "1:", "wrong_cards", None),
        (SPELLINGS["no numbers"](TYPED), "K♠ 9♠", "K♠\n9♠", "column_count", 12),
        (STUCK, "4: A♥", "4: A♥ ?", "unknown_face_up", 6),
        (STUCK, "4: A♥", "4: A♦", "wrong_cards", 6),
        (STUCK, "5: -", "5: KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH", "finished_set", 7),
        (STUCK, "stock: 4", "", "card_total", None),
        (STUCK, "home: ♠", "home: spade", "not_a_suit", 14),
        (RECORD, '"version": 1', '"version": 2', "newer_version", 3),
        (RECORD, '"suits": 1,', '"suits": 1', "not_json", 7),
        (RECORD, "spider-solitaire-record", "chess", "not_a_record", None),
        (RECORD, '"number": "4"', '"number": "5"', "wrong_number", 7),
        (RECORD, '"6S","8S","5S"', '"6S","8X","5S"', "not_a_card", 10),
        (RECORD, '"6S","8S","5S"', '"6S",8,"5S"', "bad_field", 10),
        (RECORD, '"6S","8S","5S"', '"6S","8H","5S"', "wrong_cards", 10),
        (RECORD, '"3-1x2"', '"3-11"', "not_a_command", 28),
        (RECORD, '"3-1x2"', '"3-3"', "illegal_command", 28),
        (RECORD, "667,675", "675,667", "bad_field", 40),
        (RECORD, '"home": [', '"home": [' + '"S",' * 2000, "bad_field", 8),
        (RECORD, '"home": [', '"home": [' + "[" * 190 + "]" * 190, "bad_field", 25),
        ("", "", " \n", "empty", None),
        ("", "", "Dear diary", "empty", None),
        ("", "", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not_text", None),
        (TYPED, "K♠", "K\0", "not_text", None),
        ("", "", "K♠ " * 4000, "too_long", None),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(text, old, new, cause, line):
    assert old in text
    fault = refusal_of(text.replace(old, new, 1)).fault
    assert (fault.cause, fault.line) == (cause, line)


def test_a_record_at_the_command_limit_fits_in_a_request():
    record = Record.model_validate_json(RECORD)
    record.commands, record.times_ms = ["10-9x12"] * 100_000, list(range(100_000))
    written = write_record(record).replace(b"\n", b"\r\n")
    assert len(written) <= 1024 * 1024
    assert read_file(written).commands == record.commands


def read_or_refused(data):
    """Whatever is read is a true position, and a refusal can be sent."""
    try:
        file = read_file(data)
        list(replay(file))
    except BadFile as refusal:
        problem = json.loads(refusal.problem().model_dump_json())
    else:
        check_position(file.start)
        return
    assert problem["file"]["cause"]
    assert "\n" not in problem["detail"]


PIECES = st.text(max_size=4) | st.sampled_from(
    [*'?|-:,\n[]{}"', "K♠", "10", "?x99", "stock:", "home: ♠", "suits:", "null", "1e9", "\\ud800"]
)


@settings(max_examples=300)
@given(
    st.sampled_from([TYPED, STUCK, RECORD]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), PIECES), min_size=1, max_size=3),
)
def test_a_damaged_file_is_read_or_refused(text, edits):
    for place, length, piece in edits:
        at = int(place * len(text))
        text = text[:at] + piece + text[at + length :]
    read_or_refused(text.encode())


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@settings(max_examples=100)
@given(st.sampled_from([*Record.model_fields, "columns", "stock", "home"]), JSON)
def test_a_record_with_any_value_in_a_field_is_read_or_refused(field, value):
    record = json.loads(RECORD)
    (record if field in record else record["position"])[field] = value
    read_or_refused(json.dumps(record).encode())


@given(st.binary())
def test_any_bytes_are_read_or_refused(data):
    read_or_refused(data)
