"""Each of the client's methods reaches its route, whether it blocks or not."""

import pytest

from spider_solitaire import client as api
from spider_solitaire.protocol.games import FullPosition
from spider_solitaire.rules import numbered_deal
from tests.support.cases import COUNTED_WIN

WIN = COUNTED_WIN["moves"]
DEAL, UNDO = {"type": "deal"}, {"type": "undo"}


def test_a_batch_is_played_whole_or_not_at_all(server, connect):
    game = (client := connect(server.url)).create_game(1, number=4)
    with pytest.raises(api.IllegalMove) as refused:
        game.send_batch([DEAL, UNDO, UNDO])
    assert (refused.value.index, game.refresh().moves) == (2, 0)
    assert game.send_batch(WIN).status == "won"
    assert [point.win_rate for point in client.trend(1).points] == [1]
    assert (game.result().won, game.result().moves) == (True, len(WIN))
    assert [update.version for update in game.replay()] == list(range(len(WIN) + 1))


def test_the_log_is_read_across_its_pages(server, connect):
    game = connect(server.url).create_game(1, number=4)
    for _ in range(3):
        game.send_batch([DEAL, UNDO] * 350)
    log = game.log()
    assert [command.type for command in log.commands] == ["deal", "undo"] * 1050
    assert (log.version, log.position) == (2100, FullPosition.of(numbered_deal(1, 4)))


def test_new_games_from_an_old_one(server, connect):
    game = connect(server.url).create_game(1, number=4)
    start, dealt, _ = game.state.columns, game.deal().columns, game.deal()
    games = [game.restart(), game.branch(), game.fork(1), game.fork()]
    assert [each.state.columns for each in games] == [start, start, dealt, game.state.columns]
    assert len({each.id for each in games} - {game.id}) == 4
    assert games[0].deal().columns == dealt


def test_a_typed_position_is_previewed_and_followed(server, connect):
    client, text = connect(server.url), "K Q J T 9 8 7 6 5 4\n? ? | A\n" + "-\n" * 8
    assert client.preview_import(text).columns[1].down == [None, None]
    game = client.import_game(text)
    game.move(1, 2)
    [shown] = game.guesses().shown
    assert game.correct(shown.place, "2S").left == ["3S"]
    assert game.correct(shown.place, "3S", replace=True).left == ["2S"]
    assert game.state.columns[1].up == ["3S"]


def test_a_proven_number_starts_a_proven_game(server, connect):
    client = connect(server.url)
    [deal] = client.proven_deals(2, difficulty="easy", count=1)
    game = client.create_game(2, number=deal.number, proof=deal.proof)
    assert (game.info.winnable, game.info.difficulty) == (True, "easy")
    game.set_listed(True)
    game.deal()
    assert game.id in [summary.id for summary in client.live_games()]
    game.set_listed(False)
    assert not game.info.listed


def test_sharing_a_board(server, connect):
    owner, partner = connect(server.url), connect(server.url)
    game, following = owner.create_game(1, number=4), owner.create_game(1, number=5)
    code = game.invite()
    shared = partner.join_game(game.id, code)
    game.move_on(following, can_follow=True)
    assert shared.follow_owner().id == following.id
    game.come_back()
    game.withdraw_invitation()
    assert shared.check_invitation(code) == "withdrawn"
    with pytest.raises(api.Forbidden):
        shared.deal()


def test_a_challenge(server, connect):
    first, friend = connect(server.url), connect(server.url)
    game = first.create_game(1, number=4)
    game.send_batch(WIN)
    made = game.challenge()
    assert friend.challenge_ghost(made.id)[-1].sets == 8
    assert friend.take_challenge(made.id).send_batch(WIN).status == "won"
    assert friend.get_challenge(made.id).challenger.game_id == game.id
    assert [result.place for result in first.challenge_results(made.id)] == [1, 2]
    assert [each.id for each in friend.my_challenges()] == [made.id]


def test_a_player_is_renamed_moved_and_deleted(server, connect):
    client, other = connect(server.url), connect(server.url)
    assert client.rename("Robbie").name == client.me().name == "Robbie"
    assert other.use_transfer(client.create_transfer().code) == client.me()
    assert client.devices().total == 2
    assert len(client.qr_code("a").rows) == 21
    client.create_game(suits=1).deal()
    assert client.stats().one.played == 1
    client.reset_stats(1)
    assert client.stats().one.played == 0
    client.delete_me()
    assert client.me().id != other.me().id


def test_the_solvers_help(solver_server, connect):
    game = connect(solver_server.url).create_game(1, number=4)
    game.deal()
    assert (game.coach().steps[0].command.type, game.coach_progress()) == ("deal", 1)
    assert (game.review().verdicts[0], game.rewind()) == ("winnable", 0)
    game.send_batch([UNDO, *WIN[:-1]])
    assert game.send_batch(game.finishing_line().moves).status == "won"


def test_the_daily_deal(solver_server, connect):
    client = connect(solver_server.url)
    game = client.play_daily(1)
    assert client.daily(day=game.info.day).deals[0].attempt.game_id == game.id
    assert game.id not in [entry.game_id for entry in client.leaderboard(1, bots=True, by="moves")]
    assert [mark.level for mark in client.daily_marks(1).computers] == ["easy", "medium", "hard"]


def test_a_quick_race(solver_server, connect):
    client = connect(solver_server.url)
    race = client.quick_race(4)
    assert (race.state.quick, race.state.suits, race.you.rating) == (True, 4, 1500)
    assert race.leave().status == "finished"
    assert client.top_racers(4, bots=True).you is None


def test_a_lobby_and_its_race(solver_server, connect):
    host, guest, removed = (connect(solver_server.url) for _ in range(3))
    race = host.create_race(2)
    assert race.change(suits=1, listed=True).suits == 1
    assert (race.state.undo, race.change(undo=False, difficulty="any").undo) == (True, False)
    joined = guest.join_race(race.id)
    removed.join_race(race.id)
    assert len(race.remove_racer(removed.me().id).racers) == 2
    assert [each.id for each in guest.my_races()] == [race.id]
    assert connect(solver_server.url, token=guest.token).get_race(race.id).you.player == guest.me()
    assert connect(solver_server.url).get_race(race.id).you is None
    assert race.id in [each.id for each in removed.live_races()]
    race.start()
    joined.wait_for_start().deal()
    joined.resign()
    race.resign()
    assert [state.status for state in joined.watch()][-1] == "finished"
    assert race.rematch().state.status == "lobby"
