"""The numbers by which a picture or a film of a ludo table is judged.

Unless it says otherwise, lengths are in cell widths, times in seconds and colours in CIELAB units. A summit is a
peak in a model's map, from 0 to 1.
"""

# Finding the board

CELL_SUMMIT = 0.33
"""The least height in the scene model's map that counts as a spot: the centre of a cell."""
SPOT_ON_CELL, SNAPS_TO_CELL = 0.33, 0.4
WRONG_KIND_OF_CELL = 0.7
"""What a track cell loses for looking like a lane's, or the other way round."""
FEWEST_CELLS, WORTH_A_CLOSER_LOOK, FOUND, PLAINLY_FOUND, BEYOND_DOUBT = 1 / 3, 0.34, 0.68, 0.85, 0.92
"""Shares of a layout's cells with a spot on them."""
STRETCH, STRETCH_SEEN = 3, 0.5
"""Cells in a row, as across the end of an arm, and the share of them over all seats that counts as missing."""
LEAST_REPETITION = 0.1
"""Of the print from cell to cell, as a correlation."""
USUAL_STRAYS = 0.3
"""Yard spots and the like, for each cell."""
MOST_DEPTH, MOST_FORESHORTENING = 4, 3
"""Ratios: of the farthest corner's distance to the nearest's, and of a cell's two sides in the picture."""
SHORTEST_CELL, USUAL_OBLONG, LONGEST_CELL = 0.55, 0.68, 1.4
"""A cell's length along its arm, over its width."""
PLAINLY_OBLONG = 0.1
"""The logarithm of that ratio. Less is put down to the lens."""
LOOK_MATCHES = 20
"""Features of a taught board's picture."""

# Keeping hold of it

STEADY = 0.025
"""Smaller shifts are ignored, so that a still board gives the same flat picture."""
MOSTLY_STEADY, STEADY_MARKS, ON_THE_BOARD = 0.6, 8, 1.5
"""A share of the marks that are followed. If no shift fits them, that number will do, this near to a cell."""
STRAYED = 2
"""How far a corner may move before the table is mapped afresh."""
PLAINLY_TURNED = 0.3
"""By how much the colours must correlate better another way up."""

# Reading the print

MOST_TELLING = 0.25
"""The share of the spots that give a seat's ink."""
FAINT_TINT = 6
"""Seats whose inks differ less prove nothing."""
PLAINLY_MIRRORED, PLAINLY_COLOURED = 0.5, 0.4
"""By how much the other way round, or another start, must fit better. A perfect fit of start or yard gives 1."""
WELL_MATCHED = 0.55
"""How well the other way round must fit in itself. On mere artwork it often fits better, by chance."""

# Pawns

TRACE_SUMMIT, FAINT_SUMMIT, EVEN_SUMMIT, PLAIN_SUMMIT = 0.04, 0.15, 0.3, 0.5
"""One that is worth weighing when a pawn is missing, that may be a pawn, is as likely as not, and surely is one."""
ON_CELL, IN_YARD, IN_CENTRE = 0.75, 3.2, 1.4
"""From the middle of a cell, of a yard, and of a goal that is no cell, where pawns crowd."""
INTO_CENTRE = 0.62
"""From the middle of a lane's last cell, beyond which a pawn is rather in that goal. A huddle reaches its edge."""
COLOUR_SPREAD, UNLIKE_COLOURS = 13, 2
"""How far apart one player's pawns look, and how many times that lies between two players'."""
NEW_COLOUR = 1.3
"""How many times that a pawn from beside the board must differ from all known ones, to be another player's first."""
NAMED_AS_PRINTED = 3
"""In favour of the name that the seat's print has."""
A_SET = 3
"""Pawns, allowing for one out of sight."""
BETWEEN_CELLS = 0.08
"""The difference of the squared distances to two cells that makes one of them e times as likely."""
STACK_IN_A_GLIMPSE = 0.1
"""By how much the scene model overrates a stack's summit."""
AT_HOME, SHOWS_ITS_COLOUR = 0.8, 0.7
"""Shares of a pawn: in a yard or lane, and in all, from which it tells a seat's colour."""
ROUND_A_FOOT, FOOT_CHANGED, FOOT_COVERED = 0.7, 0.1, 0.5
"""The side of a square round a pawn's foot, and shares of it."""
NOISE_SQUARE_ON = 10
"""Grey levels that are no change between two pictures of the whole board."""
UNDER_A_HAND = (2, 0.4)
"""In a photo: the side of a square round a cell, and the share of it that must look like a hand."""
DOUBTFUL_PAWN, PLAIN_PAWN, SURE_PAWN = 0.35, 0.6, 0.8
"""Shares of a pawn: from which it may be one, from which it counts, and from which it does so beside a hand."""
CENTRED = 0.2
NEAREST_HEAD, FARTHEST_HEAD, IN_LINE, ONE_PAWNS_COLOUR = 0.6, 0.85, 0.9, 10
"""A head's distance from its foot, the cosine between that way and up, and how far their colours differ."""

