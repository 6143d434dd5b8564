"""Joins the mat and its demo to the table."""

from companion.demos.bakugan_match import HEADER
from companion.links.mat import MatLink
from companion.links.mat_adapter import MatAdapter
from companion.links.mat_wires import open_wire
from companion.table.links import Demo, Plug


def link_at(address: str, plug: Plug) -> MatLink:
    return MatLink(
        open_wire(address), plug.kept(MatAdapter), plug.observe, plug.report, lambda: plug.table.news.feedback
    )


def simulated_link(plug: Plug, speed: float = 1) -> MatLink:
    from companion.demos.bakugan import SimulatedLink, simulated_wire  # the physics is slow to load

    wire = simulated_wire(plug.table, speed)
    return SimulatedLink(wire, plug.kept(MatAdapter), plug.observe, plug.report, lambda: plug.table.news.feedback)


DEMO = Demo(HEADER, "mat", lambda _, plug: simulated_link(plug))
