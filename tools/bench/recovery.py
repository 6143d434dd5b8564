"""Damages each page of a 200-match log in turn, then kills rescues, restores and backups at random moments.

After each trial the log is compared with what it held. Whatever differs must have been announced.

python -m tools.bench.recovery [TRIALS]
"""

import os
import random
import shutil
import sys
import time
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.history.backup import back_up
from companion.history.statistics import catch_up
from companion.log import Log, Rescued, open_log, snapshots
from companion.log.database import FILE_NAME, SNAPSHOTS
from companion.log.rescue import Rescue
from tests.history.support import generated
from tools.forked import forked

MATCHES, AFTER_THE_SNAPSHOT, PAGE = 200, 20, 4096
LEAST_KILLS = 150
NAMES = ["Ann", "Борис", "Cleo", "Дарина", "Emil", "Finn"]


@dataclass(frozen=True)
class Contents:
    play: dict[str, tuple]
    """Each match's header, lines, and whether it is deleted."""
    winners: dict[str, int | None]
    people: tuple
    """The players, the collection, and who sat where."""

    @classmethod
    def of(cls, folder: Path) -> "Contents":
        with Log(folder) as log:
            log.db.check()
            rows = log.db.rows("SELECT * FROM matches")
            lines = "SELECT line FROM lines WHERE match = ? ORDER BY number"
            return cls(
                {
                    row["id"]: (row["header"], [*map(tuple, log.db.rows(lines, row["number"]))], row["deleted"])
                    for row in rows
                },
                {row["id"]: row["winner"] for row in rows},
                (
                    log.players.all(),
                    log.pieces.all(),
                    {row["id"]: [*map(tuple, log.players.at(row["number"]))] for row in rows},
                ),
            )


