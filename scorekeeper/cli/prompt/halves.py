"""A line that an early Enter has cut in two, and two lines that a missed Enter has joined."""

import re
from dataclasses import replace

from scorekeeper.cli.prompt.open_lines import (
    Held,
    HeldLine,
    advice_for,
    entry_in,
    is_accepted,
    with_offers,
)
from scorekeeper.cli.prompt.replays import dice_after_the_box
from scorekeeper.engine import events
from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.engine.offers import offers
from scorekeeper.engine.remedies import Remedy
from scorekeeper.notation.dice import has_faces
from scorekeeper.notation.figures import after_keeping
from scorekeeper.notation.refusals import Refusal
from scorekeeper.notation.writing import write_short_line
from scorekeeper.reasons import Reason

_MOST_CUTS_TRIED = 6


def offer_the_whole_line(held: Held) -> None:
    """Make the two halves the first offer, once the second has been typed."""
    if held.open is None or not (whole := _whole_line(held)):
        return
    game, refusal = held.open.line.seen.game, held.open.refusal
    if entry := entry_in(whole, game):
        advice = advice_for(offers([entry], game), game, whole)
        held.open = held.open._replace(refusal=with_offers(refusal, advice, are_first=True))


def whole_line_meant_by(mend: str, held: Held) -> str | None:
    """What to enter for both halves, if the mend takes in the second or just its dice."""
    if held.open is None or not (whole := _whole_line(held)):
        return None
    entry, joined = (entry_in(line, held.open.line.seen.game) for line in (mend, whole))
    if entry == joined:
        return mend
    if not isinstance(entry, events.Threw | events.Scored) or entry.throw is None:
        return None
    if (entry.seat, entry.throw) != (getattr(joined, "seat", None), getattr(joined, "throw", None)):
        return None
    return whole if isinstance(entry, events.Threw) else mend


def _whole_line(held: Held) -> str | None:
    """The open line and the next as one. A box may also come before the new dice of a keep."""
    if held.open is None or not held.waiting:
        return None
    first, second, seen = held.open.text, held.waiting[0].text, held.open.line.seen
    if isinstance(entry := entry_in(first, seen.game), events.Scored) and not entry.throw:
        late_dice = after_keeping(seen.game.players[entry.seat].kept, second)
        if late_dice is None or entry.points is not None:
            return None
        whole = write_short_line(replace(entry, throw=late_dice), seen.game)
        return whole if is_accepted(whole, seen) else None
    if entry is not None:
        return None
    whole = first + second if has_faces(first[-1]) else f"{first} {second}"
    joined = entry_in(whole, seen.game)
    is_in_mid_turn = isinstance(joined, events.Scored) and seen.game.players[joined.seat].throws
    if is_in_mid_turn and dice_after_the_box(whole):  # those dice begin the next turn
        return None
    goes_on = not has_faces(first) or has_faces(second[0]) or len(second) == 1
    return whole if goes_on and is_accepted(whole, seen) else None


def with_the_first_of_two(refusal: Refusal, line: HeldLine) -> Refusal:
    """If the line is two, offer the first. The second is entered after it."""
    if (parts := _two_lines(line)) is None:
        return refusal
    (entry, first, rest), game = parts, line.seen.game
    remedy = Remedy(Reason("if_two_lines", text=rest), entry, is_instead=True)
    return with_offers(refusal, advice_for([remedy], game, first), are_first=True)


def rest_after(mend: str, opened: HeldLine) -> str | None:
    """The second of two joined lines, if the mend is only the first."""
    parts = _two_lines(opened)
    return parts[2] if parts and parts[0] == entry_in(mend, opened.seen.game) else None


def _two_lines(line: HeldLine) -> tuple[events.Event, str, str] | None:
    """Cut the line beside five dice so that both parts go in. Give the first's entry, and both."""
    text, game = line.text, line.seen.game
    if entry_in(text, game) is not None:
        return None
    throws = re.finditer(r"(?<!\d)(?:\d{5}){1,2}(?!\d)", text)
    cuts = {at for dice in throws for at in range(dice.start(), dice.end() + 1, HAND_SIZE)}
    for at in sorted(cuts, reverse=True)[:_MOST_CUTS_TRIED]:
        first, rest, trial = text[:at].strip(), text[at:].strip(), line.seen.copy()
        entry = entry_in(first, game)
        if isinstance(entry, events.TurnEvent) and is_accepted(first, trial):
            trial.enter(entry)
            is_of_a_turn = isinstance(entry_in(rest, trial.game), events.TurnEvent)
            if is_of_a_turn and is_accepted(rest, trial):
                return entry, first, rest
    return None
