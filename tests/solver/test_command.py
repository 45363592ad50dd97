"""`spider solve`. A run starts a worker, so what it prints is mostly tested without one."""

import json
import os
import signal
import subprocess
import sys

import pytest

from spider_solitaire.cli import main
from spider_solitaire.cli.solve_report import Report
from spider_solitaire.protocol.files import write_text
from spider_solitaire.rules import DEAL, Move, numbered_deal
from spider_solitaire.solver import Solution
from spider_solitaire.solver.batch import Outcome, Puzzle
from tests.solver.positions import UNDECIDED, after, wins
from tests.support.cases import WINS, action_of, position_of
from tests.support.server import spider


def outcome(number, verdict, steps=(), seconds=0.002):
    return Outcome(Puzzle(number, numbered_deal(4, 1)), Solution(verdict, steps), seconds)


def printed(capsys, outcomes, *, count=None, as_json=False):
    with Report(count or len(outcomes), as_json=as_json) as report:
        for each in outcomes:
            report.add(each)
    return capsys.readouterr()


def test_a_range_is_printed_in_order_with_lines_that_win(capsys):
    arguments = "solve --suits 4 --number 14934-14935 --seconds 2 --workers 2 --json"
    assert main(arguments.split()) == 0
    output, summary = capsys.readouterr()
    slow, quick = map(json.loads, output.splitlines())
    assert slow == {"number": "14934", "verdict": "unknown", "moves": []}
    assert (quick["number"], quick["verdict"]) == ("14935", "winnable")
    assert wins(numbered_deal(4, 14935), map(action_of, quick["moves"]))
    assert "1 winnable, 0 lost, 1 unknown" in summary


def test_a_position_is_read_from_standard_input():
    typed = write_text(after(UNDECIDED, [DEAL] * 5)).encode()
    done = subprocess.run(spider("solve", "-", "--json"), input=typed, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout) == {"number": None, "verdict": "lost", "moves": []}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_leaves_a_summary():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 120))
    with subprocess.Popen(
        spider("solve", "--suits", 1, "--number", f"1-{10**20 - 1}", "--workers", 1),
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        os.close(terminal)
        try:
            shown = b""
            while b" winnable" not in shown:
                shown += os.read(screen, 1000)
            command.send_signal(signal.SIGINT)
            assert command.stdout.read().startswith("Stopped after")
            assert command.wait() == 130
        finally:
            command.kill()
            os.close(screen)


def test_a_worker_that_cannot_start_is_an_error(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    assert main(["solve", "--suits", "1", "--number", "1"]) == 1
    assert "spider: A solver worker could not start." in capsys.readouterr().err


def test_one_deal_is_told_in_words_with_columns_from_one(capsys):
    output = printed(capsys, [outcome(1, "winnable", (Move(4, 1, 1), DEAL))]).out
    assert output.splitlines() == [
        "Deal 1: winnable in 2 moves.",
        "   1. 10♥ from column 5 to 2",
        "   2. Deal",
    ]


def test_a_finished_set_is_counted(capsys):
    steps = tuple(map(action_of, WINS[0]["moves"]))
    won = Outcome(Puzzle(None, position_of(WINS[0])), Solution("winnable", steps), 0)
    assert printed(capsys, [won]).out.endswith("(8 of 8 sets home)\n")


def test_a_range_lists_only_what_was_not_won_and_never_calls_unknown_lost(capsys):
    outcomes = [outcome(1, "winnable", (DEAL,)), outcome(2, "unknown", seconds=10)]
    unknown, counts, times = printed(capsys, outcomes).out.splitlines()
    assert unknown == "Deal 2: unknown after 10.0 s. More --seconds may decide it."
    assert counts.endswith(": 1 winnable, 0 lost, 1 unknown.")
    assert times == "Time a deal: median 5.0 s, longest 10.0 s."


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "give FILE, or both"),
        ("--suits 4", "give FILE, or both"),
        ("--number 7", "give FILE, or both"),
        ("game.json --suits 4", "not both"),
        ("--suits 3 --number 1", "choose from 1, 2, 4"),
        ("--suits 4 --number 0", "run from 1 to"),
        (f"--suits 4 --number 1-{10**20}", "run from 1 to"),
        ("--suits 4 --number 9-2", "lower number first: 2-9"),
        ("--suits 4 --number 1..5", "a range like 1-1000"),
        ("--suits 4 --number 1-", "a range like 1-1000"),
        ("--suits 4 --number 1 --seconds 0", "above 0"),
        ("--suits 4 --number 1 --seconds nan", "above 0"),
        ("--suits 4 --number 1 --seconds 1,5", "like 10 or 0.5"),
        ("--suits 4 --number 1 --workers 0", "not a count"),
    ],
)
def test_bad_arguments_are_explained(capsys, arguments, complaint):
    with pytest.raises(SystemExit, match="2"):
        main(["solve", *arguments.split()])
    # Newer Pythons quote the choices.
    assert complaint in capsys.readouterr().err.replace("'1', '2', '4'", "1, 2, 4")


@pytest.mark.parametrize(
    ("contents", "complaint"),
    [(None, "No such file"), (b"", "no game"), (b"{", "not valid JSON"), (b" " * 2**24, "8 MiB")],
    ids=["missing", "empty", "broken", "huge"],
)
def test_a_bad_file_is_named_with_its_fault(capsys, tmp_path, contents, complaint):
    path = tmp_path / "game.json"
    if contents is not None:
        path.write_bytes(contents)
    assert main(["solve", str(path)]) == 2
    output, error = capsys.readouterr()
    assert not output
    assert error.startswith(f"spider: {path}: ")
    assert complaint in error
