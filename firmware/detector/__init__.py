"""Scans in, a count of balls for each slot out. It uses whole numbers only, so MicroPython and CPython agree exactly.

Fields are in tenths of a microtesla, and lengths in millimetres.
"""

from firmware.detector.detector import Detector

__all__ = ["Detector"]
