"""Bakugan, rules B0 to B16, and leaving as in L12."""

from companion.rules.bakugan.lines import ENDS, RULES, begin, events, play, refitter, shapes
from companion.rules.bakugan.views import actions, prompt, ruling, view

__all__ = ["ENDS", "RULES", "actions", "begin", "events", "play", "prompt", "refitter", "ruling", "shapes", "view"]
