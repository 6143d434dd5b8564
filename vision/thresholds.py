"""The numbers by which a picture of a board is judged. Lengths are in cell widths, and colours in CIELAB units."""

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

# Reading the print

FAINT_TINT = 6
"""Seats whose inks differ less prove nothing."""
PLAINLY_MIRRORED, PLAINLY_COLOURED = 0.5, 0.4
"""By how much the other way round, or another start, must fit better. A perfect fit of start or yard gives 1."""
WELL_MATCHED = 0.55
"""How well the other way round must fit in itself. On mere artwork it often fits better, by chance."""

# Pawns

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
SAME_SPOT = 0.3

# Learning the table from the log

AS_LOGGED, NOT_PLAYED = 2.0, 3.0
"""Logarithms of odds: for a first count that is as the log has it, and against a pawn out of an idle seat's yard."""
BESIDE_A_PAWN, CLEAR_OF_PAWNS = 0.75, 2.5
"""From a pawn's foot: where the print shows again, and where even its head and shadow end."""
DESPITE_HANDS = 1.0
"""The most that a picture with a hand at work counts as clear of pawns, so that it only fills gaps."""

# Dice in a photo of a board

SMALLEST_DIE, LARGEST_DIE = 0.35, 2
SMALLEST_CELL_FOR_DICE, LARGEST_CELL_FOR_DICE = 8, 56
"""Pixels to a cell, between which the scene model can see such dice."""
UNMISTAKABLE_FACE = 0.99
"""The chance of its value with which a faint die is still reported."""
