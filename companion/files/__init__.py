"""Files as people save them: reading them within limits, and saying plainly what is wrong with one."""

from companion.files.unusable import Cause, TooLarge, Unusable

__all__ = ["Cause", "TooLarge", "Unusable"]
