"""Ludo, rules L0 to L13."""

from companion.rules.ludo.lines import ENDS, RULES, begin, events, play, refitter, shapes
from companion.rules.ludo.views import actions, prompt, ruling, view

__all__ = ["ENDS", "RULES", "actions", "begin", "events", "play", "prompt", "refitter", "ruling", "shapes", "view"]
