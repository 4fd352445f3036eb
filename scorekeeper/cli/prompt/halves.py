"""A line that an early Enter has cut in two: the open line, and the first that waits."""

from scorekeeper.cli.prompt.open_lines import Held, advice_for, entry_in, is_accepted, with_offers
from scorekeeper.engine import events
from scorekeeper.engine.offers import offers
from scorekeeper.notation.dice import has_faces


def offer_the_whole_line(held: Held) -> None:
    """Make the two halves the first offer, once the second has been typed."""
    if held.open is None or len(held.waiting) != 1 or not (whole := _whole_line(held)):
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
    if held.open is None or not held.waiting:
        return None
    first, second, seen = held.open.text, held.waiting[0].text, held.open.line.seen
    if entry_in(first, seen.game) is not None:
        return None
    whole = first + second if has_faces(first) else f"{first} {second}"
    goes_on = not has_faces(first) or has_faces(second[0]) or len(second) == 1
    return whole if goes_on and is_accepted(whole, seen) else None
