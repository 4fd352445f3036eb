"""What a tap that concerns the whole table would do, and the sentences that tell the table so."""

from typing import NamedTuple

from scorekeeper.engine import events, tie_break
from scorekeeper.engine.game import Game, total
from scorekeeper.engine.log import Entry, Log, Travel
from scorekeeper.engine.seats import seat_of
from scorekeeper.engine.standings import status, winners
from scorekeeper.engine.time_limit import time_up_for
from scorekeeper.languages.sentences import Sentence
from scorekeeper.phrases import in_minutes
from scorekeeper.records.games import rematch_of
from scorekeeper.table.clock import now
from scorekeeper.web import taps
from scorekeeper.web.changes import Item, change_to_the_card, only_in
from scorekeeper.web.entries import entry_for, seat_for
from scorekeeper.web.moments import Moment, takes_newcomers
from scorekeeper.web.undo import undo_for
from scorekeeper.web.words import PhoneError


class Plan(NamedTuple):
    """A proposal lapses once its plan is no longer the same."""

    sentences: list[Sentence]
    """Their keys are under `proposals` in the languages' files."""
    entry: Entry | None = None
    subject: object = None
    """What it acts on that the sentences do not show, such as the game's number."""


def needs_agreement(tap: taps.Tap, phone: str, moment: Moment) -> bool:
    """Whether the tap concerns the whole table. Such a one is proposed, and not done at once."""
    saved, game = moment.saved, moment.saved.game
    if isinstance(tap, taps.TableTap):
        return True
    if isinstance(tap, taps.Sit):
        return moment.access.seats.get(tap.seat, phone) != phone
    if not isinstance(tap, taps.Join | taps.MendTap | taps.Undo):
        return False
    if saved.has_receipt(tap.receipt(phone)):  # it is only sent again
        return False
    if isinstance(tap, taps.Join):
        return not takes_newcomers(saved.log) or seat_of(game, tap.read_name()) is not None
    if tap.game != saved.number or (seat := game.seat_with(tap.seat)) is None:
        return False
    if isinstance(tap, taps.Undo):
        undo = undo_for(saved.log, seat, moment.clock, now())
        return undo is not None and undo.needs_agreement
    return status(game) == "finished"


def plan_for(tap: taps.Tap, phone: str, moment: Moment) -> Plan:
    """What the phone's tap would do now. Raises why it cannot be done.

    A phone without a seat may only ask for one.
    """
    if isinstance(tap, taps.Sit):
        return _hand_over(tap.seat, phone, moment)
    if isinstance(tap, taps.Join):
        return _join(tap.read_name(), phone, moment)
    if phone not in moment.seated_phones:
        raise PhoneError("not_seated")
    assert isinstance(tap, taps.TableTap | taps.EntryTap)
    if tap.game != moment.saved.number:
        raise PhoneError("game_moved_on")
    match tap:
        case taps.PlayAgain():
            return _play_again(moment)
        case taps.CallTime():
            return _call_time(moment)
        case taps.RestartClock():
            return _restart_clock(moment)
        case taps.EndGame():
            return _end(moment.saved.log)
        case taps.PlayOn():
            return _play_on(moment.saved.log)
        case taps.Leave():
            return _leave(tap.seat, moment.saved.log)
    if moment.access.seats.get(tap.seat) != phone:
        raise PhoneError("not_yours")
    log = moment.saved.log
    return _mend(entry_for(tap, log, moment.clock, now()), seat_for(tap.seat, log.game), log)


def _sentence(key: str, **values: object) -> Sentence:
    return Sentence(key, values)


def _hand_over(player_id: str, phone: str, moment: Moment) -> Plan:
    game, seats = moment.saved.game, moment.access.seats
    name = game.players[seat_for(player_id, game)].name
    if theirs := [player.name for player in game.players if seats.get(player.id) == phone]:
        question = _sentence("hand_over_to", name=name, other=theirs[0])
    else:
        question = _sentence("hand_over", name=name)
    return Plan([question], subject=seats.get(player_id))


def _join(name: str, phone: str, moment: Moment) -> Plan:
    log, game = moment.saved.log, moment.saved.game
    entry: Entry = events.Joined(name)
    question = _sentence("join", name=name)
    if (seat := seat_of(game, name)) is not None:
        player = game.players[seat]
        if not player.left:
            raise PhoneError("name_taken")
        if phone not in {*moment.seated_phones, moment.access.seats.get(player.id, phone)}:
            raise PhoneError("not_seated")
        question = _sentence("come_back", name=player.name)
        if status(game) == "finished" and log.position and log.steps[-1].event == events.Left(seat):
            entry = Travel("undo")  # it was their leaving that ended the game
    if status(game) == "finished" and not isinstance(entry, Travel):
        raise PhoneError("join_next_game")
    return Plan([question, *_new_result(game, _after(entry, log))], entry, moment.saved.number)


