"""The Bakugan demo by camera: a rendered film of our own balls and cards, and who plays in it."""

from pathlib import Path

from companion.demos.bakugan_match import team
from companion.rules import Line

FILM = Path(__file__).with_name("bakugan.mp4")

HEADER: Line = {
    "game": "bakugan",
    "players": [
        {"name": "Ana", "bakugan": team(("Dawn", "haos", 440), ("Gale", "ventus", 470), ("Ripple", "aquos", 400))},
        {"name": "Bo", "bakugan": team(("Dawn", "haos", 320), ("Ember", "pyrus", 470), ("Gale", "ventus", 380))},
    ],
}
