import json

from spider_solitaire.cli import main
from tests.support.cases import WINS, start_of
from tests.support.moderation import admin_of
from tests.support.monitoring import metrics
from tests.support.server import ADMIN_TOKEN, wait_until
from tests.support.time_travel import DAY, TravellingServer


def totals(server, days):
    answer = admin_of(server).get("/admin/activity", days=days)["days"]
    return [(d["new_players"], d["returning_players"], d["games"], d["wins"]) for d in answer]


def begin(player):
    player.command(game := player.new_game(), "deal")
    return game


def test_people_are_counted_once_a_day_and_bots_and_lookers_never(tmp_path, monkeypatch, capsys):
    win = WINS[0]
    with TravellingServer(tmp_path / "store") as server:
        ann, bob = server.player(), server.player()
        unfinished = begin(ann)
        won = ann.new_game(**start_of(win))
        ann.post(f"/games/{won}/batch", {"commands": win["moves"]})
        bob.new_game()
        begin(server.player(bot=True))
        counted = metrics(server)
        assert (counted["spider_games_started_total"], counted["spider_games_won_total"]) == (3, 1)

        server.stop()
        server.start()
        wait_until(lambda: "backed up" in server.log())
        ann.command(unfinished, "deal")
        assert totals(server, 1) == [(1, 0, 2, 1)]
        server.travel(2 * DAY)
        ann.command(unfinished, "undo")
        begin(server.player())
        assert totals(server, 3) == [(1, 1, 1, 0), (0, 0, 0, 0), (1, 0, 2, 1)]
        ann.call("DELETE", "/me")

        monkeypatch.setenv("SPIDER_ADMIN_TOKEN", ADMIN_TOKEN)
        assert main(["admin", "activity", "--days", "3", "--url", server.url]) == 0
        headings, today, *_, backup = capsys.readouterr().out.splitlines()
        assert headings.split() == ["Day", "Players", "New", "Returning", "Games", "Wins"]
        assert today.split()[1:] == ["2", "1", "1", "1", "0"]
        assert backup.startswith("The last backup was made")
        assert main(["admin", "activity", "--json", "--url", server.url]) == 0
        assert len(json.loads(capsys.readouterr().out)["days"]) == 14


def test_two_nodes_count_a_player_once(two_nodes):
    def players_and_games():
        today = [totals(node, 2) for node in two_nodes][-1]  # each node saves when it is asked
        return sum(new for new, *_ in today), sum(games for *_, games, _ in today)

    players, games = players_and_games()
    ann = two_nodes[0].player()
    ann.via(two_nodes[1]).command(begin(ann), "deal")
    assert players_and_games() == (players + 1, games + 1)
