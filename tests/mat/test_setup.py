"""The guided set-up: its reasoning on simulated mats, and the whole of it in a browser against fake chips."""

import json
import random
import threading
from queue import Empty, SimpleQueue

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.simulator import SimulatedMat
from companion.workshop.setup import Setback, Setup
from firmware.config import standard
from firmware.mat import Mat
from firmware.protocol import Raw
from firmware.wiring import QUARTERS, TURNS, flat, routes_in, turned
from tests.browser import SMALL_PHONE, check_screen
from tests.firmware.board import Board, as_planned
from tests.support import until


def muddled(config, luck):
    """Every chip at 0x18 or so, in any other's place, any way round."""
    first_turn = luck.choice([0, QUARTERS])
    chips = luck.sample(as_planned(config, 0x18), len(config.positions))
    return [(channel, address, first_turn + luck.randrange(QUARTERS)) for channel, address, _ in chips]


class Workbench:
    """A simulated mat whose chips lie by `truth`, read by firmware that believes `state.wiring`."""

    face_down = None

    def __init__(self, slots=6, seed=0):
        self.world, self._luck = SimulatedMat(standard(slots), seed), random.Random(seed)
        self.truth = muddled(self.world.config, self._luck)
        self.state = Mat(self.world.config, "boot", []).state
        self.state.wiring, self.state.rate = flat(as_planned(self.world.config, 0x18)), 26

    def listen(self, count):
        field = np.array([readings for _, readings in self.world.wait(1.5)[:count]], float).reshape(count, -1, 3)
        read = []
        for *chip, believed in routes_in(self.state.wiring):
            sensor = [list(route[:2]) for route in self.truth].index(chip)
            x, y, z = (field[:, sensor] * ((1, -1, -1) if sensor == self.face_down else 1)).T
            on_chip = np.dot([turned(*axis, self.truth[sensor][2]) for axis in ((1, 0), (0, 1))], (x, y))
            read += [*turned(*on_chip, believed), z]
        return [Raw("boot", 0, 0, [None if v != v else v for v in row]) for row in np.transpose(read).tolist()]

    def rewire(self, wiring):
        self.state.wiring = wiring
        return True

    def zero(self):
        return True

    def visit(self, setup, slot, ball, on=None, at=None):
        """The builder stands the ball within 8 mm, each way, of the card's middle, and takes it off."""
        self.world.stand(slot if on is None else on, ball, at or [self._luck.uniform(-8, 8) for _ in "xy"])
        setup.note_standing()
        self.world.standing.remove(ball)
        setup.note_place(slot)

    def walk(self, setup, size="mid", order=None):
        ball = self.world.ball(size)
        for slot, on in enumerate(order or range(len(self.state.places))):
            self.visit(setup, slot, ball, on)


def mirrored(routes, x, y):
    """The same mat, with those of its axes reversed that are -1."""

    def axes(turn, x=1, y=1):
        return np.multiply([turned(1, 0, turn), turned(0, 1, turn)], (x, y)).tolist()

    return [(*chip, [*map(axes, range(TURNS))].index(axes(turn, x, y))) for *chip, turn in routes[::y]]


@pytest.mark.parametrize("size", ["small", "mid", "large"])
@pytest.mark.parametrize(("slots", "xs", "ys"), [(1, (1, -1), (1, -1)), (2, (1, -1), (1,)), (6, (1,), (1,))])
def test_it_learns_how_any_chips_lie(slots, xs, ys, size):
    for seed in range(3):
        setup = Setup(bench := Workbench(slots, seed))
        bench.walk(setup, size)
        setup.learn()
        assert routes_in(bench.state.wiring) in [mirrored(bench.truth, x, y) for x in xs for y in ys]


def test_it_learns_the_largest_mat():
    setup = Setup(bench := Workbench(12))
    bench.walk(setup, "small")
    setup.learn()
    assert routes_in(bench.state.wiring) == bench.truth


def setback(step, *arguments):
    with pytest.raises(Setback) as raised:
        step(*arguments)
    return raised.value.code.removeprefix("mat.setup.")


def test_a_slip_at_one_place_is_named_at_once():
    setup = Setup(bench := Workbench())
    ball = bench.world.ball()
    assert (setback(setup.note_place, 0), setback(setup.learn)) == ("start_again", "start_again")
    setup.note_standing()
    assert setback(setup.note_place, 0) == "no_ball"
    assert setback(bench.visit, setup, 0, ball, 0, (5, 30)) == "off_middle"
    bench.visit(setup, 0, ball)
    assert setback(bench.visit, setup, 1, ball, 0) == "same_place"
    bench.world.stand(1, ball, (0, 0))
    setup.note_standing()
    bench.world.standing.clear()
    bench.world.stand(2, ball, (0, 0))
    assert setback(setup.note_place, 1) == "off_middle"


