"""How much input is too much. Each limit is far above real use, and docs/files.md states them all."""

MB = 1_000_000

LINE = 100_000
"""Characters in one line of a match file or a trace."""
NESTING = 32
"""Lists and objects inside each other."""
MATCH_LINES = 100_000
MATCH_SIZE = 10 * MB
"""Characters in one match."""
LONG_FILE = 1000 * MB
"""Bytes in a file that is read line by line, such as years of a club's matches."""
SHORT_FILE = 5 * MB
"""Bytes in a file that is read whole: a collection, a board or a config."""
PICTURE_FILE = 200 * MB
PICTURE_PIXELS = 80_000_000
FRAME_PIXELS = 18_000_000
"""In one frame of a film: twice 4K."""
NAME = 64
KEY = 128
G = 9999
PIECES = 10_000
"""Bakugan and gate cards in the collection."""
SAVED = 500
"""Bakugan teams, and as many ability cards."""
REQUEST = LINE
"""Bytes in the body of a request that is not a file."""
UPLOAD = 30 * MB
REQUESTS_A_SECOND = 100
"""From each other machine, which may save up five seconds' worth."""
EYE_FRAME = 1 * MB
EYE_SIDES = 120, 1920
"""Pixels, at least and at most, along each side of a frame from a browser."""
EYE_FRAMES_A_SECOND, EYE_BITS_A_SECOND = 15, 7_000_000
