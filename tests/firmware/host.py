"""The least that a host must do, for tests of the mat's side alone."""

import serial

from firmware.protocol import Correct, Hello, Lines, ProtocolError, Raw, State, decode, encode
from tests.support import until


class Host:
    """Hears a board over its serial port."""

    def __init__(self, board):
        self.hello = Hello()
        self._port = serial.Serial(board.port, timeout=0.05, write_timeout=30)  # a halted board reads nothing
        self._lines = Lines()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._port.close()

    def send(self, message):
        self._port.write(message if isinstance(message, bytes) else encode(message))

    def correct(self, state, slot, balls):
        """Returns once the mat has taken it."""
        self.send(Correct(state.boot, state.events, slot, balls))
        return self.state(lambda new: new.balls[slot] == balls and new.events > state.events)

    def state(self, condition=lambda state: True):
        """The first state from now on that meets the condition."""
        return self._next(State, condition)

    def raw(self, condition=lambda raw: True):
        return self._next(Raw, condition)

    def _next(self, kind, condition):
        self._port.reset_input_buffer()

        def found():
            self.send(self.hello)
            fresh = []
            for line in self._lines.feed(self._port.read(4096)):
                try:
                    fresh.append(decode(line))
                except ProtocolError:
                    continue
            return next((message for message in fresh if isinstance(message, kind) and condition(message)), None)

        return until(found)
