"""A family plays at a rendered table, frame by frame, through `vision` and the referee."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from companion.links.camera.looks import logged_on, look_of
from companion.referee.ludo import LudoReferee
from companion.rules import Match
from tests.ludo_referee.table import story_of
from tests.vision.table import ALL_PLASTIC, LAYOUTS, Table, die
from tools.vision.stage import reach_in
from vision.picture import gaps, project
from vision.watcher import Watcher

RATE = 8
ARM, PALM = (320, 1000), np.array([160, 170])
"""The size of an arm's picture, and its palm's pixel there. The arm points up."""


@cache
def arm(seed, scale):
    """What it adds to a picture, and how much of the picture it lets through."""
    on_black, on_white = np.zeros((2, *ARM[::-1], 3), np.uint8) + np.uint8([0, 255])[:, None, None, None]
    for picture in (on_black, on_white):
        reach_in(np.random.default_rng(seed), picture, scale, (PALM, -np.pi / 2))
    return on_black, cv2.subtract(on_white, on_black)


class Family:
    """`pawns` names the players in turn order, with the steps of their pawns that are out."""

    def __init__(self, table=None, rules="bulgarian", beside_the_board=False, mirrored=False, seed=0, **pawns):
        self.table, self.rng, self.mirrored = table or Table(), np.random.default_rng(seed), mirrored
        self.pawns = {colour: [*steps, *[0] * (4 - len(steps))] for colour, steps in pawns.items()}
        self.seats = {colour: self.table.sheet.names.index(colour) for colour in pawns}
        self.beside_the_board, self.toppled, self.die, self.hands = beside_the_board, set(), None, {}
        players = [{"name": colour, "colour": colour, "seat": seat} for colour, seat in self.seats.items()]
        board = self.table.sheet.board.name
        self.match = Match.start({"format": 1, "game": "ludo", "rules": rules, "board": board, "players": players})
        self.match = self.match.apply({"do": "position", "pawns": deepcopy(list(self.pawns.values()))})
        self.start_the_camera()

    # What the camera sees

    def start_the_camera(self):
        self.watcher, self.referee = Watcher([LAYOUTS[self.match.header["board"]]]), LudoReferee()
        self.t, self.calls, self.call, self.feedback, self.picture = 0, [], None, (), self.photograph()
        self.wait(0.5)

    def place(self, colour, step, index=0):
        board, seat = self.table.sheet.board, self.seats[colour]
        if step:
            return np.array(board.point(seat, step))
        beside = (-board.track_cells / 8 - 3.2, index - 4)
        return np.array(board.turned(beside if self.beside_the_board else board.yard[index], seat))

    def aside(self, colour, step, order, count):
        """Pawns that share a cell huddle inside it, and those in a goal stand in a row across its lane."""
        board, angle = self.table.sheet.board, 2 * np.pi * order / count
        if step == board.last_step:
            return board.turned((0, (order - (count - 1) / 2) * 0.55), self.seats[colour])
        return np.array([np.cos(angle), np.sin(angle)]) * (0, -0.275, 0.33, 0.38)[min(count, 4) - 1]

    def photograph(self):
        pieces, model = [self.die] if self.die else [], self.table.model
        cells = defaultdict(list)
        for colour, own in self.pawns.items():
            for index, step in enumerate(own):
                cells[*self.place(colour, step, index).round(1)].append((colour, step, index))
        for shared in cells.values():
            for order, (colour, step, index) in enumerate(shared):
                x, y = self.place(colour, step, index) + self.aside(*shared[0][:2], order, len(shared))
                pawn = replace(model, colour=ALL_PLASTIC[colour], at=(x, y, 0))
                if (colour, step) in self.toppled:
                    pawn = replace(pawn, at=(x - 0.3 * model.height, y, model.shape[0]), tilt=np.pi / 2)
                pieces.append(pawn)
        return self.table.picture(*pieces)

    def pixel(self, place):
        return self.table.camera.pixels(np.array([place], float))[0]

    def frame(self, picture=None):
        picture = self.picture if picture is None else picture
        for seed, (tip, shoulder) in self.hands.items():
            ahead = (tip - shoulder) / np.hypot(*(tip - shoulder))
            turn = np.array([[-ahead[1], -ahead[0]], [ahead[0], -ahead[1]]])
            palm = tip - ahead * 2.5 * self.table.camera.scale + self.rng.normal(0, 0.7, 2)
            warp, size = np.column_stack([turn, palm - turn @ PALM]), picture.shape[1::-1]
            added, let_through = arm(seed, round(self.table.camera.scale * 0.85))
            shade = cv2.warpAffine(let_through, warp, size, borderValue=(255, 255, 255))
            picture = cv2.add(cv2.multiply(picture, shade, scale=1 / 255), cv2.warpAffine(added, warp, size))
        self.t += 1 / RATE
        self.see(cv2.flip(picture, 1) if self.mirrored else picture)

    def see(self, picture):
        if reading := self.watcher.see(self.t, picture, logged_on(self.watcher.placement, self.feedback)):
            self.take(self.referee.observe(self.match, look_of(reading, self.match.header["board"])))

    def take(self, decision):
        for line in decision.lines:
            self.match = self.match.apply({**line, "t": self.t})
        self.calls += [decision.call] if decision.call and decision.call != self.call else []
        self.call, self.feedback = decision.call, decision.feedback

    # What people do

    def wait(self, seconds):
        for _ in range(round(seconds * RATE)):
            self.frame()
        return self

    def reach(self, who, place, seconds=0.4):
        """With the fingertips, from the player's own side of the table, or back out of the picture for None."""
        middle = np.divide(self.table.camera.size, 2)
        outward = self.pixel(self.table.sheet.board.turned((-1, -0.4), self.seats[who])) - self.pixel((0, 0))
        shoulder = middle + outward / np.hypot(*outward) * 900
        hand, away = self.seats[who], (middle + 4 * shoulder) / 5
        start, end = self.hands.get(hand, (away,))[0], away if place is None else self.pixel(place)
        for share in np.linspace(0, 1, round(seconds * RATE) + 1)[1:]:
            self.hands[hand] = start + share * (end - start), shoulder
            self.frame()
        if place is None:
            del self.hands[hand]
        return self

    def rest_a_hand(self, who):
        return self.reach(who, self.table.sheet.board.turned((-self.table.sheet.reach - 0.3, 0), self.seats[who]))

    def pick_up_the_die(self, who):
        if self.die:
            self.reach(who, self.die.at[:2])
            self.die = None
            self.picture = self.photograph()
        return self

    def spot_for_the_die(self):
        """On the free side of the table, however the board lies, and clear of the arms that lie there."""
        pixels = self.rng.uniform((730, 150), (820, 490), (6, 2))
        arms = np.vstack([(0, 0), *(np.linspace(*hand, 30) for hand in self.hands.values())])
        clearest = pixels[np.minimum(gaps(pixels, arms).min(1), 120).argmax()]
        return project(np.linalg.inv(self.table.camera.from_table), clearest)[0]

    def throw(self, who, value, leaves=True):
        """A value of None is a die that rolls out of the picture."""
        spot = self.spot_for_the_die()
        self.pick_up_the_die(who).reach(who, spot * 0.55)
        if value:
            for share in (0.75, 0.9):
                blur = cv2.circle(self.picture.copy(), self.pixel(spot * share).astype(int), 17, (205, 205, 205), -1)
                self.frame(blur)
            self.die = die(value, *spot, turn=self.rng.uniform(0, 6))
            self.picture = self.photograph()
        return self.reach(who, None) if leaves else self

    def throw_from_a_cup(self, who, value):
        spot = self.spot_for_the_die()
        self.pick_up_the_die(who).reach(who, None)
        self.die, bare = die(value, *spot), self.picture
        for place, frames in ((spot * 1.2, 1), (spot, 5), (spot * 1.2, 1)):
            cup = cv2.circle(bare.copy(), self.pixel(place).astype(int), 48, (30, 50, 90), -1)
            for _ in range(frames):
                self.frame(cv2.circle(cup, self.pixel(place).astype(int), 36, (45, 70, 120), -1))
        self.picture = self.photograph()
        return self

    def move(self, colour, step, to, by=None, leaves=True):
        index, who = self.pawns[colour].index(step), by or colour
        self.reach(who, self.place(colour, step, index))
        self.pawns[colour][index], before, target = to, self.picture, self.place(colour, to, index)
        after, landing = self.photograph(), np.zeros(before.shape[:2], np.uint8)
        cv2.circle(landing, self.pixel(target).astype(int), round(self.table.camera.scale * 0.95), 1, -1)
        self.picture = cv2.copyTo(before, landing, after.copy())
        self.reach(who, target)
        self.picture = after
        return self.reach(who, None) if leaves else self

    def turn_the_board(self, degrees):
        """The camera of a rendered table goes round instead, which looks the same."""
        self.die, centre = None, self.pixel((0, 0))
        for share in (0.25, 0.5, 0.75):
            turning = cv2.getRotationMatrix2D(centre, degrees * share, 1)
            self.frame(cv2.warpAffine(self.picture, turning, self.table.camera.size, borderMode=cv2.BORDER_REPLICATE))
        self.table.turn += degrees
        self.table.middle = cv2.getRotationMatrix2D((0, 0), -degrees, 1)[:, :2] @ self.table.middle
        self.picture = self.photograph()
        return self

    @property
    def story(self):
        return story_of([step.line for step in self.match.history[1:]], list(self.pawns))
