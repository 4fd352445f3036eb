"""The game as the page is told it. All that takes a rule to work out is worked out here."""

from contextlib import suppress

from scorekeeper.engine import events
from scorekeeper.engine.apply import apply
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.clock import Clock
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.game import (
    Game,
    bonus,
    upper_sum,
    would_pay,
    yacht_bonus,
    yacht_bonus_for,
)
from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.order import current_round, waiting
from scorekeeper.engine.scoring import best_paying, five_alike_paying, possible_points
from scorekeeper.engine.standings import Standing, standings, status, winners
from scorekeeper.engine.time_limit import time_up_for
from scorekeeper.engine.turns import may_call
from scorekeeper.errors import IllegalError
from scorekeeper.languages import Language
from scorekeeper.languages.sentences import Writer
from scorekeeper.table.clock import now
from scorekeeper.table.stale_input import revision_for, turn_revision
from scorekeeper.web.changes import mends_of_this_round, only_in
from scorekeeper.web.mends import amount_view
from scorekeeper.web.moments import Moment
from scorekeeper.web.undo import undo_for
from scorekeeper.web.words import View


def table_view(moment: Moment, language: Language) -> View:
    """What everyone is shown. The players are in seat order."""
    saved, access = moment.saved, moment.access
    game, rules = saved.game, saved.game.rules
    awaited, won, name_of = waiting(game), winners(game), Writer(language).name_of
    rows = sorted(standings(game), key=lambda row: row.seat)
    return {
        "game": saved.number,
        "stage": status(game),
        "round": current_round(game),
        "rounds": game.last_round,
        "hasCalls": rules.calls,
        "boxes": [{"key": box.key, "name": name_of(box)} for box in rules.card],
        "bonusAt": rules.upper_bonus_at if rules.upper_bonus and not game.is_result else None,
        "yachtName": name_of(rules.yacht_box),
        "hasYachtBonus": rules.has_yacht_bonus,
        "mends": mends_of_this_round(saved.log, language),
        "offer": _offer(moment),
        "ending": _ending(game, language),
        "players": [
            {
                **_player_view(row, game),
                "isAwaited": row.seat in awaited,
                "hasWon": row.seat in won,
                "isTaken": row.player.id in access.seats,
            }
            for row in rows
        ],
    }


def _offer(moment: Moment) -> str | None:
    """The tap about the clock that a seated phone could propose now, if there is one."""
    game = moment.saved.game
    phase, period = moment.clock.read(game, now()).phase, moment.clock.timed_period(game)
    if phase == "rung" and period:
        with suppress(IllegalError):
            apply(game, time_up_for(game, period))
            return "calltime"
    return "restartclock" if phase == "paused" else None


def _ending(game: Game, language: Language) -> View | None:
    """The tap that would end the game early or take that back, and its button's label."""
    if game.ended_after:
        return {"tap": "playon", "label": language.page["play_on"]}
    if status(game) == "playing":
        return {"tap": "endgame", "label": language.page["end_game"]}
    return None


def _player_view(row: Standing, game: Game) -> View:
    player = row.player
    return {
        "id": player.id,
        "name": player.name,
        "total": row.total,
        "place": row.place,
        "call": player.call.key if player.call else None,
        "dice": player.throws[-1].dice if player.throws else [],
        "points": {turn.box.key: turn.points for turn in player.turns},
        "called": [turn.box.key for turn in player.turns if turn.called],
        "placed": [turn.box.key for turn in player.turns if turn.timed_out],
        "last": player.turns[-1].box.key if player.turns else None,
        "upper": upper_sum(player),
        "bonus": bonus(player, game.rules),
        "yachtBonus": yacht_bonus(player),
        "tieBreak": player.tie_break_dice,
    }


def seat_view(log: Log, seat: int, clock: Clock, now: float, language: Language) -> View:
    """What the phone that has this seat may do."""
    game, rules, player = log.game, log.game.rules, log.game.players[seat]
    task, pays = _task(game, seat, clock, now), would_pay(player, rules)
    boxes = [player.call] if player.call else player.open_boxes
    return {
        "id": player.id,
        "revision": turn_revision(game, seat),
        "cardRevision": revision_for(events.Fixed(seat, rules.card[0]), game),
        "task": task,
        "hasBegun": player.mid_turn,
        "throwsLeft": THROWS_PER_TURN - len(player.throws),
        "kept": player.kept or [],
        "canCall": task == "play" and not player.mid_turn and may_call(rules, len(player.turns)),
        "pays": {box.key: paid for box, paid in pays.items()},
        "isForced": not player.call and 0 < len(pays) < len(player.open_boxes),
        "extra": yacht_bonus_for(player, player.throws[-1].dice, rules) if pays else 0,
        "placedIn": best_paying(pays, rules).key if pays and task == "place" else None,
        "amounts": {
            box.key: _amounts(game, seat, box) for box in boxes if task == "play" and not pays
        },
        "undo": _undo_view(log, seat, clock, now, language),
    }


def _task(game: Game, seat: int, clock: Clock, now: float) -> str:
    if seat not in waiting(game):
        return "wait"
    if status(game) == "tiebreak":
        return "tiebreak"
    return "place" if clock.is_late(game, seat, now) else "play"


def _amounts(game: Game, seat: int, box: Box) -> list[View | int]:
    """For points without dice: what the box can pay. A number that needs no more is sent alone."""
    player, rules = game.players[seat], game.rules
    may_earn_a_bonus = rules.has_yacht_bonus and player.has_yacht
    return [
        amount_view(events.Scored(seat, box=box, points=paid), bool(player.call), game)
        if player.call or (may_earn_a_bonus and five_alike_paying(paid, box, rules))
        else paid
        for paid in possible_points(box, rules)
    ]


def _undo_view(log: Log, seat: int, clock: Clock, now: float, language: Language) -> View | None:
    undo, game = undo_for(log, seat, clock, now), log.game
    if undo is None:
        return None
    if undo.entry is None:
        return {"position": undo.position, "mends": undo.box_to_mend and undo.box_to_mend.key}
    is_travel = isinstance(undo.entry, Travel)
    after = (
        log.steps[undo.position - 1].before if is_travel else apply(game, events.TakenBack(seat))
    )
    return {
        "position": undo.position,
        "revision": revision_for(undo.entry, game),
        "takes": only_in(game.players[seat], after.players[seat])[0].in_words(
            language, with_dice=False
        ),
    }
