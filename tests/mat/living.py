import threading
from contextlib import contextmanager

from companion.simulator import SimulatedMat
from firmware.config import standard
from tests.firmware.board import Board


@contextmanager
def living_mat(folder, dead=(), ball_on=None, build="two-sensor"):
    """A two-slot board on which nothing moves, but whose sensors go on giving noisy readings."""
    mat, done = SimulatedMat(standard(2, build)), threading.Event()
    mat.sensors.dead = set(dead)

    def keep_scanning():
        while not done.is_set():
            board.play(mat.wait(0.4))

    with Board(folder, mat.config) as board:
        board.play(mat.wait(2))
        if ball_on is not None:
            board.play(mat.land(ball_on, mat.ball("large"), (0, 24)))
        (thread := threading.Thread(target=keep_scanning)).start()
        try:
            yield board
        finally:
            done.set()
            thread.join()
