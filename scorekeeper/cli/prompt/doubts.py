"""Lines that a script may mean as they stand, but that from a typist are probably slips."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from scorekeeper.cli.prompt.missing_box import may_begin_a_turn, with_missing_boxes
from scorekeeper.cli.prompt.open_lines import (
    HeldLine,
    advice_for,
    is_a_box_alone,
    query,
    with_offers,
)
from scorekeeper.cli.prompt.remarks import refusal_of_a_needless_zero, refusal_of_talk
from scorekeeper.cli.prompt.replays import dice_after_the_box
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.boxes import CHOICE, UPPER_BOXES, face_of
from scorekeeper.engine.dice import HAND_SIZE, Dice, Throw
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game, Player, pays_for, would_pay
from scorekeeper.engine.log import Entry, Log
from scorekeeper.engine.made_hands import (
    are_sets_often_given_up,
    has_four_alike,
    loses_the_set,
    made_hands_given_up,
)
from scorekeeper.engine.order import still_to_score, waiting
from scorekeeper.engine.remedies import Remedy
from scorekeeper.engine.throws import with_keep
from scorekeeper.errors import ambiguous
from scorekeeper.notation.lines import names_nobody
from scorekeeper.notation.refusals import Refusal
from scorekeeper.reasons import Reason
from scorekeeper.table.authors import seats_concerned

_MOST_STEPS_BEHIND = 4
"""How many of the phones' entries the typist may lag behind."""


def refusal_of_a_doubt(
    entry: Entry | None,
    line: str,
    log: Log,
    on_phones: frozenset[str],
    dropped: tuple[HeldLine, ...],
) -> Refusal | None:
    """Refuse a line that may be another player's, or dice that do not follow from the turn."""
    game = log.game
    if isinstance(entry, events.TurnEvent) and line.endswith("?"):
        return query(ambiguous("prompt_only_a_question"), [entry], line, game)
    may_be_a_phones = events.TurnEvent | events.TieBreak
    if isinstance(entry, may_be_a_phones) and (doubt := _of_a_phone(entry, line, log, on_phones)):
        return doubt
    if not isinstance(entry, ThrowOrChoice):
        return None
    doubt = refusal_of_talk(entry, line, game) or _whose(entry, line, log, on_phones)
    if doubt or entry.throw is None:
        doubt = doubt or refusal_of_a_needless_zero(entry, line, game)
        doubt = doubt or _before_the_new_dice(entry, line, game, bool(dropped))
        return doubt or _late_box(entry, line, game) or _two_turns_in_one(entry, line, log)
    doubt = _after_the_box(entry, entry.throw, line, game)
    doubt = doubt or _against_the_keep(entry, entry.throw, line, game)
    was_a_box_dropped = any(each.may_be_a_box and not each.is_a_call for each in dropped)
    may_be_over = was_a_box_dropped or _may_be_of_the_next_round(entry.seat, line, log, on_phones)
    doubt = doubt or _left_behind(entry, entry.throw, line, log, may_be_over)
    return with_missing_boxes(doubt, line, log) if doubt else _two_turns_in_one(entry, line, log)


def _of_a_phone(
    entry: events.TurnEvent | events.TieBreak, line: str, log: Log, on_phones: frozenset[str]
) -> Refusal | None:
    """Query a line with no name that is for a player on a phone, or has a phone's latest dice."""
    game = log.game
    if not on_phones or not names_nobody(line, game):
        return None
    player = game.players[seats_concerned(entry, game)[0]]
    is_anyone_typed = any(game.players[seat].id not in on_phones for seat in game.seated)
    if player.id in on_phones and is_anyone_typed and not is_a_box_alone(entry):
        return query(ambiguous("prompt_on_a_phone", player=player.name), [entry], line, game)
    dice = _dice_in(entry)
    for event, before, _, origin in reversed(log.steps[-_MOST_STEPS_BEHIND:]):
        if origin.author != "phone":
            break
        thrower = before.players[seats_concerned(event, before)[0]]
        if dice and _dice_in(event) == dice and thrower.id != player.id:
            return query(
                ambiguous("prompt_a_phones_dice", player=thrower.name), [entry], line, game
            )
    return None


