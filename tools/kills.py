"""Kills the real server at random moments during play, and checks that no acknowledged action is lost.

python -m tools.kills [KILLS]
"""

import json
import os
import random
import sys
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import httpx

from companion.rules import Match
from companion.table.room import Room
from companion.web.server import create_app
from tests.random_matches import bakugan_header, ludo_header, played, random_line
from tests.support import Server, until
from tools.forked import forked

MOST_BEFORE_THE_FUSE, LONGEST_FUSE = 50, 0.02  # actions, seconds
"""Counting actions first keeps the kills far apart on a slow machine too; the fuse then lands anywhere in a request."""


class ForkedServer(Server):
    def start(self) -> Self:
        self.process = forked([*self._arguments, "--no-browser", "--port", str(self.port)], self._output)
        until(self._is_up)
        return self

    def _is_up(self) -> bool:
        assert self.process.is_alive(), self.output
        with suppress(httpx.TransportError):
            return self.http.get("/api/table").is_success
        return False

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


class Player:
    """Plays as fast as it can, and remembers exactly what the server acknowledged."""

    def __init__(self, server: Server, dice: random.Random) -> None:
        self.http, self.dice = server.http, dice
        self.matches: list[Match] = []
        self.unanswered: dict | None = None

    def _next_line(self) -> dict:
        if self.matches and self.matches[-1].status != "over":
            return random_line(self.matches[-1], self.dice)
        return {**self.dice.choice([ludo_header, bakugan_header])(), "id": f"m{len(self.matches)}"}

    def play_one(self) -> None:
        """A line that got no answer is sent again with its key, as the page does."""
        line = self.unanswered = self.unanswered or self._next_line()
        if "game" in line:
            self.http.post("/api/matches", json={**line, "key": line["id"]}).raise_for_status()
            self.matches.append(Match.start(line))
        else:
            match = self.matches[-1]
            once = {"after": match.length, "key": str(match.length)}
            self.http.post(f"/api/matches/{match.header['id']}/actions", json=line | once).raise_for_status()
            self.matches[-1] = played(match, line)
        self.unanswered = None

    def stored(self, match: Match) -> tuple[dict, ...]:
        text = self.http.get(f"/api/matches/{match.header['id']}/export").raise_for_status().text
        return tuple(json.loads(line) for line in text.splitlines()[1:])


def kill_during_play(server: Server, kills: int, seed: int = 0) -> Counter[str]:
    dice, count = random.Random(seed), Counter[str]()
    player = Player(server, dice)
    player.play_one()
    for _ in range(kills):
        for _ in range(dice.randrange(MOST_BEFORE_THE_FUSE)):
            player.play_one()
        killer = threading.Timer(dice.uniform(0, LONGEST_FUSE), server.kill)
        killer.start()
        try:
            while True:
                player.play_one()
        except httpx.TransportError:
            killer.join()
        server.start()
        match = player.matches[-1]
        stored = player.stored(match)
        assert stored in (match.lines, (*match.lines, player.unanswered)), "an acknowledged action was lost"
        assert server.table()["match"]["id"] in (match.header["id"], player.unanswered.get("id")), "it did not resume"
        count["stored but not yet acknowledged"] += len(stored) - match.length
    player.play_one()
    assert all(player.stored(match) == match.lines for match in player.matches), "an action was lost or doubled"
    return count + Counter(kills=kills, matches=len(player.matches), actions=sum(one.length for one in player.matches))


def main(kills: int = 1000) -> None:
    with TemporaryDirectory() as scratch:
        os.environ["COMPANION_DATA"] = scratch
        with Room(Path(scratch, "warm")) as room:  # imports all that a server needs
            create_app(room).openapi()
        server = ForkedServer(["serve", "--mat", "off"], Path(scratch, "output.txt")).start()
        try:
            count = kill_during_play(server, kills)
            print(f"Nothing was lost: {dict(count)}; {count['actions'] / kills:.1f} acknowledged actions to a kill.")
        finally:
            server.kill()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
