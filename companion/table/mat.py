"""Joins the mat, its referee and its demo to the table."""

from collections.abc import Callable

from companion.demos.bakugan_match import HEADER
from companion.links.mat import MatLink
from companion.links.mat_wires import open_wire
from companion.observations.mat import Correction, MatReport
from companion.referee.bakugan import BakuganReferee
from companion.table.kinds import Demo, RefereeKind
from companion.table.links import Plug


def corrections_from(plug: Plug) -> Callable[[], tuple[Correction, ...]]:
    return lambda: tuple(one for one in plug.table.news.feedback if isinstance(one, Correction))


def link_at(address: str, plug: Plug) -> MatLink:
    return MatLink(open_wire(address), plug.observe, plug.report, corrections_from(plug))


def _simulated_link(address: str, plug: Plug) -> MatLink:
    from companion.demos.bakugan import SimulatedLink  # the physics is slow to load

    return SimulatedLink(plug)


REFEREE = RefereeKind("bakugan", (MatReport,), lambda match: BakuganReferee())
DEMO = Demo(HEADER, "mat", _simulated_link)
