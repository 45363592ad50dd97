"""The client's tournaments, and the commands that take their links."""

import subprocess

import pytest

from spider_solitaire import client as api
from spider_solitaire.cli import main
from tests.support.bots import FAULTY
from tests.support.server import environment, spider, wait_until


def test_each_method_reaches_its_route(solver_server, connect):
    host, guest, removed = (connect(solver_server.url) for _ in range(3))
    hosted = host.create_tournament(2, rounds=2, name="Cup", undo=False)
    assert (hosted.you, hosted.change(suits=1, rounds=5).rounds) == (None, 5)
    assert guest.find_tournament(hosted.state.code).id == hosted.id
    joined, lost = guest.join_tournament(hosted.id), removed.join_tournament(hosted.id)
    assert hosted.remove_player(removed.me().id).players == 1
    with pytest.raises(api.Forbidden, match="removed you"):
        next(lost.boards())
    assert hosted.state.removed_players == [removed.me()]
    assert hosted.restore_player(removed.me().id).players == 2
    hosted.remove_player(removed.me().id)
    assert [each.name for each in guest.my_tournaments()] == ["Cup"]
    assert hosted.schedule(break_ms=0).break_ms == 0

    hosted.start()
    boards = joined.boards()
    first = next(boards)
    assert (first.deal().deals_left, first.info.undo) == (4, False)
    hosted.end_round(1)
    assert next(boards).id == joined.you.game_id != first.id
    assert [result.board.game_id for result in joined.round(1).results] == [first.id]
    assert hosted.schedule().break_ms is None
    assert joined.leave().you is None
    assert hosted.finish().status == "finished"
    assert [len(state.standings) for state in hosted.watch(top=0)] == [0]
    assert hosted.refresh(top=0).standings == []
    assert host.get_tournament(hosted.id).wait_for_finish().standings[0].player == guest.me()
    assert [
        row.count(b";") > 2 for row in hosted.results_csv(separator="semicolon").splitlines()
    ] == [True] * 2


@pytest.mark.slow
def test_bots_play_every_round_and_one_that_fails_holds_nobody_up(solver_server, tmp_path, capsys):
    (tmp_path / "mine.py").write_text(FAULTY)
    with api.Client(solver_server.url) as host:
        tournament = host.create_tournament(1, rounds=3, break_ms=0)
        bots = [
            subprocess.Popen(
                spider("bot", tournament.url, "--bot", f"mine:{name}", "--name", name),
                cwd=tmp_path,
                env=environment(),
                stdout=subprocess.PIPE,
                encoding="utf-8",
            )
            for name in ("dealer", "crasher")
        ]
        try:
            wait_until(lambda: tournament.refresh().players == 2, 60)
            tournament.start()
            outputs = [bot.communicate()[0] for bot in bots]
        finally:
            for bot in bots:
                bot.kill()
        assert [bot.returncode for bot in bots] == [0, 1]
        for number in (1, 2, 3):
            moves = {
                each.player.name: each.board.moves for each in tournament.round(number).results
            }
            assert moves == {"dealer": 5, "crasher": 1}
    assert main(["watch", tournament.url]) == 0
    standings = capsys.readouterr().out.strip()
    assert "round 3 of 3 · finished" in standings
    assert "dealer (bot)" in standings
    for output in outputs:
        assert "Round 3 of 3" in output
        assert output.strip().endswith(standings)