def _dice_in(entry: Entry) -> tuple[int, ...]:
    if isinstance(entry, events.TieBreak):
        return tuple(die for _, die in entry.dice)
    throw = entry.throw if isinstance(entry, ThrowOrChoice | events.Placed) else None
    return throw.dice if throw else ()


def _before_the_new_dice(
    entry: ThrowOrChoice, line: str, game: Game, were_they_dropped: bool
) -> Refusal | None:
    """Query a box that would score the old dice, while a keep is waiting for the new ones."""
    player = game.players[entry.seat]
    if not isinstance(entry, events.Scored) or entry.points is not None:
        return None
    if player.kept is None or were_they_dropped or player.out_of_time:
        return None
    doubt = ambiguous("prompt_new_dice_missing", player=player.name)
    return query(doubt, [replace(entry, throw=Throw(player.throws[-1].dice))], line, game)


def _late_box(entry: ThrowOrChoice, line: str, game: Game) -> Refusal | None:
    """Query a box alone that suits dice which were thrown away, and not those that came after."""
    player, rules = game.players[entry.seat], game.rules
    if not isinstance(entry, events.Scored) or entry.points is not None:
        return None
    box = entry.box or player.call
    if box is None or box == CHOICE:
        return None
    for throw, following in reversed(list(pairwise(player.throws))):
        hand = throw.dice
        paid = pays_for(player, hand, rules).get(box, 0)
        face = face_of(box)
        if face:
            is_lost = hand.count(face) > 2 and loses_the_set(hand, following.dice)
        else:
            is_lost = hand in made_hands_given_up([throw, following], player, rules)
        is_better = paid > would_pay(player, rules).get(box, 0)
        if is_lost and is_better and following.kept is None and not are_sets_often_given_up(game):
            ended = replace(entry, throw=Throw(hand), box=box)
            late = advice_for([Remedy(Reason("if_box_left_out", points=paid), ended)], game)
            doubt = ambiguous("prompt_late_box", player=player.name, dice=hand, box=box)
            refusal = query(doubt, [entry], line, game)
            return with_offers(refusal, late, are_first=True) if refusal else None
    return None


def _two_turns_in_one(entry: ThrowOrChoice, line: str, log: Log) -> Refusal | None:
    """Query the box of a turn that threw away four alike, at a table where that is unusual."""
    game, player = log.game, log.game.players[entry.seat]
    if not isinstance(entry, events.Scored) or entry.points is not None:
        return None
    throws = [*player.throws, *([with_keep(player, entry.throw)] if entry.throw else [])]
    hands = list(filter(has_four_alike, made_hands_given_up(throws, player, game.rules)))
    if not hands or player_named(line, game) is not None or are_sets_often_given_up(game):
        return None
    doubt = ambiguous("prompt_two_turns", player=player.name, dice=hands[0])
    refusal = query(doubt, [entry], line, game)
    return with_missing_boxes(refusal, line, log) if refusal else None


def _whose(entry: ThrowOrChoice, line: str, log: Log, on_phones: frozenset[str]) -> Refusal | None:
    """Ask whose a line is, if it has no name and another player could as well have it."""
    game, player = log.game, log.game.players[entry.seat]
    if not (player.call or player.throws):
        return None
    others = [
        seat
        for seat in waiting(game)
        if seat != entry.seat and game.players[seat].id not in on_phones
    ]
    if not _was_interrupted(player, log, on_phones):
        if not any(_is_as_likely(entry, game.players[seat], game) for seat in others):
            return None
        others = [seat for seat in others if bool(game.players[seat].throws) == bool(player.throws)]
    if not others or player_named(line, game) is not None:
        return None
    seats = [entry.seat, *others] if player.throws else sorted([entry.seat, *others])
    if player.throws and entry.throw and may_begin_a_turn(entry.throw, player):
        seats.sort(key=lambda seat: bool(game.players[seat].throws))
    seats = [seat for seat in seats if outcome_of(game, replace(entry, seat=seat))]
    if len(seats) < 2 or entry.seat not in seats:
        return None
    doubt = ambiguous("line_whose", players=game.names_of(seats))
    return query(doubt, [replace(entry, seat=seat) for seat in seats], line, game)


