"""Entries confirmed in words: who, which dice, which box, how many points."""

from rich.text import Text

from scorekeeper.engine import events
from scorekeeper.engine.dice import THROWS_PER_TURN, spaced
from scorekeeper.engine.game import Game, Player, Turn, bonus, total, would_pay
from scorekeeper.engine.log import Entry, Step, Travel
from scorekeeper.engine.order import current_round
from scorekeeper.engine.seats import seat_of
from scorekeeper.engine.standings import cards_are_full
from scorekeeper.phrases import counted, listed
from scorekeeper.table import Change
from scorekeeper.views import grid
from scorekeeper.views.grid import Lines
from scorekeeper.views.names import clipped, some_of
from scorekeeper.views.standings import standings_table, whats_next

CALL_STYLE = "bold reverse magenta"


def _confirmation(entry: Entry, steps: list[Step]) -> Lines:
    if isinstance(entry, Travel):
        done = "Undone" if entry.verb == "undo" else "Redone"
        return [Text(f"{done}: {' '.join(describe(step))}") for step in steps]
    style = CALL_STYLE if isinstance(entry, events.Called) else ""
    return [Text(sentence, style) for sentence in describe(steps[0])]


def full_confirmation(change: Change, width: int) -> Lines:
    """With what comes next, and the standings whenever a round or the game has just ended."""
    game, step = change.saved.game, change.steps[-1]
    lines = _confirmation(change.entry, change.steps)
    if not isinstance(change.entry, Travel):
        lines += _payouts(step, width)
    round_ended = step.scorers and current_round(game) > current_round(step.before)
    if round_ended or cards_are_full(game):
        lines += standings_table(game, width)
    return [*lines, whats_next(game)]


def brief_confirmation(entry: Entry, steps: list[Step]) -> Lines:
    """The same in few lines, for under a card that shows the details."""
    if isinstance(entry, Travel) and len(steps) > 1:
        last = _confirmation(entry, steps[-1:])[0]
        return [Text(f"{counted(len(steps), 'step')}, and the last of them: {last.plain}")]
    if not isinstance(entry, events.TimeUp):
        return _confirmation(entry, steps)
    _, before, after = steps[0]
    placed = [
        f"{clipped(player.name, 11)} {player.turns[-1].points} in {player.turns[-1].box.name}"
        for player in (after.players[seat] for seat in steps[0].scorers)
    ]
    report = ["Time is up!", *([f"{listed(placed)}."] if placed else []), *_late(before, after)]
    return [Text(" ".join(report), "bold yellow")]


def describe(step: Step) -> list[str]:
    _, before, after = step
    set_aside = any(p.tie_break_dice for p in before.players) and not any(
        p.tie_break_dice for p in after.players
    )
    return [*_what_happened(step), *["The tie-break dice are set aside."] * set_aside]


def _what_happened(step: Step) -> list[str]:
    event, before, after = step
    match event:
        case events.Called(seat, box):
            return [f"{after.players[seat].name} calls {box.name} for double points!"]
        case events.Threw(seat) | events.Scored(seat):
            player = after.players[seat]
            return [_throw(player) if player.throws else _score(seat, before, after)]
        case events.TieBreak(dice):
            thrown = (f"{after.players[seat].name} throws {die}" for seat, die in dice)
            return [f"Tie-break: {listed(thrown)}."]
        case events.TimeUp():
            placed = (_score(seat, before, after) for seat in step.scorers)
            return ["Time is up!", *placed, *_late(before, after)]
        case events.Fixed(seat):
            return [_fix(seat, before, after)]
        case events.Joined(name):
            return [_join(name, before, after)]
        case events.Left(seat):
            return [f"{after.players[seat].name} leaves the table; their card is kept."]
        case events.Renamed(seat, name):
            return [f"{before.players[seat].name} is now {name}."]


def _throw(player: Player) -> str:
    throw = player.throws[-1]
    left = THROWS_PER_TURN - len(player.throws)
    kept = f"keeps {spaced(throw.kept)} and has" if throw.kept else "throws"
    more = f"{counted(left, 'throw')} left" if left else "no throws left"
    return f"{player.name} {kept} {spaced(throw.dice)}: {more}."


def _box(turn: Turn) -> str:
    called = (" (called, doubled)" if turn.points else " (called)") if turn.called else ""
    return f"{turn.points} in {turn.box.name}{called} with {spaced(turn.dice)}"


def _score(seat: int, before: Game, after: Game) -> str:
    player, rules = after.players[seat], after.rules
    turn = player.turns[-1]
    earned = bonus(player, rules) - bonus(before.players[seat], rules)
    late = before.players[seat].out_of_time
    return (
        f"{'Time was up, so the box is not chosen: ' * late}{player.name} scores {_box(turn)}"
        f"{f', and the bonus of {earned}' if earned else ''}. Total {total(player, rules)}."
    )


def _late(before: Game, after: Game) -> list[str]:
    pairs = zip(before.players, after.players, strict=True)
    late = [new.name for old, new in pairs if new.out_of_time and not old.out_of_time]
    return [f"No dice yet for {some_of(late)}: the next ones are placed at once."] if late else []


def _fix(seat: int, before: Game, after: Game) -> str:
    old, new = before.players[seat], after.players[seat]
    changes = [
        f"{_box(was)} is now {_box(now)}"
        for was, now in zip(old.turns, new.turns, strict=True)
        if _box(was) != _box(now)
    ]
    return (
        f"Fixed for {new.name}: {'; '.join(changes) or 'the card already said so'}. "
        f"Total {total(new, after.rules)}."
    )


def _join(name: str, before: Game, after: Game) -> str:
    seat = seat_of(after, name)
    assert seat is not None
    player = after.players[seat]
    behind = min(len(before.players[other].turns) for other in before.seated) - len(player.turns)
    catch_up = f", with {counted(behind, 'turn')} to catch up" if behind > 0 else ""
    how = "is back at" if seat < len(before.players) else "joins"
    return f"{player.name} {how} the table{catch_up}."


def _payouts(step: Step, width: int) -> Lines:
    """After a throw, what each open box would pay, the best first."""
    if not isinstance(step.event, events.Threw):
        return []
    player = step.after.players[step.event.seat]
    pays = sorted(would_pay(player, step.after.rules).items(), key=lambda pay: -pay[1])
    called = " (called, doubled)" if player.call else ""
    rows = [[box.name + called, str(points)] for box, points in pays]
    return grid.table(["Open box", "Pays"], rows, width) if rows else []
