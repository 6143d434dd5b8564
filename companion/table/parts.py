"""Everything that plugs into the table, one entry each."""

from collections.abc import Callable

from companion.links.mat_wires import parse_broker
from companion.links.mqtt import Broker
from companion.table import bakugan, camera, club, mat
from companion.table.links import Demo, LinkMaker
from companion.table.refereeing import RefereeKind

LINKS: dict[str, LinkMaker] = {
    "mat": mat.link_at,
    "broker": club.feed_at,
    "club": club.collector_at,
    "camera": camera.link_at,
}
"""By the name of the setting, and flag, that holds the link's address."""

CHECKS: dict[str, Callable[[str], object]] = {
    "mat": parse_broker,
    "broker": Broker.parse,
    "club": Broker.parse,
    "camera": camera.check_address,
}
"""Quick looks at a newly typed address. They raise `Unusable` if it can never work."""

REFEREES: list[RefereeKind] = [
    bakugan.REFEREE,
    camera.REFEREE,
]

DEMOS: dict[str, Demo] = {
    "ludo": camera.DEMO,
    "bakugan": mat.DEMO,
    "bakugan-camera": camera.BAKUGAN_DEMO,
}
