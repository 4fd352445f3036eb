"""The grammar: every shape that an entry's line can have, with the function that reads it.

A shape is a verb and a pattern of the other tokens. A verb in a turn may stand anywhere, and any
other before or after the player. Remarks, such as a star or "bonus", may stand anywhere too.
"""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.engine.offers import Reading
from scorekeeper.notation import fix_lines as mends
from scorekeeper.notation import keep_lines as keeps
from scorekeeper.notation import table_lines as table
from scorekeeper.notation import turn_lines as turns
from scorekeeper.notation.tokens import Said

GROUPS = {
    "dice": "(figures|face|count)+",  # 44426, 4 4 4 2 6, 444+25, three fours and a two; or points
    "some": "(figures|face|run|all? count|all? faces)+",  # 33, the threes, 2 to 5, both sixes
    "kept": "(some|none|all|all but some)",
    "change": "to dice|to box dice?|(to|to_player) who dice?",  # to 12, to choice, to Bob
    "die": "(figures|face)",
}
NAMES = frozenset({"and", "cheer"})
FILLER = NAMES | {"filler", "pointer", "article", "made", "thrown", "again", "more"}
TURN = FILLER | {"link", "points", "called", "bonus", "no_bonus", "as_written"}
MEND = TURN | {"not_called", "from", "dice_flag", "points_flag"}


class Shape(NamedTuple):
    verbs: str
    """Those that it takes, with a | between them. "-" stands for no verb."""
    pattern: str
    remarks: frozenset[str]
    read: Callable[[Said], list[Reading]]
    """It gives no readings to pass the line on to the shapes below, and raises to refuse it."""


SHAPES = (
    Shape("-|tiebreak", "die|(who die)+", FILLER, table.tie_break),  # Ann 5 Bob 3
    Shape("-|call", "who? box", TURN, turns.call),  # call 6s; 6s*
    Shape("-", "who? dice? keep kept rest?", FILLER, keeps.keep),  # 33126 keep 33
    Shape("-", "who? keep kept (throw|got) dice box?", TURN, keeps.keep_and_throw),
    Shape("-", "who? throw the some|who? dice throw some", FILLER, keeps.throw_again),
    Shape("-|score", "who? count figures?", TURN, turns.count),  # three fives; 3x5 for 15
    Shape("-", "who? dice", FILLER, turns.throw),  # 44426
    Shape("-|score|scratch", "who? dice? box dice?", TURN, turns.score),  # 44441 4s; fours 12
    Shape("-|score|scratch", "who? dice? straight dice?", TURN, turns.score_a_straight),
    Shape("-|score|scratch", "who? dice?", TURN, turns.score_the_call),  # done; 12 points
    Shape("-", "who? no box", FILLER, turns.missed),  # no yacht
    Shape("timeup", "(but who+)?", NAMES, table.time_up),  # timeup except Ann
    Shape("timeup", "who dice", NAMES, table.place),  # timeup Ann 44441
    Shape("end", "", NAMES, table.end),
    Shape("undo", "end", NAMES, table.play_on),
    Shape("undo", "who", NAMES, table.take_back),
    Shape("undo|redo", "figures?", NAMES, table.travel),  # undo 3
    Shape("fix", "who total? dice? (to dice)?", MEND, mends.total),  # fix Ann total 213
    Shape("fix", "who call box", MEND, mends.call),
    Shape("fix", "who keep kept", FILLER, mends.keep),
    Shape("fix", "who count (to dice)?", MEND, mends.turn),  # fix Ann four fours
    Shape("fix", "who dice? (to dice)?", MEND, mends.turn_in_progress),  # fix Ann 44442
    Shape("fix", "who dice? box dice? change*", MEND, mends.turn),
    Shape("sorry", "text", NAMES, mends.unnamed),  # sorry, 16
    Shape("join", "text", NAMES, table.join),
    Shape("leave", "who", NAMES, table.leave),
    Shape("rename", "who text", NAMES, table.rename),
    Shape("reseat", "who+", NAMES, table.reseat),
)
