"""Which names a public list shows, and resetting one."""

from itertools import product

import pytest

from spider_solitaire.players import names
from spider_solitaire.players.imitations import Imitations
from tests.support.races import open_lobby
from tests.support.tournaments import open_tournament

ORDINARY = """Anna|Mary-Jane O'Neil|J.R.Smith|Mr.Bean|Dr.No|St.John|Mr.Pro|Anna.Li|anna.k|greedy.py
|Badminton Bob|Staffan|System of a Down|Spider-Man|Spider Queen|Modest|Madmin|Server Kurtiyev|Team
|Computer Geek|The Game|v1.2.3|Mr. Net|Dot Cotton|Ann.Ruth|john.comer|Supporter|Edmin|12345|???|🦊
|А.С.Пушкин|Анна|Ёжик в тумане|Человек-паук|Бадминтон|Сервер Джепаров|Модест|Владимир|Радмила|Игорь
|В.Комаров|И. Руднев|Мама|Сисадмин Вася|Точка опоры|Паучок|Рустам|т.Нина|Команда А|Саша 2010|Адам"""
MISLEADING = """Admin|ADMIN|admin42|4dm1n|A d m i n|Аdmin|Ａｄｍｉｎ|𝐀𝐝𝐦𝐢𝐧|Ad\u200bmin|Ádmin
|[Admin] Bob|SpiderAdmin|Moderator Kate|Server|SYSTEM|Spider|Spider Team
|Official Support|Plum Club|plum club staff|Computer (hard)|Deleted player
|Админ|Aдмин|Администрация сайта|Модератор Оля|Сервер|Техподдержка
|Служба поддержки|Паук|Компьютер|Удалённый игрок|https://a.b|www.spam
|win at spam.com|SPAM.COM|t.me/x|spam . com|spam dot com|spam(.)ru|spam。com
|spam.соm|ｓｐａｍ．ｃｏｍ|казино.рф|казино точка ру|bet.gg|a@mail.ru|bit.ly
|some.page/x|203.0.113.9"""


def each_of(text):
    return [name.strip() for name in text.split("|")]


def test_ordinary_names_pass_and_so_does_every_made_up_one():
    made_up = [
        " ".join(words)
        for lists in (names._ENGLISH, names._RUSSIAN)
        for words in product(*map(str.split, lists))
    ]
    assert [*filter(Imitations("Plum Club").is_misleading, each_of(ORDINARY) + made_up)] == []


def test_links_and_imitations_are_caught_however_they_are_spelt():
    is_misleading = Imitations("Plum Club").is_misleading
    assert [name for name in each_of(MISLEADING) if not is_misleading(name)] == []


def test_a_site_named_like_a_known_word_does_not_make_a_long_name_slow():
    assert not Imitations("Spider").is_misleading("spider" * 200 + "x")


@pytest.mark.parametrize("name", ["Admin", "заходи на казино.рф"])
def test_public_lists_show_a_made_up_name_and_friends_see_the_typed_one(server, name):
    player, guest = server.player(name=name), server.guest()
    shown = player.get("/me/restrictions")["public_name"]
    assert names.is_friendly(shown)
    assert player.get("/sessions/current")["restricted"]
    assert "restricted" not in server.player(name="Anna").get("/sessions/current")
    assert shown.isascii() == name.isascii()

    game = player.new_game()
    assert guest.get(f"/games/{game}")["game"]["owner"]["name"] == player.get("/me")["name"] == name
    assert guest.get(open_lobby(player))["racers"][0]["player"]["name"] == name

    player.call("PATCH", f"/games/{game}", {"listed": True})
    race = open_lobby(player, computers=["easy"], listed=True)
    tournament = open_tournament(player, player)
    for path in ("/live/games", f"/games/{game}", "/live/races", race, tournament):
        text = guest.request("GET", path).text
        assert f'"name":"{shown}"' in text
        assert f'"name":"{name}"' not in text
    assert guest.get(race)["racers"][1]["player"]["name"] == "Computer (easy)"

    others = server.player().new_game(suits=1, number="4", listed=True)
    with player.socket(others) as watching:
        watching.send({"type": "react", "reaction": "like"})
        assert watching.until("reaction")["by"]["name"] == shown
        presence = watching.until_presence(lambda each: each["named_watchers"])
        assert presence["named_watchers"][0]["name"] == shown


def test_a_name_that_was_reset_cannot_be_taken_again(server, admin):
    player = server.player(name="Грубиян")
    given = admin.post(f"/admin/players/{player.id}/reset-name")["name"]
    assert names.is_friendly(given)
    assert player.get("/me")["name"] == given
    assert player.get("/me/restrictions")["name_reset"]
    problem = player.request("PATCH", "/me", {"name": "ГРУБИЯН !"}).json()
    assert (problem["code"], problem["reason"]) == ("forbidden", "name_removed")
    player.call("PATCH", "/me", {"name": "Гриша"})
    assert not player.get("/me/restrictions")["name_reset"]
