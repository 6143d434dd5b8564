"""Turns what a camera saw into cards, rolls, shifts and battles. `referee.py` is the place to start reading."""