@pytest.mark.parametrize("order", [(0, 2, 4, 1, 3, 5), (0, 1, 3, 2, 4, 5)])
def test_nothing_is_learnt_from_places_taken_in_another_order(order):
    setup = Setup(bench := Workbench())
    wiring = bench.state.wiring
    bench.walk(setup, order=order)
    assert (setback(setup.learn), bench.state.wiring) == ("no_fit", wiring)


def test_nothing_is_learnt_from_a_chip_that_lies_face_down():
    bench = Workbench(1)
    bench.face_down = 1
    bench.walk(setup := Setup(bench))
    assert setback(setup.learn) == "no_fit"


@pytest.mark.parametrize(
    ("size", "strength", "verdict"), [("small", 1, "good"), ("small", 0.15, "too_weak"), ("large", 40, "too_strong")]
)
def test_a_ball_is_judged_by_its_own_field_and_not_by_what_another_left_in_the_card(size, strength, verdict):
    setup = Setup(bench := Workbench(2))
    bench.world.stand(0, bench.world.ball("large"), (0, 20))
    bench.world.standing.clear()
    ball = bench.world.ball(size)
    ball.magnet = ball.magnet._replace(strength=strength)
    bench.world.stand(0, ball, (0, 0))
    setup.note_standing()
    bench.world.standing.clear()
    assert setup.judge_ball().verdict == verdict


ROUTES = muddled(standard(), random.Random(1))


@pytest.fixture
def living(tmp_path):
    """A muddled six-slot board that goes on scanning, and a way to act on its mat."""
    world, acts, done = SimulatedMat(standard(), 1_000_000), SimpleQueue(), threading.Event()

    def keep_scanning():
        while not done.wait(0.02):
            try:
                action, finished = acts.get_nowait()
            except Empty:
                board.play(world.wait(0.5))
            else:
                board.play((action() or []) + world.wait(1))
                finished.set()

    def act(action):
        acts.put((action, finished := threading.Event()))
        until(finished.is_set)

    with Board(tmp_path, world.config, routes=ROUTES) as board:
        (thread := threading.Thread(target=keep_scanning)).start()
        yield world, board, act
        done.set()
        thread.join()


def test_a_builder_sets_up_chips_that_are_turned_swapped_and_at_0x18(living, serve, open_page):
    world, board, act = living
    act(lambda: world.sensors.dead.add([route[:2] for route in ROUTES].index((4, 0x19))))
    server = serve("--mat", board.port)
    page = open_page(server.url + "/#/mat", SMALL_PHONE)

    def press(label, then):
        page.get_by_role("button", name=label).click()
        expect(page.get_by_text(then)).to_be_visible()

    def condition():
        return server.http.get("/api/table").json()["links"]["mat"]["code"]

    page.get_by_role("link", name="Set up the mat").click()
    press("Check the sensors", "No answer from 4.1. Check the cable that leads to it from socket 4 of multiplexer 0x70")
    act(world.sensors.dead.clear)
    until(lambda: condition() == "mat.link.not_set_up")
    page.go_back()
    expect(page.locator(".notice.warn")).to_contain_text("does not know yet how its sensors lie")
    page.get_by_role("link", name="Set up the mat").click()
    press("Check the sensors", "Sensors that work: 12.")
    press("It stands there", "Take the Bakugan off")
    press("It is off", "The mat felt no Bakugan go.")
    check_screen(page)
    ball = world.ball("small")
    for slot in range(6):
        act(lambda slot=slot: world.place(slot, ball, (4, -5)))
        press("It stands there", "Take the Bakugan off")
        act(lambda: world.lift(ball))
        press("It is off", f"Place {slot + 2} of 6" if slot < 5 else "The mat is set up")
    act(lambda: world.place(2, ball, (0, 0)))
    press("It stands there", "Take the Bakugan off")
    act(lambda: world.lift(ball))
    press("It is off", "The mat can referee with it.")

    assert json.loads((board.flash / "wiring.json").read_text())["wiring"] == flat(ROUTES)
    assert condition() == "mat.link.ready"
    act(lambda: world.land(3, world.ball()))
    until(lambda: [slot["balls"] for slot in server.http.get("/api/mat").json()["slots"]] == [0, 0, 0, 1, 0, 0])
    server.http.post("/api/matches", json={"game": "bakugan", "players": [{"name": "Ana"}, {"name": "Bo"}]})
    assert server.http.post("/api/mat/setup").json()["code"] == "mat.setup.match_on"
