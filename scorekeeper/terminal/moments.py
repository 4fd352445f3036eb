"""What the table should look up for: a call, its hit or miss, a Yacht, a new leader, the end."""

from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.boxes import is_five_alike
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.log import Step
from scorekeeper.engine.order import current_round
from scorekeeper.engine.standings import play_is_over, standings
from scorekeeper.terminal.widgets.names import some_of
from scorekeeper.terminal.widgets.palette import BAD, CALL, GOLD, GOOD


class Moment(NamedTuple):
    headline: str
    """For large letters, with a name or a figure."""
    shout: str
    """Shorter, and with neither, for when the headline cannot be shown."""
    sentence: str
    """For ordinary text. It leaves the box and the points to the entry's own confirmation."""
    colour: str


LAST_ROUND = Moment("Last round", "Last round!", "Last round!", GOLD)


def moments_of(step: Step) -> tuple[Moment, ...]:
    """A step's moments, the greatest first. Five alike is a Yacht, unless it scores 0."""
    event, before, after, _ = step
    if isinstance(event, events.Called):
        name, box = after.players[event.seat].name, event.box.name
        return (Moment(f"{name} calls {box}", "Called!", "Called!", CALL),)
    is_play = isinstance(event, events.TurnEvent | events.TimeUp)
    scorers = [after.players[seat] for seat in step.scorers] if is_play else []
    with_yachts = [player for player in scorers if _scored_a_yacht(player)]
    if isinstance(event, events.Threw) and not scorers and is_five_alike(event.throw.dice):
        with_yachts.append(after.players[event.seat])
    moments = [
        *_yachts(with_yachts, after.rules.yacht_name),
        *(_outcome_of_call(player) for player in scorers if player.turns[-1].called),
        *_new_leader(before, after),
    ]
    if current_round(before) < current_round(after) == after.rules.rounds:
        moments.append(LAST_ROUND)
    return tuple(moments)


def _scored_a_yacht(player: Player) -> bool:
    turn = player.turns[-1]
    is_five = is_five_alike(turn.dice) if turn.dice else turn.box.is_yacht
    return is_five and turn.earned > 0


def _yachts(players: list[Player], yacht_name: str) -> list[Moment]:
    if not players:
        return []
    shout = f"{yacht_name}!"
    sentence = f"{shout} Five alike for {some_of([player.name for player in players])}."
    first, *others = players
    earned = 0 if first.throws or others else first.turns[-1].yacht_bonus
    headline = f"{shout} +{earned}" if earned else shout
    return [Moment(headline, shout, sentence, GOLD)]


def _outcome_of_call(player: Player) -> Moment:
    points = player.turns[-1].points
    if points:
        return Moment(f"Call hit! +{points}", "Call hit!", "Call hit!", GOOD)
    return Moment("Call missed", "Missed!", "Call missed!", BAD)


def _new_leader(before: Game, after: Game) -> list[Moment]:
    """Announce whoever is now alone in front, and was not before.

    The game's first points are no change of lead, and its last decide a winner instead.
    """
    if len(after.seated) < 2 or play_is_over(after):
        return []
    first, second = standings(after)[:2]
    if first.total == second.total:
        return []
    leaders = [row for row in standings(before) if row.place == 1]
    if not leaders[0].total or [row.player.id for row in leaders] == [first.player.id]:
        return []
    name = first.player.name
    sentence = f"{name} takes the lead, by {first.total - second.total}!"
    return [Moment(f"{name} leads", "New leader!", sentence, GOLD)]
