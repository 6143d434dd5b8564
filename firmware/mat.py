"""The mat without its hardware: scans and commands in, lines out."""

from firmware.config import SENSORS, Config
from firmware.detector import Detector
from firmware.protocol import RECENT, Correct, Hello, ProtocolError, Raw, Record, Rewire, State, Zero, decode, encode
from firmware.wiring import Wiring, flat

HEARTBEAT_MS = 500
HELLO_MS = 5000  # how long a host counts as listening
_SECOND_MS = 1000
_BUTTON_REST_MS = 250  # a press counts only after the button was left alone for this long

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Link(Protocol):
        """A way to the companion. Neither method may block or raise."""

        def send(self, line: bytes, leaf: str) -> None: ...
        def receive(self) -> list[bytes]: ...


class Reporter:
    """Keeps every link told of a state. On its own, it is the whole mat in safe mode."""

    def __init__(self, state: State, links: "list[Link]") -> None:
        self.state = state
        self._links = links
        self._raw = [("off", 0)] * len(links)  # what each link's host asked for, and until when
        self._due = 0

    def commands(self, ms: int) -> list[Correct | Zero | Rewire]:
        """The commands that have come for this boot."""
        commands = []
        for number, link in enumerate(self._links):
            for line in link.receive():
                try:
                    message = decode(line)
                except ProtocolError:
                    continue
                if isinstance(message, Hello):
                    self._raw[number] = (message.raw, ms + HELLO_MS)
                    self._due = ms
                elif isinstance(message, (Correct, Zero, Rewire)) and message.boot == self.state.boot:
                    commands.append(message)
        return commands

    def note(self, event: str) -> None:
        self.state.events += 1
        self.state.recent = self.state.recent[1 - RECENT :] + [event]
        self.hurry()

    def hurry(self) -> None:
        self._due = 0

    def is_due(self, ms: int) -> bool:
        return ms >= self._due

    def report(self, ms: int) -> None:
        self._due = ms + HEARTBEAT_MS
        self.state.seq += 1
        self.state.ms = ms
        self._send(self.state, "state", self._links)

    def stream(self, ms: int, readings: list[int | None], empty: list[int]) -> None:
        for number, link in enumerate(self._links):
            wanted, until = self._raw[number]
            if wanted != "off" and ms < until:
                shown = list(readings)
                for sensor, value in enumerate(readings if wanted == "change" else ()):
                    if value is not None:
                        shown[sensor] = value - empty[sensor]
                self.state.seq += 1
                self._send(Raw(self.state.boot, self.state.seq, ms, shown), "raw", [link])

    def _send(self, message: Record, leaf: str, links: "list[Link]") -> None:
        line = encode(message)
        for link in links:
            link.send(line, leaf)


class Mat:
    """`empty` is the field that `save` was last given, if it has been kept."""

    def __init__(
        self,
        config: Config,
        boot: str,
        links: "list[Link]",
        empty: list[int] | None = None,
        save: "Callable[[list[int]], None] | None" = None,
        wiring: Wiring | None = None,
    ) -> None:
        sensor, empty = config.sensor, empty if empty and len(empty) == config.readings else None
        self.state = state = State(boot, sensor.name, [list(place) for place in config.places])
        state.zeroed = empty is not None
        if sensor != SENSORS[sensor.name]:
            state.offsets = [mm for offset in sensor.offsets for mm in offset]
            state.axes, state.depth = sensor.axes, int(sensor.depth)
        self._wiring = wiring if sensor.axes == "xyz" else None
        self._reporter = Reporter(self.state, links)
        self._detector = Detector(config, empty)
        self._save = save
        self._changed = [0] * len(config.places)  # for each slot, the event before which a correction is stale
        self._newest_doubt = 0
        self._pressed_ms = 0
        self._second_ms = 0
        self._scans = 0

    def step(self, ms: int, readings: list[int | None], pressed: bool = False) -> None:
        """Take one scan, and whether the miss button is down."""
        if self._detector.feed(ms, readings):
            self._note_play()
        if pressed:
            if ms - self._pressed_ms >= _BUTTON_REST_MS:
                self.state.presses += 1
                self._reporter.note("m")
            self._pressed_ms = ms
        for command in self._reporter.commands(ms):
            if isinstance(command, Rewire):
                self._rewire(command.wiring)
            else:
                self._obey(command)
        self._scans += 1
        if ms - self._second_ms >= _SECOND_MS:
            span = ms - self._second_ms
            self.state.rate = (_SECOND_MS * self._scans + span // 2) // span
            self._second_ms, self._scans = ms, 0
        if self._reporter.is_due(ms):
            self.state.mode = "playing" if self._detector.ready else "calibrating"
            self.state.dead, self.state.noisy = self._detector.faulty()
            self.state.doubts = self._detector.doubts
            if self._wiring:
                self.state.wiring, self.state.set_up = flat(self._wiring.routes), self._wiring.is_known()
            self._reporter.report(ms)
        self._reporter.stream(ms, readings, self._detector.empty)

    def _note_play(self) -> None:
        state, detector = self.state, self._detector
        for sign, change in (("-", -1), ("+", 1)):  # a ball that moves leaves before it arrives
            for slot, balls in enumerate(detector.balls):
                while (balls - state.balls[slot]) * change > 0:
                    state.balls[slot] += change
                    self._reporter.note(sign + str(slot))
                    self._changed[slot] = state.events
        while state.crossings < detector.crossings:
            state.crossings += 1
            self._reporter.note("x")
        for doubt in detector.doubts:
            if doubt.number > self._newest_doubt:
                self._newest_doubt = doubt.number
                self._reporter.note("?")
                for slot in doubt.slots:
                    self._changed[slot] = state.events
        self._reporter.hurry()

    def _obey(self, command: Correct | Zero) -> None:
        state, detector = self.state, self._detector
        if not detector.ready or command.after > state.events:
            return
        if isinstance(command, Zero):
            if command.after == state.events:
                detector.zero()
                state.zeroed = True
                if self._save:
                    self._save(detector.empty)
                self._note_counts(0)
        elif command.slot < len(state.balls) and command.after >= self._changed[command.slot]:
            self._changed[command.slot] = command.after
            doubted = any(command.slot in doubt.slots for doubt in detector.doubts)
            if doubted or command.balls != state.balls[command.slot]:
                detector.correct(command.slot, command.balls)
                self._note_counts(command.slot)

    def _rewire(self, numbers: list[int]) -> None:
        """All that the mat knew was read from the wrong chips, the saved field too."""
        wiring = self._wiring
        if wiring and not (wiring.is_known() and numbers == flat(wiring.routes)) and wiring.learn(numbers):
            self._detector.start_afresh()
            self.state.zeroed = False
            if self._save:
                self._save([])
            self._note_counts(0)

    def _note_counts(self, named: int) -> None:
        """Acknowledge a command. Giving a doubtful ball to one slot may have taken it from another."""
        for slot, balls in enumerate(self._detector.balls):
            if slot == named or balls != self.state.balls[slot]:
                self.state.balls[slot] = balls
                self._reporter.note("=" + str(slot))
