"""Wires up the fake board and runs the unchanged main.py in the current folder, as a Pico does."""

import gc
import json
import os
import sys

gc.threshold(8000)

# ruff: noqa: E402
import chips
import pico
import world

with open("built.json") as file:
    wiring = json.load(file)
pico.wiring = wiring["pins"]
if wiring["sensor"] == "mlx90393":
    pico.chips = chips.Bus(wiring.pop("routes"), len(wiring["axes"]))
else:
    millivolts_per_mt = {"drv5055a1": 60, "ss49e": 9.24}[wiring["sensor"]]
    pico.chips = chips.Hc4067s(pico.wiring["select"], pico.wiring["enable"], millivolts_per_mt)
pico.mem32[pico.WATCHDOG_SCRATCH] = int(os.getenv("SCRATCH") or 0)


def crash():
    raise MemoryError("planted")


world.orders.update(
    brown_out=lambda sensor: pico.chips.sensors[int(sensor)].power_on(),
    wifi=lambda word: setattr(pico.WLAN, "in_range", word == "on"),
    security=lambda kind: setattr(pico.WLAN, "security", getattr(pico.WLAN, kind)),
    channel=lambda number: setattr(pico.WLAN, "channel", int(number)),
    stall=lambda ms: world.Time.sleep_ms(int(ms)),
    crash=crash,
)
sys.modules.update(machine=pico, network=pico, time=world.Time)
world.next_scan()
gc.collect()
world.tell("rig", gc.mem_alloc())
gc.threshold(-1)
try:
    with open("main.py") as file:
        program = compile(file.read(), "main.py", "exec")
    exec(program, {"__name__": "__main__"})
except KeyboardInterrupt:
    world.tell("repl", pico.mem32[pico.WATCHDOG_CONTROL])
except BaseException as error:
    sys.print_exception(error, sys.stderr)
