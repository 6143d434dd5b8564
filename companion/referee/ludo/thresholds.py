"""Every number that the ludo referee judges by. A cost is a surprise: minus the logarithm of a chance."""

# What the camera sees on a cell, against what a hypothesis puts there. It overlooks a pawn sooner than it invents one.
EXTRA_PAWN, MISSING_PAWN = 7.0, 5.0
UNRECOGNISED_PAWN = 3.0  # something came to the cell, but it does not look like a pawn: one that fell over
HUDDLED_PAWN = 1.75  # a second pawn on a cell is easily hidden by the first
EXTRA_IN_YARD, MISSING_FROM_YARD = 3.0, 1.5  # there pawns crowd, or are set down beside the board
IN_CENTRE = 0.4  # the share of those costs that counts in a shared goal
UNTOUCHED = 3.0  # a pawn came or went and no pixel changed
HIDDEN = 0.5  # the same under a hand
GONE_AGAIN = 2.5  # a pawn was seen to come before the hand did
TRACE, PLAIN_PAWN = 0.25, 0.55  # of a pawn, too many or too few: less is surely none, and more is more than noise

# Priors of what may have happened.
UNSEEN_ROLL, ANOTHER_UNSEEN_ROLL = 2.5, 0.3  # a die that cannot be seen tends to stay so
UNWITNESSED = 1.1  # nothing shows that a pawn stopped between two moves, or that an unseen roll came before a seen one
TAKE_BACK = 1.5
REWRITE = 0.7  # rolls that were announced are ruled again
OTHER_TURN = 0.5  # where the turn was lost track of
SKIPPED_MOVE, WRONG_MOVE, MOVE_WITHOUT_ROLL, KNOCKED_PAWN = 4.5, 5.0, 5.2, 6.0
EAGER_THROW, EARLY_THROW = 0.3, 3.0  # the die fell just before the last player had moved, or long before
LIFTED_EARLY = 4.5  # a pawn had left its cell before the die fell
OUT_OF_TIME = 6.0  # the times of what was seen leave no room for it
SLIGHT = 1.0  # a doubt of the die, or of the times, that is not worth a question

# The die.
SURE = 0.85  # the chance of a value, and of a throw, that is announced and never overruled unasked
READ = 0.5  # a value with less is `inferred`
PERHAPS_THROWN = 0.6  # with less, a die was only slid aside
ANNULLED, GLIMPSED = 0.5, 0.2  # the chance of a throw that was called void, and of a blur just before the next
SLIP, LEAST_SLIP = 0.15, 1e-4  # a reading may be wrong in any way: by this share of its doubt, and by this at least
LEAST_IGNORED = 0.01  # the chance that even the plainest throw was none

# Margins by which one hypothesis must beat another.
NEWS = 1.5  # over one in which no pawn moved
NEWS_UNDER_HANDS = 6.0
OTHER_MOVE = 1.0
FOUL_OVER_LEGAL, LEGAL_OVER_FOUL = 1.5, 2.5

# Seconds.
THROW_TAKES = 1.0  # at the least, from picking the die up
TO_UNCOVER = 0.4  # from the board to the die, for an arm that is drawn back
OVERLAP = 1.5  # by which one player's throw may come before the last one's move is done
TAP_AHEAD = 3.0  # by which a player may be quicker than the camera
BEFORE_A_FOUL, BEFORE_A_QUESTION = 0.25, 0.9  # with no hand at work
DESPITE_HANDS = 2.2  # for which the pawns have stood, while hands are at work elsewhere
TO_LEARN_THE_TABLE = 0.4  # after the first look, for the camera to look again with the log as its guide
TO_PUT_RIGHT = 5.0  # for a pawn that is astray, or for the rest of a foul once part of it has been put back

# Who sits where, in the units by which the camera tells colours apart.
UNKNOWN_COLOUR = 30
PER_PAWN = 4  # a corner with pawns is likelier to be played than an empty one
TRUST_IN_SEATS = 20

# Bounds on the work for one look.
MOST_MOVES, MOST_FOULS = 3, 2
MOST_HYPOTHESES = 150
COST_TO_EXPLAIN = 0.3  # for each unit of misfit: about an unseen roll for a pawn that is astray
MOST_THROWS = 5  # that the log does not have
OPEN_ROLLS, OPEN_THROWS = 3, 18  # that it has, and that may be ruled again; the second after a doubtful throw
MOST_CHOICES = 3
SEARCH_MARGIN = LEGAL_OVER_FOUL
LONGEST_MOVE = 12  # steps; a pawn that is farther on was knocked or mislaid
