"""The ways in which people type a position: each is read as itself or refused, never misread."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spider_solitaire.protocol.files import BadFile, read_file, write_text
from spider_solitaire.rules import Column, layout_text, numbered_deal, visible
from tests.support.typed import is_as_meant, random_position, random_style, typed

FILES = Path(__file__).parents[1] / "fixtures" / "typed"
UNKNOWN = (FILES / "reference-unknown.txt").read_text()


def read(name):
    return read_file((FILES / f"{name}.txt").read_bytes())


def fault_of(text):
    with pytest.raises(BadFile) as refused:
        read_file(text.encode())
    return refused.value.fault.cause, refused.value.fault.line


@pytest.mark.parametrize(
    "name",
    [
        *("reference-unknown", "markdown-fence", "remark-at-end", "unknown-xx", "labels-pile"),
        *("unknown-count-words", "unknown-double-question"),
    ],
)
def test_an_ordinary_way_of_writing_gives_the_reference(name):
    file = read(name)
    assert (visible(file.start), file.guessed) == (visible(read("reference-known").start), 73)


def test_numbers_before_the_bar_of_a_one_suit_game_are_counts():
    table = visible(read("one-suit-counts").start)
    assert [column.down for column in table.columns] == [5, 4, 5, 5, 4, 4, 2, 2, 4, 1]
    assert table.home == ()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("lower-case-face-down", "unmarked_face_down"),
        ("fresh-deal-no-bars", "unmarked_face_down"),
        ("vertical", "columns_run_down"),
        ("angle-face-down", "not_a_card"),
    ],
)
def test_a_doubtful_file_is_refused_at_its_first_line(name, cause):
    assert fault_of((FILES / f"{name}.txt").read_text()) == (cause, 1)


@pytest.mark.parametrize(
    ("stock", "label"),
    [
        ("talon: 4", "talon"),
        ("Reserve = 40 cards", "Reserve cards"),
        ("4 more to come", "more to come"),
        ("Прикуп:4", "Прикуп"),
        ("talon: ?x40", "talon"),
        ("talon: " + "? " * 40, "talon"),
    ],
)
def test_an_unknown_label_is_named(stock, label):
    with pytest.raises(BadFile) as refused:
        read_file(f"Spider, 2 suits\n{UNKNOWN}".replace("stock: 4", stock).encode())
    fault = refused.value.fault
    assert (fault.cause, fault.line, fault.text) == ("unknown_label", 12, label)


def test_a_remark_is_not_blamed_for_a_miscount():
    assert fault_of(UNKNOWN.replace("stock: 4", "Score: 12\nSpider, 2 suits"))[0] == "card_total"


@pytest.mark.parametrize(
    "heading",
    [
        "1  2  3  4  5  6  7  8  9  10\n-- -- -- -- -- -- -- -- -- --",
        "0  1  2  3  4  5  6  7  8  9",
        "1: 2: 3: 4: 5: 6: 7: 8: 9: 10:",
        "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |",
        "c1 c2 c3 c4 c5 c6 c7 c8 c9 c10",
        "10 9  8  7  6  5  4  3  2  1\n4  6  5  8  4  10 6  9  7  5",
    ],
)
def test_a_grid_under_column_numbers_is_called_that(heading):
    grid = (FILES / "vertical.txt").read_text()
    assert fault_of(f"Position after move 17\n{heading}\n{grid}") == ("columns_run_down", 2)


def test_a_file_with_two_meanings_is_refused():
    # As counts, two sets are at home; as cards, four are.
    columns = zip("5544442233", "KKQQJJTT99", strict=True)
    counts = "".join(f"{count} | {rank}\n" for count, rank in columns)
    assert fault_of(counts.replace("K\n", "K 8\n") + "stock: 3") == ("count_or_card", 1)
    thirteen = (FILES / "guess-says-lost.txt").read_text().replace("home: S S H H", "")
    thirteen = thirteen.replace("? ? ? |", "?? ?? ?? |", 4).replace("? ? ? |", "? ? ?? |", 1)
    assert fault_of(thirteen.replace("H", "S")) == ("one_or_two", 1)
    mixed = UNKNOWN.replace("? ? ? |", "??? |", 1).replace("? ? ? |", "?? ?? ?? |", 1)
    assert fault_of(mixed) == ("one_or_two", 2)


def test_columns_numbered_with_a_bar_are_not_counts():
    text = "".join(f"{number} | {rank}S\n" for number, rank in enumerate("A23456789T", start=1))
    assert fault_of(text) == ("count_or_card", 1)


@pytest.mark.parametrize("first", ["[KS] [9S] 2H", "1: ## ## 2H", "three of them | 2H"])
def test_a_line_that_looks_like_cards_is_no_title(first):
    assert fault_of(first + UNKNOWN[UNKNOWN.index("\n") :]) == ("not_a_card", 1)


@pytest.mark.parametrize("remark", ["* * *", "XXX", "Sets: my best", "Home at last?", "~~~"])
def test_a_remark_may_stand_above_or_below(remark):
    assert read_file(f"{remark}\n{UNKNOWN}{remark}\n".encode()) == read("reference-unknown")


def test_a_table_with_every_card_face_up_is_written_so_that_it_reads_back():
    deal = numbered_deal(2, 617)
    position = replace(deal, columns=tuple(Column((), down + up) for down, up in deal.columns))
    assert read_file(write_text(position).encode()).start == position


@settings(max_examples=250)
@given(st.integers(0, 2**32), st.booleans())
def test_a_position_in_any_style_is_read_as_itself_or_refused(seed, is_mixed):
    chance = random.Random(seed)
    position = random_position(chance)
    text, unknown = typed(position, chance, random_style(chance), is_mixed=is_mixed)
    try:
        file = read_file(text.encode())
    except BadFile:
        return
    assert is_as_meant(file, position, unknown), text


def test_nearly_every_position_in_one_style_is_read():
    chance, refused = random.Random(1), 0
    for _ in range(100):
        text, _ = typed(random_position(chance), chance, random_style(chance), is_mixed=False)
        try:
            read_file(text.encode())
        except BadFile:
            refused += 1
    assert refused <= 5


def test_what_the_first_release_read_correctly_gives_the_same_game():
    for case in json.loads((FILES / "read-by-v1.json").read_text(encoding="utf-8")):
        file = read_file(case["text"].encode())
        assert (layout_text(file.start), file.guessed) == (case["layout"], case["guessed"])
