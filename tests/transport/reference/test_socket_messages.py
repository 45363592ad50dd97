"""Generated messages, well-formed and not: the socket lives on, and answers within the schema."""

import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from tests.support.races import open_lobby
from tests.support.server import ROOT

ASYNCAPI = json.loads((ROOT / "docs/asyncapi.json").read_text("utf-8"))
MESSAGES = ASYNCAPI["components"]["messages"]


def any_of(operation):
    names = (each["$ref"].split("/")[-1] for each in ASYNCAPI["operations"][operation]["messages"])
    return Draft7Validator(ASYNCAPI | {"oneOf": [MESSAGES[name]["payload"] for name in names]})


ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=8)
VALUES = st.integers(-1, 10) | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(ANY_TEXT, inner, max_size=2),
    max_leaves=3,
)
FIELDS = st.sampled_from(
    sorted({field for each in MESSAGES.values() for field in each["examples"][0]["payload"]})
)
NEAR_EXAMPLES = st.builds(
    lambda example, changed, dropped: json.dumps(
        {field: value for field, value in (example | changed).items() if field not in dropped}
    ),
    st.sampled_from([each["examples"][0]["payload"] for each in MESSAGES.values()]),
    st.dictionaries(FIELDS | st.sampled_from(["from", "to", "count", "id"]), VALUES, max_size=2),
    st.sets(FIELDS, max_size=1),
)
ODDITIES = st.sampled_from(["[" * 2000, "9" * 4000, json.dumps({"id": "x" * 5000}), "", "\0"])
FRAMES = st.one_of(
    [NEAR_EXAMPLES, NEAR_EXAMPLES.map(str), VALUES.map(json.dumps), st.binary(), ODDITIES]
)


@pytest.mark.parametrize("role", ["player", "watcher"])
@pytest.mark.parametrize("channel", ["game", "race"])
def test_any_message_is_answered_within_the_schema(server, channel, role):
    player = server.player()
    path = f"/games/{player.new_game()}" if channel == "game" else open_lobby(player)
    socket = (player if role == "player" else server.guest()).connect(f"{path}/ws")
    from_server, from_client = (any_of(f"{way}_{channel}_messages") for way in ("send", "receive"))
    marks = count()

    @settings(max_examples=80)
    @given(FRAMES)
    def exchange(frame):
        socket.heard.clear()
        socket.connection.send(frame)
        # Messages are handled in order, so the refusal of this one ends the answers to that.
        mark = f"mark-{next(marks)}"
        socket.send({"id": mark})
        socket.answer_to(mark)
        for message in socket.heard:
            from_server.validate(message)
        codes = {message.get("code") for message in socket.heard[:-1]}
        assert not codes & {"internal", "unavailable"}
        if isinstance(frame, bytes) or not from_client.is_valid(parsed(frame)):
            assert codes & {"invalid", "too_large"}

    exchange()


def parsed(frame):
    try:
        return json.loads(frame)
    except (ValueError, RecursionError):
        return None
