"""The mat's sensors for the heat map, a person's word on its counts, and the steps of its guided set-up."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Path, Request
from pydantic import BaseModel, Field

from companion.files import Unusable
from companion.links.mat import MatLink
from companion.table.table import Table
from companion.web.errors import Rejected
from companion.web.needs import TheTable
from companion.workshop.configs import reported
from firmware.config import MAX_SLOTS, SLOT_SIZE
from firmware.protocol import MAX_BALLS, State

if TYPE_CHECKING:
    from companion.workshop.setup import Setup

router = APIRouter(prefix="/api")


class Count(BaseModel):
    balls: int = Field(ge=0, le=MAX_BALLS)


def _connected(table: Table) -> tuple[MatLink, State]:
    link = table.links.get("mat")
    if not isinstance(link, MatLink) or (state := link.state) is None or state.mode == "safe":
        raise Rejected(409, "mat.not_connected")
    return link, state


@router.get("/mat")
def mat(table: TheTable) -> dict[str, Any] | None:
    """The mat's slots and sensors, or null. Each `field` is upright, in microtesla, less the empty mat's."""
    try:
        link, state = _connected(table)
    except Rejected:
        return None
    try:
        offsets, axes = reported(state).sensor.offsets, len(state.axes)
    except Unusable:  # a later firmware's kind of sensor
        offsets, axes = [], 1
    readings = dict(enumerate((link.watch() or [])[axes - 1 :: axes]))

    def sensor(slot: int, index: int) -> dict[str, Any]:
        number = slot * len(offsets) + index
        health = "dead" if number in state.dead else "noisy" if number in state.noisy else "ok"
        value = readings.get(number)
        return {"offset": offsets[index], "field": None if value is None else value / 10, "health": health}

    slots = [
        {"place": place, "balls": state.balls[slot], "sensors": [sensor(slot, index) for index in range(len(offsets))]}
        for slot, place in enumerate(state.places)
    ]
    return {
        "sensor": state.sensor,
        "axes": state.axes,
        "rate": state.rate,
        "ms": state.ms,
        "slot_size": SLOT_SIZE,
        "slots": slots,
    }


@router.put("/mat/slots/{slot}", status_code=204)
def correct(slot: Annotated[int, Path(ge=0, lt=MAX_SLOTS)], count: Count, table: TheTable) -> None:
    """Sets how many balls stand on a slot. The answer comes once the mat has taken it."""
    link, state = _connected(table)
    if slot >= len(state.places):
        raise Rejected(404, "table.not_found", {"cause": f"The mat has no slot {slot}."})
    if not link.correct(slot, count.balls):
        raise Rejected(409, "mat.not_taken")


@router.post("/mat/zero", status_code=204)
def zero(table: TheTable) -> None:
    """Tells the mat that no ball is on it."""
    if not _connected(table)[0].zero():
        raise Rejected(409, "mat.not_taken")


# These serve the page alone, and are no part of the API.
steps = APIRouter(prefix="/mat/setup", include_in_schema=False)


@contextmanager
def _setting_up(request: Request, table: Table, afresh: bool = False) -> Iterator["Setup"]:
    from companion.workshop.setup import Setback, Setup  # numpy is slow to load

    link, match = _connected(table)[0], table.news.match
    if match and match.header["game"] == "bakugan" and match.status == "playing":  # or its balls would count as rolls
        raise Rejected(409, "mat.setup.match_on")
    try:
        setup = request.app.state.mat_setup = Setup(link) if afresh else getattr(request.app.state, "mat_setup", None)
        if setup is None or setup.mat is not link:
            raise Setback("mat.setup.start_again")
        yield setup
    except Setback as setback:
        raise Rejected(409, setback.code, setback.params) from None


@steps.post("")
def begin_setup(request: Request, table: TheTable) -> dict[str, Any]:
    with _setting_up(request, table, afresh=True) as setup:
        return {"faults": [asdict(fault) for fault in setup.faults]}


@steps.put("/ball", status_code=204)
def note_standing(request: Request, table: TheTable) -> None:
    with _setting_up(request, table) as setup:
        setup.note_standing()


@steps.put("/slots/{slot}", status_code=204)
def note_place(slot: Annotated[int, Path(ge=0)], request: Request, table: TheTable) -> None:
    with _setting_up(request, table) as setup:
        setup.note_place(slot)


@steps.post("/wiring")
def learn_wiring(request: Request, table: TheTable) -> dict[str, Any]:
    with _setting_up(request, table) as setup:
        return setup.learn()._asdict()


@steps.delete("/ball")
def judge_ball(request: Request, table: TheTable) -> dict[str, Any]:
    with _setting_up(request, table) as setup:
        return setup.judge_ball()._asdict()


router.include_router(steps)