def fill(folder: Path, backup: Path) -> None:
    """The snapshot and the backup lack the last matches, a rename, a deletion and a piece."""
    lot = random.Random(0)
    with Log(folder) as log:
        for number in range(MATCHES):
            if number == MATCHES - AFTER_THE_SNAPSHOT:
                log.pieces.add([{"kind": "gate", "name": f"Card {n}", "owner": "Ann", "bonus": {}} for n in range(150)])
                assert snapshots.take(folder)
                back_up(folder, backup)
            game = "ludo" if number % 20 == 0 else "bakugan"
            log.put(generated(game, lot.sample(NAMES, 2), number, day=1 + number // 10, mistakes=0.02))
        log.players.rename(log.players.named("Ann"), "Anna")
        log.set_deleted("bakugan-7", True)
        log.pieces.add([{"kind": "gate", "name": "Late", "owner": "Anna", "bonus": {}}])
        catch_up(log)


class Trials:
    def __init__(self, work: Path) -> None:
        self.lot, self.count = random.Random(1), Counter[str]()
        self.work, self.sound, self.data, self.output = work, work / "sound", work / "data", work / "output.txt"
        os.environ["COMPANION_DATA"] = str(self.data)
        fill(self.sound, work / "older.zip")
        self.truth, self.older = Contents.of(self.sound), self.in_backup(work / "older.zip")
        content = (self.sound / FILE_NAME).read_bytes()
        self.pages = len(content) // PAGE
        self._pages_of_lines = [n for n in range(self.pages) if content.count(b'"roll"', n * PAGE, (n + 1) * PAGE) > 10]
        self._seconds: dict[str, float] = {}

    def in_backup(self, file: Path) -> Contents:
        with TemporaryDirectory() as unpacked, zipfile.ZipFile(file) as archive:
            archive.extract(FILE_NAME, unpacked)
            return Contents.of(Path(unpacked))

    def reset(self, *, snapshot: bool = True) -> None:
        shutil.rmtree(self.data, ignore_errors=True)
        shutil.copytree(self.sound, self.data, ignore=None if snapshot else shutil.ignore_patterns(SNAPSHOTS))
        self.output.write_text("")

    def damage(self, page: int) -> None:
        with (self.data / FILE_NAME).open("r+b") as file:
            file.seek(page * PAGE)
            file.write(self.lot.choice([bytes(PAGE), self.lot.randbytes(PAGE)]))

    def open(self) -> None:
        """As `companion doctor` does."""
        with suppress(Rescued), open_log(self.data) as log:
            log.db.check()

    def judge(self, kind: str, told: Rescue | None) -> None:
        now, truth = Contents.of(self.data), self.truth
        changed = {one for one in truth.play if now.play.get(one) != truth.play[one]}
        winners_lost = {one for one in truth.winners if now.winners.get(one) != truth.winners[one]}
        assert now.play.keys() <= truth.play.keys(), "a match was made up"
        if not told:
            assert now == truth, "something was lost unannounced"
        elif not told.losses.uncertain:
            assert changed == {*told.losses.cut, *told.losses.lost}, "the losses were not named"
            assert winners_lost <= set(told.losses.lost), "a winner was lost unannounced"
            assert now.people == truth.people or told.losses.tables or told.losses.lost, "a player or piece was lost"
        elif told.snapshot:
            assert changed <= {*told.losses.cut, "bakugan-7"} | (truth.play.keys() - self.older.play.keys())
        outcome = "winners lost" if winners_lost else "nothing lost" if now == truth else "winners kept"
        self.count[f"{kind}: {outcome}"] += 1

    def damage_page(self, page: int, *, snapshot: bool) -> None:
        self.reset(snapshot=snapshot)
        self.damage(page)
        self.open()
        self.judge(f"page damaged, {'a' if snapshot else 'no'} snapshot", next(iter(Rescue.unread(self.data)), None))

    def kill(self, *arguments: object) -> bool:
        """Whether it was still running. The first of each command runs to its end, to be timed."""
        started, process = time.monotonic(), forked([*map(str, arguments)], self.output)
        seconds = self._seconds.get(str(arguments[0]))
        process.join(seconds and self.lot.uniform(0, seconds))
        process.kill()
        process.join()
        if not (killed := process.exitcode == -9):
            self._seconds[str(arguments[0])] = time.monotonic() - started
        return killed

    def kill_rescue(self) -> None:
        self.reset()
        self.damage(self.lot.choice(self._pages_of_lines))
        if self.kill("export"):
            self.open()
            told = next(iter(Rescue.unread(self.data)), None)
            if told:
                self.judge("rescue killed", told)
            else:
                assert "The log was damaged. It is kept" in self.output.read_text(), "nobody was told"

    def kill_restore(self) -> None:
        self.reset()
        if self.kill("restore", self.work / "older.zip"):
            if (now := Contents.of(self.data)) != self.truth:
                assert now == self.older, "the log is neither the old nor the new"
                assert self.in_backup(next(self.data.glob("*before-restore*"))) == self.truth, "the old log is lost"
            self.count[f"restore killed: the {'old' if now == self.truth else 'new'} log, nothing lost"] += 1

    def kill_backup(self) -> None:
        self.reset()
        shutil.rmtree(stick := self.work / "stick", ignore_errors=True)
        stick.mkdir()
        shutil.copy(self.work / "older.zip", stick / "a.zip")
        if self.kill("backup", stick / "a.zip"):
            assert self.in_backup(stick / "a.zip") in (self.older, self.truth), "the earlier backup was spoilt"
            back_up(self.data, stick / "a.zip")
            assert not any(path.is_file() for path in stick.glob("*/*")), "scratch files were left"
            self.judge("backup killed", None)


def main(wanted: int = 500) -> None:
    with TemporaryDirectory() as work:
        trials = Trials(Path(work))
        for page in range(trials.pages):
            # The first pages are the schema and the roots of tables, whose loss weighs most.
            for snapshot in (True, False) if page < 32 else (page % 2 == 0,):
                print(f"page {page + 1} of {trials.pages}", end="\r", file=sys.stderr)
                trials.damage_page(page, snapshot=snapshot)
        wanted = max(wanted, trials.count.total() + LEAST_KILLS)
        kills = cycle([trials.kill_rescue, trials.kill_restore, trials.kill_backup])
        while trials.count.total() < wanted:
            next(kills)()
    print(f"{trials.count.total()} trials on a log of {trials.pages} pages. Nothing was lost unannounced.")
    for outcome, times in sorted(trials.count.items()):
        print(f"{times:5}  {outcome}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