def _leave(player_id: str, log: Log) -> Plan:
    entry = events.Left(seat_for(player_id, log.game))
    question = _sentence("leave", name=log.game.players[entry.seat].name)
    return Plan([question, *_new_result(log.game, _after(entry, log))], entry)


def _end(log: Log) -> Plan:
    after = _after(events.Ended(), log)
    question = _sentence("end", round=after.last_round, rounds=after.rules.rounds)
    return Plan([question, *_new_result(log.game, after)], events.Ended())


def _play_on(log: Log) -> Plan:
    if not log.game.ended_after:
        raise PhoneError("game_moved_on")
    return Plan([_sentence("play_on")], events.PlayedOn())


def _play_again(moment: Moment) -> Plan:
    if status(moment.saved.game) != "finished":
        raise PhoneError("not_finished")
    return Plan([_sentence("play_again", names=list(rematch_of(moment.saved.game).names))])


def _restart_clock(moment: Moment) -> Plan:
    reading = moment.clock.read(moment.saved.game, now())
    if reading.phase != "paused":
        raise PhoneError("not_paused")
    return Plan([_sentence("restart_clock", time=in_minutes(reading.left))])


def _call_time(moment: Moment) -> Plan:
    game = moment.saved.game
    period = moment.clock.timed_period(game)
    if period is None or not moment.clock.has_rung(now()):
        raise PhoneError("no_bell")
    entry = time_up_for(game, period)
    after = _after(entry, moment.saved.log)
    sentences = [_sentence("call_time"), *_new_result(game, after)]
    for old, new in zip(game.players, after.players, strict=True):
        if len(new.turns) > len(old.turns):
            turn = new.turns[-1]
            values = {"dice": turn.dice, "box": turn.box, "points": turn.points}
            sentences.append(_sentence("placed", name=new.name, **values))
        elif new.out_of_time and not old.out_of_time:
            sentences.append(_sentence("no_dice", name=new.name))
    return Plan(sentences, entry, period)


def _mend(entry: Entry, seat: int, log: Log) -> Plan:
    """What becomes of the seat's own card comes first, and then what follows from it."""
    game, after = log.game, _after(entry, log)
    old, new = game.players[seat], after.players[seat]
    is_of_dice = isinstance(entry, Travel)  # it takes back tie-break dice, and nothing else
    was, now = (only_in(old, new), []) if is_of_dice else change_to_the_card(old, new)
    if not (was or now):
        raise PhoneError("no_change")
    if isinstance(entry, events.Fixed):
        nothing = Item("nothing", {})
        sentences = [_sentence("mend", name=new.name, was=was or [nothing], now=now or [nothing])]
    else:
        sentences = [_sentence("take_back", name=new.name, what=was)]
    sentences += _new_result(game, after)
    old_total, new_total = total(old, game.rules), total(new, game.rules)
    if new_total != old_total:
        sentences.append(_sentence("new_total", name=new.name, was=old_total, now=new_total))
    if is_of_dice:
        for other, later in zip(game.players, after.players, strict=True):
            if other is not old and (dice := only_in(other, later)):
                sentences.append(_sentence("take_back", name=other.name, what=dice))
    elif tie_break.were_set_aside(game, after):
        sentences.append(_sentence("set_aside"))
    return Plan(sentences, entry)


def _after(entry: Entry, log: Log) -> Game:
    """The game after the entry. Raises if the rules refuse it."""
    trial = log.copy()
    trial.enter(entry)
    return trial.game


def _new_result(before: Game, after: Game) -> list[Sentence]:
    """What becomes of the game's result, if that changes."""
    if (status(before), winners(before)) == (status(after), winners(after)):
        return []
    if status(after) != "finished":
        if status(after) == "tiebreak":
            return [_sentence("then_tie")]
        return [] if after.ended_after else [_sentence("then_goes_on")]  # only up to its early end
    names = list(after.names_of(winners(after)))
    if len(names) > 1:
        return [_sentence("then_share", names=names)]
    return [_sentence("then_wins", name=names[0])]
