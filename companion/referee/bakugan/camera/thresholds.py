"""Every threshold and prior of the camera's referee."""

SURE = 0.85
"""The chance at which a legal action is logged with no question."""
SURE_OF_FOUL = 0.93
WORTH_ASKING = 0.3
"""The chance below which a sighting is taken for no play at all."""
WORTH_OFFERING = 0.03

# Priors.
OUT_OF_TURN = 0.03
NOT_READY = 0.01
"""That the ball which is rolled is a used one, or belongs on a card."""
WRONG_TAKER = 0.1

# Likelihoods.
SEAT_SPREAD = 20.0
"""Degrees by which the bearings of one player's arm differ."""
STRAY_ARM = 0.004
"""The chance that an arm comes from anywhere."""
SIDE_BY_SIDE = 0.35
"""How likely a player who has not been seen yet is to sit beside one who has, against anywhere else."""
COLOUR_FLOOR, COLOUR_POWER = 0.03, 2.0
"""A colour's likelihood is its share of the ball plus the floor, to this power."""

# Seconds.
SAME_ACTION = 2.5
"""A tap and a sighting so close together tell of one action."""
PATIENCE = 2.0
"""For the players to put a ball back unasked."""

# Cards' lengths.
SAME_PLACE = 0.5
TOO_NEAR = 1.6
"""B4 asks for two, from the card's edge. This is from its middle, and leaves room for a poor measurement."""

LONGEST_QUEUE = 100
