"""Words that would end a turn as they stand, but that may be only talk."""

import re
from dataclasses import replace

from scorekeeper.cli.prompt.open_lines import query
from scorekeeper.cli.prompt.slips import has_a_typo
from scorekeeper.engine import events
from scorekeeper.engine.boxes import face_of
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game, would_pay
from scorekeeper.engine.scoring import points
from scorekeeper.errors import ambiguous, malformed
from scorekeeper.notation.dice import has_faces
from scorekeeper.notation.names import seats_fitting
from scorekeeper.notation.refusals import Refusal
from scorekeeper.notation.words import FILLERS, SYNONYMS, plain

_NEARLY_A_BOX = re.compile(
    """(?x) [yh]?ours | theres | ages | acts | [fr]aces | bones | along | song | lone | sigh
    | shoo?t | shout | sp?ort | shirt | shore | shall | smell | [sbfg]low | f[aei]ll | [bdhp]ull
    | fully | fuel | horse | mouse | [fh]air | pai[dn]"""
)


def refusal_of_talk(entry: ThrowOrChoice, line: str, game: Game) -> Refusal | None:
    """Ask before a turn ends by an initial, or words such as "yours" or "no sixes"."""
    if not isinstance(entry, events.Scored) or entry.throw:
        return None
    if _may_be_a_remark(entry, line, game):
        zero = refusal_of_a_needless_zero(entry, line, game)
        return zero or query(ambiguous("prompt_only_a_remark"), [entry], line, game)
    if len(line) == 1 and line.isalpha() and seats_fitting(line.casefold(), tuple(game.names)):
        return query(ambiguous("prompt_only_an_initial"), [entry], line, game)
    words = [word for word in map(plain, line.split()) if _NEARLY_A_BOX.fullmatch(word)]
    if not words or not has_a_typo(line, game):
        return None
    return query(malformed("line_unknown_word", text=words[0]), [entry], line, game)


def _may_be_a_remark(entry: events.Scored, line: str, game: Game) -> bool:
    """Whether a throw is left, and the words may tell of an aim or a wish: "yacht please"."""
    player = game.players[entry.seat]
    words = set(map(plain, line.split())) - set(map(plain, player.name.split()))
    if not 0 < len(player.throws) < THROWS_PER_TURN:
        return False
    if "no" in words:
        return True
    if "!" in line and entry.points is not None:  # the dice do not show it
        return True
    if entry.box is None or words & {"score", *SYNONYMS}:
        return False
    if entry.points is not None:  # "two sixes" may be what the player has, or still needs
        thrown = points(player.throws[-1].dice, entry.box, game.rules)
        two_dice = 2 * (face_of(entry.box) or 0)
        return not has_faces(line) and 0 < entry.points <= max(thrown, two_dice)
    has_filler = any(word in FILLERS for word in words if len(word) > 1)  # not an initial, or "a"
    return "for" in words or (has_filler and not would_pay(player, game.rules).get(entry.box))


def refusal_of_a_needless_zero(entry: ThrowOrChoice, line: str, game: Game) -> Refusal | None:
    """Query a zero where the last throw pays: "yacht 0" may lack a 5, and "no sixes" a comma."""
    player = game.players[entry.seat]
    if not isinstance(entry, events.Scored) or entry.points != 0 or player.kept is not None:
        return None
    box = entry.box or player.call
    if box is None or not would_pay(player, game.rules).get(box):
        return None
    doubt = ambiguous("prompt_needless_zero", player=player.name, box=box)
    return query(doubt, [replace(entry, points=None), entry], line, game)
