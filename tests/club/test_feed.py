"""What a table publishes."""

import json
import re
import threading

import pytest

from companion.club.announcements import EVENT_TYPES, events
from companion.files import Unusable
from companion.rules import Match
from companion.table.room import Room
from tests.club.support import Listener, health, play
from tests.history.support import generated
from tests.random_matches import ludo_header, played
from tests.support import until


@pytest.fixture
def table(companion):
    room = companion("Кухня")
    until(lambda: health(room) == "broker.publishing")
    return room


def test_a_capture_goes_out_as_ruling_event_and_state(table, listener, broker):
    table.real.start({**ludo_header(), "id": "a"})
    for line in (
        {"do": "position", "pawns": [[0, 0, 0, 20], [0, 0, 0, 2]], "turn": 0},
        {"do": "roll", "player": 0, "value": 2},
        {"do": "move", "player": 0, "from": 20, "to": 22},
    ):
        table.real.act("a", line)
    until(lambda: [state for state in listener.json("/state") if "Captured!" in state["message"]])
    assert [event["event_type"] for event in listener.json("/event")] == ["start", "roll", "move", "capture"]
    capture = listener.json("/event")[-1]
    assert (capture["player"], capture["colour"], capture["params"]["other"]) == ("Ann", "red", "Борис")
    ruling = listener.json("/ruling")[-1]
    assert (ruling["match"], ruling["index"], ruling["pawns"]) == ("a", 2, [[0, 0, 0, 22], [0, 0, 0, 0]])

    with Listener(broker) as late:
        (state,) = late.json("/state")
        assert (state["name"], state["status"], state["turn"], state["winner"]) == ("Кухня", "playing", "Борис", None)
        assert late.on("/event") == late.on("/ruling") == []


def test_home_assistant_is_told_of_topics_and_fields_that_exist(table, listener):
    play(table, generated("bakugan", ["Ann", "Bo"], 1), lines=2)
    until(lambda: listener.on("/event"))
    (message,) = listener.on("/config")
    config, topics = json.loads(message.payload), {message.topic for message in listener.heard}
    assert message.retain
    assert re.fullmatch(r"homeassistant/device/[A-Za-z0-9_-]+/config", message.topic)
    assert (config["device"]["name"], config["origin"]["name"]) == ("Кухня", "Table Companion")
    assert listener.on(config["availability_topic"])[-1].payload == b"online"
    assert len({component["unique_id"] for component in config["components"].values()}) == 5
    for component in config["components"].values():
        assert component["state_topic"] in topics
        if component["platform"] == "sensor":
            assert re.search(r"value_json\.(\w+)", component["value_template"])[1] in listener.json("/state")[-1]

    listener.say("homeassistant/status", b"online")
    until(lambda: len(listener.on("/config")) == 2)


def test_every_event_type_is_one_that_play_gives():
    given = set()
    for game in ("ludo", "bakugan"):
        match = generated(game, ["Ann", "Bo"], 1, mistakes=0.1)
        for lines in (match.lines, [{"do": "retire", "player": 0}], [{"do": "result", "ranks": [1, 1]}]):
            now = Match.start(match.header)
            for line in lines:
                now = played(now, line)
                given |= {event["event_type"] for event in events(now)}
    assert given == set(EVENT_TYPES) - {"start", "question"}


def test_the_state_comes_back_after_an_outage_but_no_stale_event(table, broker):
    broker.kill()
    until(lambda: health(table) == "broker.unreachable")
    play(table, generated("bakugan", ["Ann", "Bo"], 1))
    table.real.links.get("broker").later((all_heard := threading.Event()).set)
    until(all_heard.is_set)
    broker.start()
    with Listener(broker) as listener:
        until(lambda: listener.on("/state") and listener.on("/config") and listener.on("/status"))
        assert listener.json("/state")[-1]["status"] == "over"
        assert listener.on("/event") == []


def test_the_status_is_offline_only_while_the_table_is(table, listener):
    (status,) = listener.on("/status")
    listener.say(status.topic, b"offline", retain=True)
    until(lambda: [one.payload for one in listener.on("/status")] == [b"online", b"offline", b"online"])
    table.change({"broker": None})
    until(lambda: listener.on("/status")[-1].payload == b"offline")


def test_a_wrong_password_or_address_is_named(table, broker, tmp_path):
    table.change({"broker": broker.address.replace("s3cret", "wrong")})
    until(lambda: health(table) == "broker.refused")
    with pytest.raises(Unusable, match="must begin with mqtt://"):
        Room(tmp_path, {"club": "http://127.0.0.1"})
