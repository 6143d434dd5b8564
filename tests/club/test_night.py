"""A club night through a real Mosquitto."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.club import collector, feed
from companion.club.collector import store
from companion.club.protocol import Copy, topic
from companion.history.backup import back_up, restore
from companion.history.statistics import statistics
from companion.history.transfer import import_files
from companion.log import Log, Taken
from companion.log.lineups import remembered
from tests.club.support import files_in, health, play
from tests.history.support import generated, match_file, result
from tests.links.mosquitto import Mosquitto
from tests.support import free_port, until

MEMBERS = [f"{name} {number}" for name in ("Ann", "Борис", "Cleo") for number in range(10)]


def standings(log):
    return [statistics(log, game) for game in ("ludo", "bakugan")]


def seen(club):
    link = club.real.links.get("club")
    return {table["name"]: table for table in link.tables()} if link else {}


def test_twenty_tables_outlast_a_broker_that_is_killed_and_restarted(companion, broker, tmp_path):
    club, tables = companion("club"), [companion(f"Table {number}") for number in range(20)]
    until(lambda: len(seen(club)) == 20)
    killed, finished = threading.Event(), []

    def collected():
        return club.real.with_log(lambda log: len(log.recent()))

    def evening(number):
        lot = random.Random(number)
        for turn in range(3):
            game = "ludo" if turn == 1 and number % 10 == 0 else "bakugan"
            play(tables[number], generated(game, lot.sample(MEMBERS, 2), 3 * number + turn, mistakes=0.05))
            finished.append(number)
            if turn == 1:
                killed.wait(60)

    with ThreadPoolExecutor(20) as pool:
        evenings = pool.map(evening, range(20))
        until(collected)
        broker.kill()
        killed.set()
        until(lambda: len(finished) > 45)
        before = collected()
        assert before <= 40
        broker.start()
        until(lambda: collected() > before)
        broker.kill()  # again, while the tables are catching up
        broker.start()
        list(evenings)

    played = {match_id: file for table in tables for match_id, file in files_in(table).items()}
    until(lambda: collected() == 60 and all(health(table) == "broker.in_club" for table in tables))
    until(lambda: files_in(club) == played)
    with Log(club.folder) as log, Log(tmp_path / "by hand") as by_hand:
        assert len(played) == len(log.recent()) == sum(report["matches"] for report in standings(log)) == 60
        import_files(by_hand, [file.encode() for file in played.values()])
        assert standings(by_hand) == standings(log)
    until(lambda: [table["view"]["status"] for table in seen(club).values() if table["online"]] == ["over"] * 20)


@pytest.mark.parametrize("game", ["ludo", "bakugan"])
def test_the_club_sees_a_tables_position_and_its_leaving(companion, game):
    club, table = companion("club"), companion("Window")
    match = generated(game, ["Ann", "Bo"], 2)
    play(table, match, lines=min(60, match.length - 1))
    ruling = table.real.news.match.ruling() | {"legal": []}
    until(
        lambda: (view := seen(club).get("Window", {}).get("view")) and ruling.items() <= ({"legal": []} | view).items()
    )
    assert files_in(club) == {}
    companion("Window", linked=False)
    until(lambda: not seen(club)["Window"]["online"])


def test_a_match_that_is_corrected_deleted_or_brought_back_is_so_at_the_club(companion):
    club, table = companion("club"), companion("Window")
    until(lambda: health(table) == "broker.in_club")
    play(table, match := generated("bakugan", ["Ann", "Bo"], 1))
    for change in (
        lambda: None,
        lambda: table.real.act("bakugan-1", {"do": "undo"}),
        lambda: table.real.act("bakugan-1", {"do": "result", "winner": 1 - match.winner}),
        lambda: table.real.with_log(lambda log: log.set_deleted("bakugan-1", True)),
        lambda: table.real.with_log(lambda log: log.set_deleted("bakugan-1", False)),
    ):
        change()
        until(lambda: files_in(club) == files_in(table))
    with Log(club.folder) as log:
        assert [one["winner"] for one in log.recent()] == [1 - match.winner]


def test_a_table_restarted_during_an_outage_catches_up_but_keeps_family_matches_home(companion, broker):
    play(companion("Window", linked=False), generated("bakugan", ["Mum", "Dad"], 1))
    broker.kill()
    table = companion("Window")
    until(lambda: health(table) == "broker.unreachable")
    play(table, generated("bakugan", ["Ann", "Bo"], 2))
    results = [result(f"told-{number}", "Ann", "Bo") for number in range(2 * feed.KEPT_ON_BROKER)]
    table.real.with_log(lambda log: import_files(log, [match_file(*results).encode()]))
    table = companion("Window")
    broker.start()
    club = companion("club")
    until(lambda: health(table) == "broker.in_club")
    assert files_in(table).keys() - files_in(club).keys() == {"bakugan-1"}


def test_matches_wait_on_the_broker_for_a_club_that_comes_after_the_table_has_gone(companion):
    table = companion("Window")
    until(lambda: health(table) == "broker.publishing")
    play(table, generated("bakugan", ["Ann", "Bo"], 2))
    table, club = companion("Window", linked=False), companion("club")
    until(lambda: files_in(club) == files_in(table))
    assert seen(club) == {}


def test_a_match_is_sent_again_until_the_club_says_that_it_has_it(companion, listener, monkeypatch):
    monkeypatch.setattr(feed, "PATIENCE", 0)
    listener.say("table-companion/club/status", b"online", retain=True)
    table = companion("Window")
    until(lambda: health(table) == "broker.in_club")
    play(table, generated("bakugan", ["Ann", "Bo"], 2))
    until(lambda: len(listener.on("/match/1")) > 1)
    sent = listener.on("/match/1")[0].topic
    listener.say(sent.replace("match/1", "receipt"), {**listener.json(sent)[0], "club": "c"})
    until(lambda: health(table) == "broker.in_club")


def test_tables_pick_from_the_clubs_roster_even_while_the_broker_is_away(companion, broker):
    def offered(room):
        players = room.real.with_log(lambda log: remembered(log, with_roster=True))
        return {one["name"]: one["id"] for one in players}

    club, table = companion("club"), companion("Window")
    ann = club.real.with_log(lambda log: log.players.enrol("Ann"))
    club.real.with_log(lambda log: log.players.rename(ann, "Анна"))
    until(lambda: offered(table) == {"Анна": ann})
    broker.kill()
    assert offered(companion("Window")) == {"Анна": ann}


def test_only_a_later_copy_from_the_same_table_replaces_a_match(log):
    def copy(revision, winner):
        return Copy(id="a", revision=revision, file=match_file(result("a", "Ann", "Bo", winner=winner)))

    store(log, "window", copy(1, 0))
    store(log, "window", copy(3, 1))
    store(log, "window", copy(2, 0))
    for foreign in (Copy(id="a", revision=9, file=None), copy(9, 0)):
        with pytest.raises(Taken):
            store(log, "door", foreign)
    assert log.match("a").winner == 1
    log.set_deleted("a", True)
    store(log, "window", copy(3, 1))
    assert log.recent() == []


def test_a_table_says_so_when_the_club_has_another_match_of_that_id(companion):
    club, table = companion("club"), companion("Window")
    club.real.with_log(lambda log: log.put(result("friday", "Ann", "Bo")))
    until(lambda: health(table) == "broker.in_club")
    table.real.with_log(lambda log: [log.put(result(match_id, "Cleo", "Di")) for match_id in ("friday", "next")])
    until(lambda: health(table) == "broker.not_taken" and "next" in files_in(club))
    assert "Ann" in files_in(club)["friday"]
    table = companion("Window")
    until(lambda: health(table) == "broker.not_taken")


def test_the_club_keeps_track_of_no_more_tables_than_its_limit(companion, listener, monkeypatch):
    monkeypatch.setattr(collector, "MOST_TABLES", 2)
    club = companion("club")
    until(lambda: listener.on("club/roster"))
    for table in "abc":
        listener.say(topic(table, "status"), b"online")
        listener.say(topic(table, "state"), {"format": 1, "name": table, "match": None})
    listener.say(topic("a", "status"), b"offline")
    until(lambda: {name: table["online"] for name, table in seen(club).items()} == {"a": False, "b": True})


def test_unreadable_messages_are_reported_and_the_night_goes_on(companion, listener):
    club = companion("club")
    until(lambda: health(club, "club") == "club.watching")
    for leaf, payload in (
        ("state", b"\xff"),
        ("state", {"format": 1, "name": "X", "match": {"header": {}, "position": {}, "status": "over", "winner": 7}}),
        ("match/0", {"format": 1, "id": "a", "revision": 1, "file": "rubbish"}),
        ("match/0", {"format": 1, "id": "b", "revision": 1, "file": match_file(result("c", "Ann", "Bo"))}),
        ("match/0", {"format": 1, "id": "d", "revision": 1, "file": match_file(result("d", "Ann", "Bo"))}),
        ("state", {"format": 2}),
    ):
        listener.say(topic("odd", leaf), payload)
    until(lambda: "has format 2" in club.real.links.health()["club"].params.get("cause", ""))
    until(lambda: len(listener.on("/receipt")) == 3)
    assert [bool(receipt["problem"]) for receipt in listener.json("/receipt")] == [True, True, False]
    assert list(files_in(club)) == ["d"]


def test_a_match_played_under_a_mistyped_address_reaches_the_club_but_one_for_a_lamp_does_not(
    companion, broker, tmp_path
):
    club, table = companion("club"), companion("Window", linked=False)
    with Mosquitto(tmp_path) as at_home:
        table.change({"broker": at_home.address})
        until(lambda: health(table) == "broker.publishing")
        play(table, generated("bakugan", ["Mum", "Dad"], 1))
        table.change({"broker": f"mqtt://127.0.0.1:{free_port()}"})
    until(lambda: health(table) == "broker.unreachable")
    play(table, generated("bakugan", ["Ann", "Bo"], 2))
    table.change({"broker": broker.address})
    until(lambda: health(table) == "broker.in_club")
    assert list(files_in(club)) == ["bakugan-2"]


@pytest.fixture
def collected(companion):
    """A club and a table, which has handed in the match `bakugan-1`."""
    club, table = companion("club"), companion("Window")
    until(lambda: health(table) == "broker.in_club")
    play(table, generated("bakugan", ["Ann", "Bo"], 1))
    until(lambda: files_in(club) and health(table) == "broker.in_club")
    return club, table


def test_a_table_learns_that_the_club_changed_its_copy(collected):
    club, table = collected
    club.real.act("bakugan-1", {"do": "undo"})
    until(lambda: health(table) == "broker.changed_at_club")


def test_a_club_that_goes_back_to_a_backup_gets_its_matches_again(collected, companion, tmp_path):
    club, table = collected
    back_up(tmp_path / "empty", tmp_path / "empty.zip")
    restore(club.folder, tmp_path / "empty.zip")
    until(lambda: files_in(club) == files_in(table))


def test_a_table_that_moved_by_backup_can_still_correct_its_matches(collected, companion, tmp_path):
    club, table = collected
    back_up(table.folder, tmp_path / "moving.zip")
    companion("Window", linked=False)
    restore(tmp_path / "New laptop", tmp_path / "moving.zip")
    moved = companion("New laptop")
    moved.real.with_log(lambda log: log.set_deleted("bakugan-1", True))
    until(lambda: files_in(club) == {})


def test_a_rename_at_a_table_is_one_at_the_club(collected):
    club, table = collected
    table.real.with_log(lambda log: log.players.rename(log.players.named("Ann"), "Anna"))
    play(table, generated("bakugan", ["Anna", "Bo"], 2))
    until(lambda: len(files_in(club)) == 2)
    assert {one["name"]: one["played"] for one in club.real.with_log(standings)[1]["players"]} == {"Anna": 2, "Bo": 2}


def test_a_demo_leaves_the_club_on_the_broker(collected):
    club, table = collected
    club.show_demo("bakugan")
    assert health(club, "club") == "club.watching"
    play(table, generated("bakugan", ["Ann", "Bo"], 2))
    until(lambda: len(files_in(club)) == 2)


def test_joining_shows_the_club_no_private_match(companion, listener):
    play(companion("Window", linked=False), generated("bakugan", ["Mum", "Dad"], 1), lines=5)
    table = companion("Window")
    until(lambda: listener.on("/state"))
    table.real.start(generated("bakugan", ["Ann", "Bo"], 2).header)
    until(lambda: listener.json("/state")[-1]["turn"] == "Ann")
    assert not any(b"Mum" in message.payload for message in listener.heard)
