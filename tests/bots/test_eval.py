"""`spider eval`"""

import re
import signal
import subprocess
from math import comb

import pytest

from spider_solitaire.bots.lookahead import step_of
from spider_solitaire.bots.playthrough import Playthrough
from spider_solitaire.bots.significance import sign_test, wilson_interval
from spider_solitaire.cli import main
from spider_solitaire.client import Client
from spider_solitaire.rules import numbered_deal
from tests.support.bots import FAULTY, deals_in, evaluate
from tests.support.server import environment, spider


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(FAULTY)
    return tmp_path


def replayed(suits, number, moves):
    game = Playthrough(numbered_deal(suits, int(number)))
    for command in moves:
        game.play(step_of(command))
    return game


@pytest.mark.slow
def test_deals_come_in_order_and_alike_on_any_count_of_workers():
    options = ("random", "--suits", 2, "--number", "5-16", "--json", "--workers")
    deals = deals_in(evaluate(*options, 2))
    assert deals == deals_in(evaluate(*options, 1))
    assert [deal["number"] for deal in deals] == list(map(str, range(5, 17)))
    for deal in deals:
        game = replayed(2, deal["number"], deal["moves"])
        assert game.status == "stuck" or game.moves == 500
        assert (deal["won"], "error" in deal) == (False, False)


def test_each_fault_loses_one_deal_and_is_reported(folder):
    options = ("--number", "1-9", "--json", "--seconds", 1.5, "--workers", 2)
    finished = evaluate("mine:faulty", *options, cwd=folder)
    *failed, sound = deals_in(finished)
    errors = [
        "crash: ZeroDivisionError: division by zero",
        "crash: SystemExit: 3",
        'illegal: {"type": "move", "from": 0, "to": 0, "count": 1} was refused with same_column',
        "illegal: .* is not a command: move.to: Input should be less than or equal to 9.",
        "illegal: a bot has no undo",
        "illegal: 'deal' is not a command",
        "crash: its process ended with status 9",
        "hang: no move in 1.5 s",
    ]
    for deal, error in zip(failed, errors, strict=True):
        assert re.fullmatch(error, deal["error"])
        assert (deal["won"], deal["moves"]) == (False, [{"type": "deal"}])
    assert (len(sound["moves"]), "error" in sound) == (5, False)
    for words in ("thinking", "8 deals: 4 illegal, 3 crash, 1 hang", "deal 8, move 2", "mine.py"):
        assert words in finished.stderr


@pytest.mark.slow
def test_a_loop_loses_and_lost_games_are_saved_to_replay(folder, server):
    options = ("--number", 4, "--json", "--max-repeats", 3, "--save-lost", "lost/new")
    [deal] = deals_in(
        evaluate("mine.py:shuttler", "--against", "mine:dealer", *options, cwd=folder)
    )
    assert deal["error"] == "loop: the same position came up 4 times"
    assert deal["against"] == {"won": False, "sets": 0, "moves": [{"type": "deal"}] * 5}
    with Client(server.url) as client:
        saved = sorted((folder / "lost/new").iterdir())
        games = [client.import_game(file.read_bytes()) for file in saved]
    assert [game.state.moves for game in games] == [5, len(deal["moves"])]
    assert games[1].state.columns == replayed(1, 4, deal["moves"]).state().columns


@pytest.mark.slow
def test_a_game_without_end_is_a_loop():
    [deal] = deals_in(evaluate("random", "--number", 4, "--json", "--max-moves", 5))
    assert (deal["error"], len(deal["moves"])) == ("loop: no end after 5 moves", 5)


@pytest.mark.slow
def test_a_comparison_says_whether_the_difference_is_real():
    output = evaluate("random", "--against", "easy", "--number", "1-12").stdout
    assert "Wins: easy is really better" in output
    assert "Won     0 of 12, 0.0% (95% interval: 0.0% to 24.3%)" in output
    options = ("hard", "--against", "hard", "--number", "1-3", "--json")
    finished = evaluate(*options)
    assert "Wins: no real difference is shown" in finished.stderr
    for deal in deals_in(finished):
        assert deal["moves"] == deal["against"]["moves"]
        assert deal["won"] == (replayed(1, deal["number"], deal["moves"]).status == "won")


@pytest.mark.slow
def test_an_interrupted_run_sums_up_the_deals_so_far():
    command = spider("eval", "random", "--number", f"1-{10**20 - 1}", "--json")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A suite that runs in a shell's background ignores SIGINT, and its children would too.
    options = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes}
    with subprocess.Popen(command, env=environment(), text=True, **options) as running:
        running.stdout.readline()
        running.send_signal(signal.SIGINT)
        errors = running.communicate()[1]  # it returns only once the workers have gone too
    assert (running.returncode, "95% interval" in errors, "Traceback" in errors) == (130, 1, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("clever", "module:function, or one of planner"),
        ("absent:choose", "no module absent in"),
        ("mine:absent", "has nothing called absent"),
        ("mine:FAULTS", "must be a plain function"),
        ("broken:choose", "No module named 'absent'"),
        ("fatal:choose", "ended with status 7"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input(folder, bot, words):
    (folder / "broken.py").write_text("import absent")
    (folder / "fatal.py").write_text("import os; os._exit(7)")
    finished = evaluate(bot, "--workers", 1, cwd=folder)
    assert (finished.returncode, finished.stdout) == (2, "")
    assert words in finished.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--number 9-1", "lower number first"),
        ("--max-moves 0", "from 1 to 100000"),
        (f"--save-lost {__file__}", "cannot make the folder"),
    ],
)
def test_a_bad_option_is_refused(capsys, options, words):
    with pytest.raises(SystemExit, match="2"):
        main(["eval", "random", *options.split(maxsplit=1)])
    assert words in capsys.readouterr().err


def test_the_statistics_match_their_definitions():
    assert wilson_interval(215, 500) == pytest.approx((0.387, 0.474), abs=0.0005)
    assert (sign_test(0, 0), sign_test(7, 7)) == (1, 1)
    for ahead, behind in [(6, 0), (3, 12), (1100, 1000)]:
        tail = sum(comb(ahead + behind, count) for count in range(min(ahead, behind) + 1))
        assert sign_test(ahead, behind) == pytest.approx(2 * tail / 2 ** (ahead + behind))