# Whose each detection is. Gains and costs are logarithms of odds.

PER_HEIGHT = 14
NEW = 2.0
"""For a detection where the board looks other than it did."""
STAYS, SAME_OWNER = 3.0, 4.0
"""For one whose pixels are as they were. Under glare one colour can replace another unseen."""
SAME_SPOT, RISEN_SUMMIT = 0.3, 0.2
"""A summit that has risen by more shows a change that is too slight for the pixels."""
EASILY_MISCOUNTED = 0.5
"""The share of its gain that counts for a detection in a yard or a huddle. It must not outbid a lone pawn in play."""
MISSING, MISSING_OUT_OF_SIGHT = (3.5, 1.0), (1.0, 0.3)
"""For one of a colour's pawns, and for each further one."""
ARRIVED, ARRIVED_TOGETHER = 1.2, 2.5
"""From beside the board: for the first pawn, in a match, and for each further one."""
OFF_COLOUR, OTHER_COLOUR, MISLEADING_COLOUR = 1.8, 2.0, 3.5
"""The last is the most that a colour costs if it may be that of glare, or of the pawn in front."""
HEADS_REACH = 1.6
"""How far from its foot a tall pawn covers the board."""
STACKED = 1.5
"""From above, one counter looks much like two."""
PER_TWIN, PLAIN_TWIN, TWIN_REACH = 0.6, 0.3, 0.4
"""A gain, a summit and a length."""

# Learning the table from the log

AS_LOGGED, NOT_PLAYED = 2.0, 3.0
"""Logarithms of odds: for a first count that is as the log has it, and against a pawn out of an idle seat's yard."""
BESIDE_A_PAWN, CLEAR_OF_PAWNS = 0.75, 2.5
"""From a pawn's foot: where the print shows again, and where even its head and shadow end."""
OTHER_LIGHT = 0.12
"""The logarithm of the change in any colour channel from which the pawns' colours are learned again."""
DESPITE_HANDS = 1.0
"""The most that a picture with a hand at work counts as clear of pawns, so that it only fills gaps."""

# Dice

GLIMPSED_DIE, SIGHTED_DIE = 0.1, 0.2
"""Summits that earn a close look: where the table has just changed, and in a photo."""
PRESENT_DIE, DOUBTFUL_DIE, LIKELY_DIE, PLAIN_DIE, UNMISTAKABLE_DIE = 0.35, 0.36, 0.55, 0.65, 0.8
"""Chances that a thing is a die. The first is the least in a film, and the second in a photo."""
PLAINER_DIE = 0.15
"""By how much one die's chance must be greater to rule another out."""
SURE_FACE, FACE_BEYOND_DOUBT = 0.85, 0.99
"""Chances of a value: one that is not `unsure`, and one that needs no second reading."""
TWO_FOR_FIVE = 0.12
"""A small 2 is much like a 5 in a mirror."""
PIP_WEIGHT, NUMERAL_REACH = (0.7, 2.9), (0.95, 1.65)
"""In the pixels of the die model's map."""
SAME_DIE, SAME_PIP = 0.7, 0.15
"""In sides of the die."""
SMALLEST_DIE, LARGEST_DIE = 0.35, 2
SMALLEST_CELL_FOR_DICE, LARGEST_CELL_FOR_DICE = 8, 56
"""Pixels to a cell, between which the scene model can see such dice."""
LIKE_ITS_TWINS = 0.6
"""The correlation with the same spot at other seats, from which a faint die is print."""
OTHER_DIES_SIZE = 2.6
"""The most by which the sides of two dice on one table differ, as a ratio."""
WORTH_MORE_LOOKS, ON_A_PIP, AROUND_PIPS = 0.1, 0.2, 0.1
"""The chance of a die at first glance; and heights in the map of pips, the second of which has no weight."""
UNMISTAKABLE_FACE = 0.99
"""The chance of its value with which a faint die is still reported."""

