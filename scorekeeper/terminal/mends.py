"""Turns and mends in words: what stood before, and what stands now."""

from scorekeeper.engine import events, jokers
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game, Player, Turn, total, yacht_bonus, yacht_bonus_for
from scorekeeper.engine.rules import Rules


def five_alike_marks(turn: Turn) -> list[str]:
    """For beside the name of the turn's box."""
    marks = ["joker"] if turn.is_joker else []
    if turn.yacht_bonus:
        marks.append(f"bonus of {turn.yacht_bonus}")
    return marks


def joker_note(player: Player, rules: Rules) -> str:
    hand, open_boxes = player.throws[-1].dice, player.open_boxes
    bonus_due = yacht_bonus_for(player, hand, rules)
    with_bonus = f", with a bonus of {bonus_due}" if bonus_due else ""
    if player.call or not jokers.is_joker(hand, open_boxes, rules):
        return f" Five alike{with_bonus}." if bonus_due else ""
    allowed = jokers.allowed_boxes(hand, open_boxes, rules)
    if len(allowed) == 1:
        return f" A joker: it must go in {allowed[0].name}{with_bonus}."
    where = "any open box" if len(allowed) == len(open_boxes) else "an open lower box"
    return f" A joker: it goes in {where}{with_bonus}."


def points_in_words(turn: Turn) -> str:
    notes = []
    if turn.called:
        notes.append("called, doubled" if turn.points else "called")
    notes += five_alike_marks(turn)
    words = f"{turn.points} in {turn.box.name}"
    return f"{words} ({'; '.join(notes)})" if notes else words


def turn_in_words(turn: Turn) -> str:
    return f"{points_in_words(turn)} with {spaced(turn.dice) if turn.dice else 'unknown dice'}"


def mend_in_words(mend: events.Mend, before: Game, after: Game) -> str:
    old, new = before.players[mend.seat], after.players[mend.seat]
    now_total = f" Total {total(new, after.rules)}."
    change = mend_change(mend, before, after)
    match mend:
        case events.TakenBack():
            was_score = len(new.turns) < len(old.turns)
            return f"Taken back for {new.name}: {change}.{now_total if was_score else ''}"
        case events.Fixed(owner=int(seat)):
            owner = after.players[seat]
            totals = f"{new.name} {total(new, after.rules)}"
            totals += f", {owner.name} {total(owner, after.rules)}"
            return f"Fixed for {new.name}: {change}. Totals: {totals}."
        case events.Fixed() | events.FixedBonus():
            return f"Fixed for {new.name}: {change}.{now_total}"
    return f"Fixed for {new.name}: {change}."


def mend_change(mend: events.Mend, before: Game, after: Game) -> str:
    old, new = before.players[mend.seat], after.players[mend.seat]
    match mend:
        case events.TakenBack():
            return _latest_entry(old)
        case events.FixedThrow():
            return f"the throw {spaced(old.throws[-1].dice)} is now {spaced(new.throws[-1].dice)}"
        case events.FixedBonus():
            name = after.rules.yacht_name
            return f"the {name} bonus of {yacht_bonus(old)} is now {yacht_bonus(new)}"
        case events.FixedCall():
            return _call_change(old, new)
        case events.Fixed(box=box, owner=int(seat)):
            owner_was, owner = before.players[seat], after.players[seat]
            given = owner.filled[mend.to or box]
            goes = f"{points_in_words(given)} goes to {owner.name}"
            for turn in new.turns:
                if turn.box == box or turn.box not in old.filled:
                    goes += f", in exchange for {points_in_words(turn)}"
            theirs = [*_other_changes(owner_was, owner, given.box), *_lost(owner_was, owner, after)]
            own = [*_other_changes(old, new, box), *_lost(old, new, after)]
            return "; ".join([goes, *own, *(f"{owner.name}'s {each}" for each in theirs)])
        case events.Fixed():
            changes = [*_changes(old.turns, new.turns), *_lost(old, new, after)]
            return "; ".join(changes) or "the card already said so"


def _other_changes(old: Player, new: Player, but_for: Box) -> list[str]:
    """What has changed in the boxes that stayed on the card, as a Yacht bonus may."""
    boxes = [box for box in new.filled if box in old.filled and box != but_for]
    was, now = (tuple(player.filled[box] for box in boxes) for player in (old, new))
    return _changes(was, now)


def _lost(old: Player, new: Player, game: Game) -> list[str]:
    if old.copied_bonus == new.copied_bonus:
        return []
    return [f"{game.rules.yacht_name} bonus of {old.copied_bonus} is gone"]


def _changes(old: tuple[Turn, ...], new: tuple[Turn, ...]) -> list[str]:
    pairs = zip(map(turn_in_words, old), map(turn_in_words, new), strict=True)
    return [f"{was} is now {now}" for was, now in pairs if was != now]


def _latest_entry(player: Player) -> str:
    if player.kept is not None:
        return f"keeping {spaced(player.kept) or 'nothing'}"
    if player.throws:
        return f"the throw {spaced(player.throws[-1].dice)}"
    if player.out_of_time:
        return "time running out"
    if player.call:
        return f"the call of {player.call.name}"
    return turn_in_words(player.turns[-1])


def _call_change(old: Player, new: Player) -> str:
    if new.call is None:
        return "there is no call this turn"
    if old.call in (None, new.call):
        return f"{new.call.name} is called this turn"
    return f"the call of {old.call.name} is now {new.call.name}"
