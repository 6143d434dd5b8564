"""The live table: a scorekeeper, and the links that report to it."""

from collections.abc import Sequence
from pathlib import Path

from companion.table.links import Links
from companion.table.refereeing import RefereeKind
from companion.table.scorekeeper import Scorekeeper


class Table(Scorekeeper):
    def __init__(self, folder: Path, referees: Sequence[RefereeKind] = ()) -> None:
        self.links = Links(self)
        super().__init__(folder, referees, self.links.health)

    def close(self) -> None:
        self.links.close()
        super().close()
