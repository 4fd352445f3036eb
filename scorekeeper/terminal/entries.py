"""Entries in words: who, which dice, which box, how many points, and what a mend changed."""

from scorekeeper.engine import events, jokers, tie_break
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Dice, spaced
from scorekeeper.engine.game import Game, Player, Turn, bonus, total, yacht_bonus, yacht_bonus_for
from scorekeeper.engine.log import Step
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import seat_of
from scorekeeper.phrases import counted, listed
from scorekeeper.terminal.widgets.names import clipped, some_of


def describe(step: Step, is_undone: bool = False) -> list[str]:
    """Say what a step did, in whole sentences. An undone one is without the totals that it made."""
    return [*_what_happened(step, with_totals=not is_undone), *set_aside_note(step)]


def set_aside_note(step: Step) -> list[str]:
    if tie_break.were_set_aside(step.before, step.after):
        return ["The tie-break dice are set aside."]
    return []


def placed_briefly(step: Step) -> str:
    """Whose dice the time limit put where; empty if nobody's."""
    placed = []
    for seat in step.scorers:
        player = step.after.players[seat]
        turn = player.turns[-1]
        placed.append(f"{clipped(player.name, 11)} {turn.points} in {turn.box.name}")
    return listed(placed) if placed else ""


def newly_late(before: Game, after: Game) -> list[str]:
    pairs = zip(before.players, after.players, strict=True)
    return [new.name for old, new in pairs if new.out_of_time and not old.out_of_time]


def late_note(before: Game, after: Game) -> list[str]:
    late = newly_late(before, after)
    return [f"No dice yet for {some_of(late)}: the next ones are placed at once."] if late else []


def spared_note(step: Step) -> list[str]:
    if not isinstance(step.event, events.TimeUp) or not step.event.spared:
        return []
    return [f"That leaves out {some_of(step.after.names_of(list(step.event.spared)))}."]


def throws_left(player: Player) -> str:
    left = THROWS_PER_TURN - len(player.throws)
    return f"{counted(left, 'throw')} left" if left else "no throws left"


def points_in_words(turn: Turn) -> str:
    notes = []
    if turn.called:
        notes.append("called, doubled" if turn.points else "called")
    notes += five_alike_marks(turn)
    words = f"{turn.points} in {turn.box.name}"
    return f"{words} ({'; '.join(notes)})" if notes else words


def five_alike_marks(turn: Turn) -> list[str]:
    """The words that go beside a box's name for a joker and for a Yacht bonus."""
    marks = ["joker"] if turn.is_joker else []
    if turn.yacht_bonus:
        marks.append(f"bonus of {turn.yacht_bonus}")
    return marks


def mend_change(mend: events.Mend, before: Game, after: Game) -> str:
    """Say what stood before a mend and what stands now, as part of a sentence."""
    old, new = before.players[mend.seat], after.players[mend.seat]
    match mend:
        case events.TakenBack():
            return _latest_entry(old)
        case events.FixedThrow():
            return f"the throw {spaced(old.throws[-1].dice)} is now {spaced(new.throws[-1].dice)}"
        case events.FixedBonus():
            name = after.rules.yacht_name
            return f"the {name} bonus of {yacht_bonus(old)} is now {yacht_bonus(new)}"
        case events.FixedTotal():
            return f"the total of {old.stated_total} is now {new.stated_total}"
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


