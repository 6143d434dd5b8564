"""Every threshold of the Bakugan watcher, with its unit."""

# The toys, in millimetres.
CARD_LENGTH, CARD_WIDTH = 85.0, 58.0
BALL = 32.0
BALL_MIDDLE, OPEN_MIDDLE = 16.0, 21.0
"""How high above the table the middle of a ball is, shut and open."""
MAGNET_INSET, FOOT_DOUBT = -6.0, 3.0
"""A ball that rests this far inside a card's edge is as likely on it as off it; and how well its place is known."""

# Pixels, of a picture whose longer side is `SIDE`.
SIDE = 400
LEAST_SHAKE = 0.15
RIM = 2
"""What comes this near the picture's edge reaches in from outside."""

# Grey levels, and shares of a pixel's brightness.
LEAST_CHANGE, NOISES = 7.0, 3.0
LEAST_TINT = 6.0
GRAINY = 3.0
"""Pictures with more noise are blurred."""
MOTION = 1.5
"""Times the least change."""
BRIGHTER, DARKER = 0.04, 0.12
DEEPEST_SHADOW, SHADOW_TINT = 0.42, 0.07

SHIMMER = 0.35
"""Of the step at an edge. A picture that was steadied is still off by a fraction of a pixel."""

# The lamp.
HIGHLIGHTS, HIGHLIGHT = 99.8, 210
"""The percentile of the brightest pixels, and the grey level that they are brought to."""
MOST_GAIN, MOST_SLOPE, WARMEST = 5.0, 1.8, 3.0
"""Ratios: for the whole picture, for its edge against its middle, and of red to blue."""
WARMTH_UNDONE = 0.6

# Seconds.
REST = 0.19
"""What has not moved for so long is at rest."""
CARD_REST = 0.45
"""For a change that covers a card, since a hand of the table's colour makes the card seem gone."""
HAND_AT_REST = 1.5
"""A hand that lies still for so long is part of the table until it moves."""
FLIGHT_GAP = 0.5
"""A rolling ball may be out of sight for so long, on a card of its own colour or under an arm."""
FLIGHT_HIDDEN = 3.0
"""How long to wait for a hand to uncover the place where a ball was last seen."""
OPENING = 2.0
"""A ball may spring open so long after it stuck."""
CARRYING, CARRYING_FACE_UP = 1.6, 12.0
"""A card that is put down so soon after one was taken is that card."""
PICTURE_GAP = 2.0
"""With no picture for longer, play may have been missed."""

# In balls' diameters, or areas.
SLOWEST_ROLL, FASTEST_ROLL = 2.5, 110.0
"""Per second."""
SHORTEST_ROLL, PLAIN_ROLL = 1.5, 3.5
CLEAR_OF_HAND, WELL_CLEAR = 1.0, 2.5
LANDING_REACH = 3.0
SMALLEST_ROLLING, LARGEST_ROLLING = 0.15, 4.5
SMALLEST_BALL, SMALLEST_UNTRACKED, LARGEST_BALL = 0.2, 0.55, 6.5
OPEN_BALL = 1.35

# In cards' lengths, or areas.
LARGEST_PIECE = 2.6
"""Anything larger is a hand."""
CARD_SIZES, PLAIN_CARD_SIZES = (0.55, 1.7), (0.75, 1.35)
FIRST_CARD_SIZES = (0.003, 0.07)
"""Of the picture, while no card has given the scale."""
NUDGE = 0.7
FIELD = 2.6
"""From the middle of a card to that of its neighbour, or to the path of a ball that was aimed at it."""

# Shares.
CARD_FILLS, CARD_CORNERS = 0.6, 0.87
"""How much of its outline a card's changed pixels fill, and how much their hull does. A disc's hull fills 0.79."""
CARD_SHAPES = (1.0, 2.9)
"""Length by width, as seen from any angle."""
ROUND = 1.6
"""A shape's moment of inertia against a disc's of the same area. A blurred ball with its shadow has about 1.2."""
BALL_GONE = 0.5
CARD_GONE, CARD_TURNED = 0.6, 0.35
CARD_COVERED = 0.08
PLAINER = 1.2
"""A new card's edge against what was there."""
CARD_SHOWS, CARDS_OVERLAP = 0.25, 0.25
"""How much of a card must have changed for its back to be looked for, and how much of it may lie on another."""
SAME_BACK, FOUND_BY_BACK = 0.45, 0.58
"""Correlations."""
SAME_FACE, SIMILAR_FACE, CLEAR_OF_RIVAL = 0.75, 0.55, 0.1
"""Likenesses: for a card to be known, for it to be worth asking about, and above that of any other card."""
HOMEWARD = 0.4
"""The cosine between a flight and the way to its player's seat, above which it is their arm that is going back."""
NEW_SCENE = 0.5
"""Of the picture. When so much has changed for good, the camera has been moved."""
