"""The computers' marks on a daily deal, its count of players, and its order by moves."""

from spider_solitaire.contests.paces import SECONDS_PER_MOVE
from tests.support.secret_deals import winning_line
from tests.support.time_travel import DAY, MINUTE


def test_a_deal_has_marks_a_count_of_people_and_two_orders(travelling_server):
    server = travelling_server
    server.travel(DAY)
    quick, frugal, idle, bot = (server.player(bot=number == 3) for number in range(4))
    deal = f"/daily/{quick.get('/daily')['today']}/1"
    before = server.guest().get(f"{deal}/marks")
    assert before["players"] == 0
    assert [mark["level"] for mark in before["computers"]] == ["easy", "medium", "hard"]
    for mark in before["computers"]:
        at_its_pace = round(mark["moves"] * SECONDS_PER_MOVE[mark["level"]] * 1000)
        assert mark["time_ms"] == (at_its_pace if mark["sets"] == 8 else None)

    games = {each: each.post(f"{deal}/games")["id"] for each in (quick, frugal, idle, bot)}
    line = winning_line(server, games[quick])
    for player, minutes in ((quick, 2), (frugal, 3)):
        player.command(games[player], line[0])
        server.travel(minutes * MINUTE)
        rest = line[1:]
        if player is quick:
            rest = with_a_detour(player, games[player], rest)
        player.play(games[player], rest)

    def board(**query):
        return [row["player"]["id"] for row in idle.get(f"{deal}/leaderboard", **query)["items"]]

    assert (board(), board(by="moves"), board(bots=True)) == (
        [quick.id, frugal.id],
        [frugal.id, quick.id],
        [],
    )
    assert idle.get(f"{deal}/marks") == before | {"players": 3}


def with_a_detour(player, game_id, line):
    """Plays on until a card can go to an empty column and back. Returns the rest of the line."""
    with player.socket(game_id) as socket:
        for played, command in enumerate(line, start=1):
            socket.command(command)
            columns = socket.state["columns"]
            empty = [index for index, column in enumerate(columns) if not column["up"]]
            runs = [i for i, counts in enumerate(socket.state["targets"]) if len(counts) > 1]
            if empty and runs:
                for source, target in ((runs[0], empty[0]), (empty[0], runs[0])):
                    socket.command({"type": "move", "from": source, "to": target, "count": 1})
                return line[played:]
    raise AssertionError("no column was ever empty")


def test_with_the_solver_off_there_are_no_marks(owner):
    today = owner.get("/daily")["today"]
    assert owner.get(f"/daily/{today}/4/marks")["computers"] == []
    assert owner.refused("GET", "/daily/2999-01-01/4/marks") == (404, "not_found")