def _what_happened(step: Step, with_totals: bool) -> list[str]:
    event, before, after, _ = step
    if isinstance(event, events.Mend):
        return [_mend(event, step, with_totals)]
    match event:
        case events.Called(seat, box):
            return [f"{after.players[seat].name} calls {box.name} for double points!"]
        case events.Kept(seat, throw=throw):
            return [_keep(after.players[seat], with_throw=throw is not None)]
        case events.Threw(seat) | events.Scored(seat) | events.Placed(seat):
            player = after.players[seat]
            if player.throws:
                return [_throw(player) + _joker_note(player, after.rules)]
            return [_score(seat, step, with_totals, is_late=player.turns[-1].timed_out)]
        case events.TieBreak(dice):
            thrown = (f"{after.players[seat].name} throws {die}" for seat, die in dice)
            return [f"Tie-break: {listed(thrown)}."]
        case events.TimeUp():
            placed = (_score(seat, step, with_totals) for seat in step.scorers)
            return ["Time is up!", *placed, *late_note(before, after), *spared_note(step)]
        case events.Ended():
            return [f"The game ends after round {after.ended_after} of {after.rules.rounds}."]
        case events.PlayedOn():
            return ["The early end is taken back, and the game goes on."]
        case events.Joined(name):
            return [_join(name, before, after)]
        case events.Left(seat):
            return [f"{after.players[seat].name} leaves the table; their card is kept."]
        case events.Renamed(seat, name):
            return [f"{before.players[seat].name} is now {name}."]
        case events.Reseated():
            return [f"The order of play is now {listed(after.names_of(after.seated))}."]


def _keep(player: Player, with_throw: bool) -> str:
    kept = player.kept or Dice()
    throws = f"throws {spaced(player.throws[-1].dice)} and " if with_throw else ""
    again = HAND_SIZE - len(kept)
    return f"{player.name} {throws}keeps {spaced(kept) or 'nothing'}: {again} to throw again."


def _throw(player: Player) -> str:
    throw = player.throws[-1]
    kept = f"kept {spaced(throw.kept)} and has" if throw.kept else "throws"
    return f"{player.name} {kept} {spaced(throw.dice)}: {throws_left(player)}."


def _joker_note(player: Player, rules: Rules) -> str:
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


def _score(seat: int, step: Step, with_totals: bool, is_late: bool = False) -> str:
    was, player, rules = step.before.players[seat], step.after.players[seat], step.after.rules
    lead = "Time was up, so the box is not chosen: " if is_late else ""
    earned = bonus(player, rules) - bonus(was, rules)
    which = "upper bonus" if player.turns[-1].yacht_bonus else "bonus"
    with_bonus = f", and the {which} of {earned}" if earned else ""
    sentence = f"{lead}{player.name} scores {_turn_in_words(player.turns[-1])}{with_bonus}."
    return f"{sentence} Total {total(player, rules)}." if with_totals else sentence


def _turn_in_words(turn: Turn) -> str:
    return f"{points_in_words(turn)} with {spaced(turn.dice) if turn.dice else 'unknown dice'}"


def _join(name: str, before: Game, after: Game) -> str:
    seat = seat_of(after, name)
    assert seat is not None
    player = after.players[seat]
    behind = min(len(before.players[other].turns) for other in before.seated) - len(player.turns)
    catch_up = f", with {counted(behind, 'turn')} to catch up" if behind > 0 else ""
    if player.lost_tie_break:
        return f"{player.name} is back at the table, but out of the tie-break."
    how = "is back at" if seat < len(before.players) else "joins"
    return f"{player.name} {how} the table{catch_up}."


def _mend(mend: events.Mend, step: Step, with_totals: bool) -> str:
    _, before, after, origin = step
    old, new = before.players[mend.seat], after.players[mend.seat]
    how = "Taken back" if isinstance(mend, events.TakenBack) else "Fixed"
    whose = f"on {new.name}'s phone" if origin.author == "phone" else f"for {new.name}"
    sentence = f"{how} {whose}: {mend_change(mend, before, after)}."
    if not with_totals:
        return sentence
    if isinstance(mend, events.Fixed) and mend.owner is not None:
        totals = (f"{it.name} {total(it, after.rules)}" for it in (new, after.players[mend.owner]))
        return f"{sentence} Totals: {', '.join(totals)}."
    if isinstance(mend, events.Fixed | events.FixedBonus) or len(new.turns) < len(old.turns):
        return f"{sentence} Total {total(new, after.rules)}."
    return sentence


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
    pairs = zip(map(_turn_in_words, old), map(_turn_in_words, new), strict=True)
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
    return _turn_in_words(player.turns[-1])


def _call_change(old: Player, new: Player) -> str:
    if new.call is None:
        return "there is no call this turn"
    if old.call in (None, new.call):
        return f"{new.call.name} is called this turn"
    return f"the call of {old.call.name} is now {new.call.name}"