def _was_interrupted(player: Player, log: Log, on_phones: frozenset[str]) -> bool:
    """Whether the typist has turned to somebody else since that player's latest entry."""
    for step in reversed(log.steps):
        if isinstance(step.event, events.TurnEvent | events.FixedThrow | events.FixedCall):
            entered_for = step.before.players[step.event.seat].id
            if entered_for == player.id or entered_for not in on_phones:
                return entered_for != player.id
    return False


def _is_as_likely(entry: ThrowOrChoice, other: Player, game: Game) -> bool:
    """Whether both have only called so far, or a box alone pays nothing but for the other."""
    player = game.players[entry.seat]
    if is_a_box_alone(entry) and entry.box:
        own, others = (would_pay(each, game.rules).get(entry.box) for each in (player, other))
        return own == 0 and bool(others)
    return all(each.call and not each.throws for each in (player, other))


def _after_the_box(entry: ThrowOrChoice, throw: Throw, line: str, game: Game) -> Refusal | None:
    """In "fours 55123" an Enter may be missing, if the turn has other dice on record."""
    if not isinstance(entry, events.Scored) or not dice_after_the_box(line):
        return None
    player = game.players[entry.seat]
    if not player.throws or player.throws[-1].dice == throw.dice:
        return None
    if player.kept and throw.dice.includes(player.kept):
        return None
    return query(ambiguous("prompt_dice_after_the_box", player=player.name), [entry], line, game)


def _against_the_keep(entry: ThrowOrChoice, throw: Throw, line: str, game: Game) -> Refusal | None:
    """Query five dice that lack the kept ones, or the earlier keep that made three alike."""
    player = game.players[entry.seat]
    kept = player.kept
    earlier = player.last_throw.kept if player.last_throw else None
    if kept is None and earlier and len(earlier) > 1 and len(set(earlier)) == 1:
        kept = earlier if player.throws[-1].dice.count(earlier[0]) > 2 else None
    if not kept or throw.kept is not None or throw.dice.includes(kept):
        return None
    doubt = ambiguous("prompt_against_the_keep", player=player.name, kept=kept)
    return query(doubt, [_keeping_some_of(kept, entry, throw)], line, game)


def _left_behind(
    entry: ThrowOrChoice, throw: Throw, line: str, log: Log, may_be_over: bool
) -> Refusal | None:
    """Query dice that keep little of a throw, if there is a sign that it ended the turn."""
    game, player = log.game, log.game.players[entry.seat]
    if not player.throws or player.kept is not None or throw.kept is not None:
        return None
    dice = player.throws[-1].dice
    face, count = Counter(dice).most_common(1)[0]
    gives_up_a_set = loses_the_set(dice, throw.dice)
    pays = would_pay(player, game.rules)
    is_a_yacht = count == HAND_SIZE and any(pays.values())
    is_a_good_call = count > 3 and player.call == UPPER_BOXES[face - 1]
    is_worth_keeping = gives_up_a_set and UPPER_BOXES[face - 1] in player.open_boxes
    if (
        (gives_up_a_set and (is_a_yacht or is_a_good_call))
        or (is_worth_keeping and _have_all_the_others_scored(entry.seat, log))
        or (may_be_over and may_begin_a_turn(throw, player))
    ):
        doubt = ambiguous("prompt_left_behind", player=player.name, dice=dice)
        return query(doubt, [_keeping_some_of(Dice([face] * count), entry, throw)], line, game)
    return None


def _may_be_of_the_next_round(seat: int, line: str, log: Log, on_phones: frozenset[str]) -> bool:
    """Whether a line with no name goes to an interrupted turn only because no other is left."""
    game = log.game
    is_left = still_to_score(game) == [seat] and _was_interrupted(
        game.players[seat], log, on_phones
    )
    return is_left and player_named(line, game) is None


def _have_all_the_others_scored(seat: int, log: Log) -> bool:
    """Whether a whole round has gone by since that player's latest entry."""
    others, scorers = set(log.game.seated) - {seat}, set[int]()
    for step in reversed(log.steps):
        if isinstance(step.event, events.TurnEvent) and step.event.seat == seat:
            break
        scorers.update(step.scorers)
    return bool(others) and others <= scorers


def _keeping_some_of(kept: Dice, entry: ThrowOrChoice, throw: Throw) -> ThrowOrChoice:
    still_kept = Dice((Counter(kept) & Counter(throw.dice)).elements())
    return replace(entry, throw=Throw(throw.dice, still_kept))
