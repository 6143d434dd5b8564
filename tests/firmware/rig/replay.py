"""Prints all that the detector concludes from a trace. Runs under MicroPython and CPython alike."""

import sys

from firmware.config import standard
from firmware.detector import Detector

with open(sys.argv[1]) as trace:
    labels = trace.readline().strip().split(",")[1:]
    slots = int(labels[-1].split(".")[0]) + 1
    build = "two-sensor" if labels[0].endswith("x") else "six-sensor" if len(labels) == 6 * slots else "drv5055a1"
    detector = Detector(standard(slots, build))
    for line in trace:
        seconds, *cells = line.strip().split(",")
        ms = round(float(seconds) * 1000)
        if detector.feed(ms, [round(float(cell) * 10) if cell else None for cell in cells]):
            doubts = [(doubt.number, doubt.kind, doubt.slots, doubt.counted) for doubt in detector.doubts]
            print(ms, detector.balls, detector.crossings, doubts, detector.faulty(), sum(detector.empty))
