"""The entry point, and the only module that touches the board. It is copied to the Pico as main.py."""

import binascii
import gc
import os
import select
import sys
import time

import machine

# Collecting early keeps what lasts packed at the bottom of the heap, which otherwise ends up too scattered to use.
_COLLECT_AFTER = 32_000  # bytes
gc.threshold(_COLLECT_AFTER)

# ruff: noqa: E402
from firmware import storage
from firmware.config import SCAN_MS, Config, ConfigError, Network
from firmware.drivers.clock import Clock
from firmware.drivers.watchdog import Watchdog
from firmware.links.usb import UsbLink
from firmware.mat import Mat, Reporter
from firmware.protocol import MAX_FAULT, State
from firmware.storage import EMPTY, WIRING
from firmware.wiring import Wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.analogue import AnalogueArray
    from firmware.drivers.multiplexed import Mlx90393Array
    from firmware.links.wifi import WifiLink
    from firmware.mat import Link

_PROVEN_MS = 60_000  # a start that lasts this long was a good one
_BAD_STARTS = 3
_BOOT_BYTES = 4
_I2C_HZ = 400_000
_I2C_TIMEOUT_US = 2000  # the default of 50 ms for each transfer would let a stuck bus outlast the watchdog


def main() -> None:
    clock = Clock(time.ticks_ms, time.ticks_diff)
    boot = binascii.hexlify(os.urandom(_BOOT_BYTES)).decode()
    watchdog = Watchdog(machine.mem32, sys.implementation._machine, machine.WDT)
    usb = _usb(clock)
    try:
        fault = _run(boot, clock, usb, watchdog)
    finally:
        watchdog.stop()  # also on Ctrl-C, which is how an upload begins
    _stay_safe(boot, clock, usb, fault)


def _run(boot: str, clock: Clock, usb: UsbLink, watchdog: Watchdog) -> str:
    """Play for ever, or return the reason for safe mode."""
    try:
        config, network = storage.read_config(), storage.read_network()
    except ConfigError as error:
        return str(error)
    jumper = _button(config, "safe_mode")
    if jumper and not jumper.value():
        return "The safe mode pin is joined to ground."
    if watchdog.bad_starts >= _BAD_STARTS:
        return "The mat stalled at each of its last three starts."
    try:
        watchdog.start()
        _play(config, boot, clock, usb, _wifi(network, clock), watchdog)
    except Exception as error:
        sys.print_exception(error, sys.stderr)  # type: ignore[arg-type]
        if watchdog.bad_starts + 1 < _BAD_STARTS:
            machine.reset()
        return "The firmware failed at each of its last three starts: " + repr(error)
    return ""


def _play(config: Config, boot: str, clock: Clock, usb: UsbLink, wifi: "WifiLink | None", watchdog: Watchdog) -> None:
    links: list[Link] = [usb, wifi] if wifi else [usb]
    wiring = Wiring(config, storage.recall(WIRING, config), lambda numbers: storage.save(WIRING, config, numbers))
    sensors, miss = _sensors(config, wiring), _button(config, "miss_button")  # first, while compiling has room
    mat = Mat(
        config, boot, links, storage.recall(EMPTY, config), lambda field: storage.save(EMPTY, config, field), wiring
    )
    proven = False
    while True:
        watchdog.feed()
        ms = clock.now()
        if wifi:
            mat.state.fault = wifi.trouble
        mat.step(ms, sensors.scan(), miss is not None and not miss.value())
        if not proven and ms > _PROVEN_MS:
            proven = True
            watchdog.forgive()
        # A late scan is never made up for by an early one, which would find the chips still converting.
        time.sleep_ms(max(0, ms + SCAN_MS - clock.now()))


def _stay_safe(boot: str, clock: Clock, usb: UsbLink, fault: str) -> None:
    """Touch no sensor and no radio, and tell whoever asks over USB why."""
    reporter = Reporter(State(boot, "", []), [usb])
    reporter.state.mode, reporter.state.fault = "safe", fault[:MAX_FAULT]
    while True:
        ms = clock.now()
        reporter.commands(ms)
        if reporter.is_due(ms):
            reporter.report(ms)
        time.sleep_ms(SCAN_MS)


def _usb(clock: Clock) -> UsbLink:
    poll = select.poll()
    poll.register(sys.stdin, select.POLLIN)
    return UsbLink(lambda: sys.stdin.buffer.read(1) if poll.poll(0) else b"", sys.stdout.buffer.write, clock)


def _wifi(settings: Network | None, clock: Clock) -> "WifiLink | None":
    if settings is None:
        return None
    try:
        from network import WLAN, country

        from firmware.links.wifi import WifiLink
    except ImportError:  # a plain Pico has neither radio nor sockets, and plays over USB
        return None
    if settings.country:  # or the radio keeps off channels 12 and 13
        country(settings.country)
    return WifiLink(settings, WLAN(WLAN.IF_STA), clock)


def _sensors(config: Config, wiring: Wiring) -> "Mlx90393Array | AnalogueArray":
    """Only the driver in use is loaded."""
    pins = config.pins
    if config.sensor.analogue:
        from firmware.drivers.analogue import AnalogueArray

        enable = [machine.Pin(pin, machine.Pin.OUT, value=1) for pin in pins["enable"]]
        select_lines = [machine.Pin(pin, machine.Pin.OUT) for pin in pins["select"]]
        return AnalogueArray(config, select_lines, enable, machine.ADC(machine.Pin(pins["signal"][0])), time.sleep_us)
    from firmware.drivers.multiplexed import Mlx90393Array

    sda, scl = pins["sda"][0], pins["scl"][0]
    bus = machine.I2C(sda // 2 % 2, sda=machine.Pin(sda), scl=machine.Pin(scl), freq=_I2C_HZ, timeout=_I2C_TIMEOUT_US)
    return Mlx90393Array(config, bus, wiring)


def _button(config: Config, name: str) -> machine.Pin | None:
    if name not in config.pins:
        return None
    pin = machine.Pin(config.pins[name][0], machine.Pin.IN, machine.Pin.PULL_UP)
    time.sleep_ms(1)  # the pull-up is weak
    return pin


if __name__ == "__main__":
    main()
