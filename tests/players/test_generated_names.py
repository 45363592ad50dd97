from spider_solitaire.players.names import is_friendly
from tests.support.monitoring import fetch


def test_no_typed_name_shows_while_names_are_generated(start_server):
    server = start_server()
    earlier = server.player(name="Грубиян")
    game, key = earlier.new_game(), earlier.post("/me/recovery")["key"]
    server.stop()
    server.settings["names"] = "generated"
    server.start()

    name = earlier.get("/me")["name"]
    assert is_friendly(name)
    assert not name.isascii()
    # A form sends back the name that it showed.
    assert earlier.call("PATCH", "/me", {"name": name})["name"] == name
    guest = server.guest()
    assert guest.get(f"/games/{game}")["game"]["owner"]["name"] == name
    assert guest.post("/sessions/preview", {"recovery": key})["player"]["name"] == name
    assert guest.post("/sessions", {"recovery": key})["player"]["name"] == name
    assert name in fetch(server, f"/g/{game}").text

    bot = server.player(name="Rude", bot=True)
    assert is_friendly(bot.get("/me")["name"])
    assert bot.refused("PATCH", "/me", {"name": "Rude"}) == (403, "forbidden")
    others = {bot.call("PATCH", "/me", {"name": None})["name"] for _ in range(8)}
    assert len(others) > 1
    assert all(map(is_friendly, others))
    assert bot.call("PATCH", "/me", {"name": "Quiet Otter"})["name"] == "Quiet Otter"

    server.stop()
    del server.settings["names"]
    server.start()
    assert earlier.get("/me")["name"] == "Грубиян"
