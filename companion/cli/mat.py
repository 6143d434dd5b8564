"""`companion mat`: flash, check, record and replay."""

import getpass
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from companion.cli.output import UNUSABLE, Json, emit, tell, warn
from companion.files import Unusable
from companion.files.unusable import blaming

app = typer.Typer(name="mat", help="Build and look after a Bakugan mat. See hardware.md.", no_args_is_help=True)

CHECK_SECONDS = 3

Address = Annotated[str, typer.Option("--mat", metavar="PORT|mqtt://…", help="The mat. One on USB is found unasked.")]
ConfigFile = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="The mat.json of a mat of your own.")]
Build = Literal["two-sensor", "six-sensor", "drv5055a1", "ss49e"]


def _secret(what: str) -> str:
    """Asked for and not given as a flag, which would leave it in the shell's history."""
    return getpass.getpass(f"{what}: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")


def _network(wifi: str | None, address: str | None, country: str | None) -> dict[str, Any] | None:
    from companion.links.mqtt import Broker
    from companion.workshop.flashing import network_settings

    if wifi is None and address is None and country is None:
        return None
    if wifi is None or address is None:
        raise Unusable("--wifi and --broker go together, and --country needs both")
    broker = Broker.parse(address)
    network_settings(wifi, "", broker, country)  # refuse before anything is typed
    wifi_password = _secret("Wi-Fi password")
    if broker.user and broker.password is None:
        broker = replace(broker, password=_secret("Broker password"))
    return network_settings(wifi, wifi_password, broker, country)


@app.command()
def flash(
    mat: Annotated[str, typer.Option(metavar="PORT", help="The Pico's port, if there are several.")] = "auto",
    slots: Annotated[int | None, typer.Option(min=1, max=12, help="A standard mat of this many slots.")] = None,
    build: Annotated[Build | None, typer.Option(help="Its sensors. A new Pico gets two-sensor.")] = None,
    config: ConfigFile = None,
    wifi: Annotated[str | None, typer.Option(metavar="NAME", help="The network. Its password is asked for.")] = None,
    broker: Annotated[str | None, typer.Option(metavar="mqtt://USER@IP[/NAME]", help="Where it reports.")] = None,
    country: Annotated[str | None, typer.Option(metavar="BG", help="For Wi-Fi on channel 12 or 13.")] = None,
    no_wifi: Annotated[bool, typer.Option("--no-wifi", help="Remove the Wi-Fi and broker settings.")] = False,
) -> None:
    """Put the firmware on a Pico. Settings that you leave out stay as they are."""
    from companion.workshop import flashing
    from companion.workshop.configs import read_config
    from firmware.config import standard

    if ((slots or build) and config) or (wifi and no_wifi):
        raise Unusable("give --config without --slots and --build, and either --wifi or --no-wifi")
    layout = read_config(config) if config else standard(slots or 6, build) if build else None
    port, network = flashing.choose_port(mat), _network(wifi, broker, country)
    layout = layout or (flashing.resized(port, slots) if slots else None)
    warn(f"Copying the firmware to {port}…")
    flashing.flash(port, layout, network, forget_network=no_wifi)
    tell("The mat is restarting. Take every ball off it, then run: companion mat check")


@app.command()
def check(mat: Address = "auto", config: ConfigFile = None, as_json: Json = False) -> None:
    """Name each missing or noisy sensor and the wire to look at. Take every ball off the mat first."""
    from companion.workshop import bench
    from companion.workshop.configs import read_config, reported
    from companion.workshop.diagnosis import diagnose, typical_noise

    given = read_config(config) if config else None
    with bench.reach(mat) as (session, state):
        layout = reported(state)
        if given and (given.sensor, given.places) != (layout.sensor, layout.places):
            raise Unusable("the mat was flashed with other slots or sensors than these", config)
        warn("Listening to the mat. Keep it still…")
        scans = list(bench.scans(session, CHECK_SECONDS))
        state = session.state or state
        faults, level = diagnose(given or layout, state, scans), typical_noise(scans)
        zeroed = not faults and not any(state.balls) and bench.zero(session, state)
    if as_json:
        named = [{"kind": fault.kind, "sensors": fault.sensors, "advice": fault.advice} for fault in faults]
        found = {"faults": named, "network": state.fault or None, "zeroed": zeroed, "set_up": state.set_up}
        emit({"ok": not faults, "rate": state.rate, "noise": level and round(level, 2), **found})
    else:
        tell(
            f"{len(layout.places)} slots, {len(layout.positions)} {state.sensor} sensors, {state.rate} scans a second."
        )
        if level is not None:
            tell(f"Typical noise: {level:.1f} µT.")
        for fault in faults:
            tell(f"{fault.kind.capitalize()}: {', '.join(fault.sensors) or 'the mat'}. {fault.advice}")
        if state.fault:
            tell(f"Wi-Fi: {state.fault}")
        if not faults:
            tell("Every sensor is well.")
            tell("The mat now remembers this as empty." if zeroed else "Take every ball off, and check once more.")
            if not state.set_up:
                tell("It has yet to learn how its sensors lie. Run `companion serve`, and set it up under Settings.")
    if faults:
        raise typer.Exit(UNUSABLE)


@app.command()
def record(
    trace: Annotated[Path, typer.Argument(help="A new CSV file.")],
    mat: Address = "auto",
    seconds: Annotated[float | None, typer.Option(min=0, help="Stop after this long, not at Ctrl-C.")] = None,
) -> None:
    """Save every scan, for `mat replay`. Start with two seconds of empty mat."""
    from companion.workshop import bench, traces
    from companion.workshop.configs import reported

    if trace.exists():
        raise Unusable("this file exists; choose another name", trace)
    with bench.reach(mat) as (session, state), blaming(trace), trace.open("x", encoding="utf-8", buffering=1) as file:
        file.write(traces.header(reported(state)))
        warn("Recording. Ctrl-C stops it.")
        count, start = 0, None
        with suppress(KeyboardInterrupt):
            for scan in bench.scans(session, seconds):
                start = scan.ms if start is None else start
                file.write(traces.row((scan.ms - start) / 1000, scan.readings))
                count += 1
    tell(f"Saved {count} scans in {trace}.")


@app.command()
def replay(
    trace: Annotated[Path, typer.Argument(help="A CSV file from `mat record`.")],
    config: ConfigFile = None,
    as_json: Json = False,
) -> None:
    """Run the firmware's own detector over a recorded trace."""
    from companion.workshop import traces
    from companion.workshop.configs import read_config

    events = list(traces.replay(*traces.read_trace(trace, read_config(config) if config else None)))
    for event in events:
        if as_json:
            emit(event)
        elif "crossed" in event:
            tell(f"{event['t']:8.2f} s  a ball rolled across{', unsure' * ('unsure' in event)}")
        else:
            count = f"{event['balls']} ball{'s' * (event['balls'] != 1)}{', unsure' * ('unsure' in event)}"
            tell(f"{event['t']:8.2f} s  slot {event['slot']}: {count}")
    if not events and not as_json:
        tell("No ball came, went or rolled across.")
