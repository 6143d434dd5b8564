"""Fits the network in `companion/advice`."""
