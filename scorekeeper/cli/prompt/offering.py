"""The live prompt's own offers: other players whose line it may be, and the order of them all."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from scorekeeper.cli.prompt.halves import whole_line_meant_by
from scorekeeper.cli.prompt.open_lines import Held, OpenLine, advice_for, entry_in, with_offers
from scorekeeper.cli.prompt.replays import (
    ENDS_THE_TURN,
    OUT_OF_TURN,
    Replay,
    ending_the_turn,
    moving_the_throws,
    throws_since_the_call,
)
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.dice import Dice, Throw
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.offers import likeliest_keep, offers, with_a_keep
from scorekeeper.engine.order import still_to_score, who_is_up
from scorekeeper.engine.scoring import points
from scorekeeper.errors import YachtError
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.refusals import Advice, Refusal
from scorekeeper.notation.words import plain
from scorekeeper.reasons import Reason

_OF_A_WRONG_NAME = (*OUT_OF_TURN, "no_dice_for_box", "no_dice_or_box")
_OF_THE_LAST_TURN = ("if_corrects_turn", "if_turn_was_called")
_MOST_LINES_TRIED = 8


def with_other_players(refusal: Refusal, line: str, log: Log) -> Refusal:
    """Also offer the line to another player, if its name may be wrong or missing."""
    game, entry = log.game, entry_in(line, log.game)
    if not isinstance(entry, ThrowOrChoice | events.Called):
        return refusal
    if refusal.reason.code in _OF_A_WRONG_NAME:
        offered = advice_for(offers([replace(entry, seat=who_is_up(game))], game), game, line)
        corrections = [it for it in refusal.advice if it.condition.code in _OF_THE_LAST_TURN]
        return with_offers(refusal, (*corrections, *offered), are_first=True)
    if isinstance(entry, events.Scored) and player_named(line, game) is None:
        if not entry.throw and not game.players[entry.seat].throws:
            throwers = [replace(entry, seat=it) for it in game.seated if game.players[it].throws]
            return with_offers(refusal, advice_for(offers(throwers, game), game), are_first=True)
        return _with_one_who_has_not_thrown(refusal, entry, line, log)
    return refusal


def as_a_corrected_call(refusal: Refusal, line: str) -> Refusal:
    """After a call, "no sixes" may correct it. The fix then takes the place of that zero."""
    if refusal.reason.code != "not_the_called_box" or "no" not in map(plain, line.split()):
        return refusal
    advice = [
        offer._replace(is_instead=True) if isinstance(offer.entry, events.FixedCall) else offer
        for offer in refusal.advice
    ]
    return refusal._replace(advice=tuple(advice))


def _with_one_who_has_not_thrown(
    refusal: Refusal, entry: events.Scored, line: str, log: Log
) -> Refusal:
    """A box that is not the called one may end another player's turn, typed after the call."""
    game, caller = log.game, log.game.players[entry.seat]
    throw = entry.throw or caller.last_throw
    if not throw or not caller.call or not entry.box or entry.box == caller.call:
        return refusal
    others = [seat for seat in still_to_score(game) if not game.players[seat].throws]
    turns = [replace(entry, seat=seat, throw=Throw(throw.dice)) for seat in others]
    remedy = next(offers(turns, game), None)
    if remedy is None or not isinstance(theirs := remedy.entry, events.Scored):
        return refusal
    if not entry.throw:
        if throws_since_the_call(entry.seat, log) is None:
            return refusal
        remedy = remedy._replace(condition=Reason("if_their_dice", player=game.names[theirs.seat]))
    pays, pays_as_called = (points(throw.dice, box, game.rules) for box in (entry.box, caller.call))
    is_likely = theirs.seat < entry.seat and pays > pays_as_called
    return with_offers(refusal, advice_for([remedy], game, line), are_first=is_likely)


def rank_offers(held: Held) -> None:
    """Put first the offers that let in the most waiting lines, and fit a keep to a waiting box."""
    if held.open is None or not held.waiting:
        return
    opened = held.open
    following = [line.text for line in held.waiting[:_MOST_LINES_TRIED] if not line.period]
    advice = [
        _fitted(offer, following, opened.line.seen.game)
        for offer in opened.refusal.advice
        # The lines that wait would go in before the entry that was taken back is typed again.
        if not (offer.is_instead and isinstance(offer.entry, events.TakenBack))
    ]

    def lines_left_out(offer: Advice) -> int:
        has_both_halves = whole_line_meant_by(offer.line, held) is not None
        return _lines_left_out(offer, opened, following[1:] if has_both_halves else following)

    if len(advice) > 1:
        advice.sort(key=lines_left_out)
    held.open = opened._replace(refusal=opened.refusal._replace(advice=tuple(advice)))


def _fitted(offer: Advice, following: list[str], game: Game) -> Advice:
    """The offer of a missing keep, with the keep that is likeliest for the box that comes next."""
    threw, scored = offer.entry, entry_in(following[0], game) if following else None
    if offer.condition.code != "means_kept" or not isinstance(threw, events.Threw):
        return offer
    if not isinstance(scored, events.Scored) or scored.throw or scored.seat != threw.seat:
        return offer
    if game.players[threw.seat].kept or not scored.box:
        return offer
    new = Dice((Counter(threw.throw.dice) - Counter(threw.throw.kept)).elements())
    kept = likeliest_keep(new, game.players[threw.seat], scored.box, game.rules)
    remedy = with_a_keep(new, kept, threw.seat, game, None)
    if remedy.entry == threw:
        return offer
    return next(iter(advice_for([remedy], game)), offer)


def _lines_left_out(offer: Advice, opened: OpenLine, following: list[str]) -> int:
    """How many lines would still be unsaved after the offer."""
    replay = moving_the_throws(offer.entry, opened)
    if offer.condition.code in ENDS_THE_TURN:
        replay = ending_the_turn(offer.entry, opened)
    if replay is None:
        replay = Replay(0, [offer.line] if offer.is_instead else [offer.line, opened.text])
    trial, lines = opened.line.seen.copy(), [*replay.lines, *following]
    with suppress(YachtError):
        if replay.steps_undone:
            trial.enter(Travel("undo", replay.steps_undone))
        while lines:
            trial.enter(read_line(lines[0], trial.game))
            del lines[0]
    return len(lines)
