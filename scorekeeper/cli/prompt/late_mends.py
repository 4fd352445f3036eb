"""Lines that a typist typed to put a refused one right, and that must not go to a later turn."""

from collections.abc import Sequence

from scorekeeper.cli.prompt.open_lines import (
    Held,
    HeldLine,
    MendedTurn,
    entry_in,
    query,
    seat_of_line,
)
from scorekeeper.cli.prompt.retyping import has_its_dice
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.boxes import CHOICE, face_of
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game, Player, Turn, would_pay
from scorekeeper.engine.log import Entry
from scorekeeper.engine.made_hands import is_made
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import ambiguous
from scorekeeper.notation.dice import count_faces
from scorekeeper.notation.refusals import Refusal

_MOST_LINES_OF_A_TURN = 6


def refusal_of_a_late_mend(
    entry: Entry | None, line: HeldLine, following: Sequence[HeldLine], game: Game
) -> Refusal | None:
    """Query a line that waited while a turn was mended, and that tells of that turn again."""
    if not line.behind or not isinstance(entry, ThrowOrChoice):
        return None
    has_other_dice = entry.throw and line.behind[0].dice not in (None, entry.throw.dice)
    if line.replaces_an_erased_line and not has_other_dice:
        return query(ambiguous("prompt_late_mend"), [entry], line.text, game)
    for seat, player in enumerate(game.players):
        for mended in line.behind:
            is_scored = mended.player == player.id and mended.place < len(player.turns)
            if (
                is_scored
                and _tells_again(entry, following, mended, player.turns[mended.place], game)
                and player_named(line.text, game) in (None, seat)
            ):
                return query(ambiguous("prompt_late_mend"), [entry], line.text, game)
    return None


def _tells_again(
    entry: ThrowOrChoice, following: Sequence[HeldLine], mended: MendedTurn, turn: Turn, game: Game
) -> bool:
    """Whether it is the turn's dice and box, or the first of them. Less will do for the latest."""
    is_latest = len(following) < 2
    if isinstance(entry, events.Scored) and not entry.throw:
        if entry.box is None and entry.points is None:
            was_its_box = turn.called and isinstance(mended.mend, events.Scored) and not mended.dice
            return was_its_box and _leaves_a_call_short(game.players[entry.seat], game.rules)
        if entry.box != turn.box:
            return False
        if entry.points is not None:
            return not following and not turn.has_dice and entry.points == turn.undoubled
        return _is_a_poor_early_end(game.players[entry.seat], turn, game.rules)
    if entry.throw is None or all(entry.throw.dice != it.dice for it in turn.throws):
        return False
    if is_latest and entry.throw.dice == mended.dice and not isinstance(entry, events.Scored):
        return True
    dice = entry.throw.dice
    for each in (entry, *(entry_in(it.text, game) for it in following[:_MOST_LINES_OF_A_TURN])):
        if isinstance(each, ThrowOrChoice) and each.throw:
            dice = each.throw.dice
        if isinstance(each, events.Scored):
            return dice == turn.dice and each.box in (None, turn.box)
    return False


def _is_a_poor_early_end(player: Player, earlier: Turn, rules: Rules) -> bool:
    """Whether the earlier turn's box ends this one with throws left, for few points and no more."""
    box = earlier.box
    pays = {each: paid for each, paid in would_pay(player, rules).items() if each != CHOICE}
    if box not in pays or player.call or len(player.throws) == THROWS_PER_TURN:
        return False
    is_worth_a_stop = pays[box] == max(pays.values()) and pays[box] > 2 * (face_of(box) or 0)
    return not is_worth_a_stop and pays[box] <= earlier.undoubled


def _leaves_a_call_short(player: Player, rules: Rules) -> bool:
    """Whether a caller has a throw left, and dice that nobody would stop at."""
    has_a_throw_left = 0 < len(player.throws) < THROWS_PER_TURN
    return has_a_throw_left and not is_made(player.throws[-1].dice, player, rules)


def offer_of_a_retyping(held: Held) -> Refusal | None:
    """The query of a drop, if the open line may have been typed again behind it."""
    if held.open is None or (found := _retyping(held.open.line, held.waiting)) is None:
        return None
    line, entry = found
    doubt = ambiguous("prompt_typed_again", text=line.text)
    return query(doubt, [entry], line.text, held.open.line.seen.game)


def take_out_the_retyping(mend: str, held: Held) -> None:
    """If the mend is that offer, its line no longer waits."""
    if held.open is None or held.open.refusal.reason.code != "prompt_typed_again":
        return
    found = _retyping(held.open.line, held.waiting)
    if found and found[1] == entry_in(mend, held.open.line.seen.game):
        held.waiting.remove(found[0])


def _retyping(opened: HeldLine, waiting: list[HeldLine]) -> tuple[HeldLine, ThrowOrChoice] | None:
    """A line that was typed over the erased one, or has its dice again, and the mend it makes."""
    game = opened.seen.game
    is_a_throw = count_faces(opened.text) > 1 and entry_in(opened.text, game) is None
    for line in waiting:
        entry = entry_in(line.text, game)
        is_alike = is_a_throw and count_faces(line.text) >= HAND_SIZE
        if isinstance(entry, events.FixedThrow | events.Fixed) and entry.throw and is_alike:
            if entry.seat == seat_of_line(opened.text, game):
                return line, events.Threw(entry.seat, entry.throw)
        elif isinstance(entry, ThrowOrChoice) and is_legal(game, entry):
            is_alike = is_alike and has_its_dice(opened.text, line.text, game)
            if is_alike or line.replaces_an_erased_line:
                return line, entry
    return None
