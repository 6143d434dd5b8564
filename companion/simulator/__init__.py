"""A mat in software: things happen on the table, and scans come out."""

from companion.simulator.mat import Ball, SimulatedMat
from companion.simulator.sensors import Scan

__all__ = ["Ball", "Scan", "SimulatedMat"]