# Throws

DIE_UNMOVED, ONE_MORE_TURN = 0.4, 1.6
"""In sides of the die."""
STILL_ROLLING, TUMBLE = 0.45, 1.2
"""A die that tips over within the first was not thrown again. The second is the longest until it is read."""
IN_A_HAND = 2.0
"""A die that was gone for longer has been neither slid aside nor handed on."""
ON_A_PAWN = 0.7
PIPS_TURNED, COCKED = 0.35, 1.3
"""How far a pip has gone round, over its distance from the middle; and a face's length over its width."""
SLID_ASIDE = 3
"""In sides of the die. One that lies farther off was rather handed on."""
THROWN, SAME_FACE, IF_SLID, IF_HANDED_ON, IF_COCKED = 0.98, 0.02, 0.65, 0.3, 0.7
"""Chances: of a throw; of the same face, from which that is in doubt; what that takes off; and what a tilt leaves."""
ROUND_A_DIE, DIE_COVERED, DIE_STIRRED = 1.6, 0.1, 0.03
"""The side of a square and the share of it that may be covered; the share of a cell's area that must have changed."""

# Motion

LEAST_MOTION = 3
"""Of a thumbnail's pixels."""
SHIMMER, FLICKER, NOISE = 0.25, 0.05, 7
"""What is no change: a share of local contrast, a share of brightness, and grey levels."""
DARKEST_SHADOW, SHADOW_TINT = 50, 14
"""Per cent of the light, and of difference between the colour channels."""
AT_REST, SETTLED = 0.1, 0.22
"""Without motion. The second holds while something else moves, when a piece is often just being passed by."""
REACHING = 1.5
"""For which all of an arm is taken to move, though only its edges show it and it stops to grasp."""
LINGERING = 2.5
"""After which a spot is read although it never comes to rest."""
ROUND_MOTION, ROUND_NEWS, ROUND_A_PAWN = 0.6, 1.6, 2
"""Round what moves; round what has come to rest; and what a hand must cross to reach a pawn."""
BREAKS_IN_AN_ARM = 0.4
"""Of one that has nearly the table's colour."""
LARGEST_PIECE = 18
"""Cell areas. A die that lands beside its last spot makes one patch with it."""

# Hands

FINGERTIP, FIDGETING, SMALLEST_HAND = 0.4, 1.5, 2
"""Cell areas."""
WITHIN_REACH, ROUND_THE_BOARD = 5, 14
"""Beyond the board: where a hand is at work, and where a die is looked for."""
RESTING = 4.0
"""What looks like a hand and lies this long is a resting arm, or no hand at all."""
CELL_HIDDEN, CELL_HALF_HIDDEN, CELL_TOUCHED = (1.2, 0.3), (1.2, 0.1), (1.2, 0.02)
YARD_HIDDEN, YARD_TOUCHED, YARD_CUT_OFF = (3, 0.15), (4, 0.0), (2, 0.25)
"""The side of a square round a cell or a yard, and the share of it that must be masked."""

# A poor view

SMALLEST_CELL = 13
"""Pixels."""
TOO_DARK, BURNT_OUT = 55, 240
"""Grey levels: of the brightest twentieth of the board, and of glare."""
SHARP = 2.4
"""How much stronger the edges must be in fine detail than in coarse."""

# When to look

SECOND_LOOK, REPORT_EVERY, SEARCH_EVERY = 0.2, 0.5, 1.0
READ_EVERY, READ_FAINT_PAWNS_EVERY, WAIT_FOR_REST = 2.4, 1.2, 1.0
"""For changes too slight to show in a thumbnail, and by how much that is put off while something moves."""
GAP = 2.0
"""With no sight of the board."""
