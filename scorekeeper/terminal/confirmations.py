"""Entries confirmed in words: who, which dice, which box, how many points."""

from rich.text import Text

from scorekeeper.engine import events, tie_break
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Dice, spaced
from scorekeeper.engine.game import Game, Player, bonus, total, would_pay
from scorekeeper.engine.log import Changes, Entry, Step, Travel
from scorekeeper.engine.order import current_round
from scorekeeper.engine.seats import seat_of
from scorekeeper.engine.standings import cards_are_full, status
from scorekeeper.phrases import counted, listed
from scorekeeper.store.documents import Saved
from scorekeeper.terminal.finish import finish_lines
from scorekeeper.terminal.mends import joker_note, mend_in_words, turn_in_words
from scorekeeper.terminal.moments import moments_of
from scorekeeper.terminal.standings import standings_table, whats_next
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Grid
from scorekeeper.terminal.widgets.names import clipped, some_of
from scorekeeper.terminal.widgets.palette import CALL, GOLD, QUIET, badge, bold
from scorekeeper.terminal.widgets.text import Lines, stacked

_MOST_NEWS_LINES = 3


def full_confirmation(entry: Entry, changes: Changes, saved: Saved, width: int) -> Lines:
    """With what comes next, and the standings whenever a round or the game has just ended."""
    game, lines = saved.game, _confirmation(entry, changes)
    round_ended = False
    if changes.made:
        step = changes.made[-1]
        round_ended = bool(step.scorers) and current_round(game) > current_round(step.before)
        if not isinstance(entry, Travel):
            lines += [*_announcements(step), *_payouts(step, width)]
    if status(game) == "finished":
        return stacked([lines, finish_lines(game, saved.number, width)])
    if not game.has_one_player and (round_ended or cards_are_full(game)):
        lines += grid.draw(standings_table(game), width)
    return [*lines, whats_next(game)]


def _announcements(step: Step) -> Lines:
    if isinstance(step.event, events.Called):
        return []  # its confirmation is one
    colours = {moment.sentence: moment.colour for moment in moments_of(step)}
    return [Text(sentence, badge(colour)) for sentence, colour in colours.items()]


def brief_confirmation(entry: Entry, changes: Changes) -> Lines:
    """The same in few lines, for under a card that shows the details."""
    if isinstance(entry, Travel):
        return _last_of(_confirmation(entry, changes))
    return _briefly(changes.made[0])


def full_news(changes: Changes) -> Lines:
    """Everything that was undone and entered elsewhere."""
    made = [line for step in changes.made for line in _sentences(step)]
    return [*_travelled("Undone", changes.undone), *made]


def brief_news(changes: Changes) -> Lines:
    """The same, as far as there is room under a card."""
    made = [line for step in changes.made for line in _briefly(step)]
    lines = [*_last_of(_travelled("Undone", changes.undone)), *made]
    if len(lines) <= _MOST_NEWS_LINES:
        return lines
    latest = lines[-(_MOST_NEWS_LINES - 1) :]
    return [Text(f"{len(lines) - len(latest)} earlier changes, and then:", QUIET), *latest]


def _confirmation(entry: Entry, changes: Changes) -> Lines:
    if isinstance(entry, Travel):
        return [*_travelled("Undone", changes.undone), *_travelled("Redone", changes.made)]
    return _sentences(changes.made[0])


def _travelled(how: str, steps: list[Step]) -> Lines:
    return [Text(f"{how}: {' '.join(describe(step))}") for step in steps]


def _last_of(lines: Lines) -> Lines:
    if len(lines) <= 1:
        return lines
    return [Text(f"{lines[-1].plain} That is the last of {len(lines)} steps.")]


def _sentences(step: Step) -> Lines:
    style = bold(CALL) if isinstance(step.event, events.Called) else ""
    return [Text(sentence, style) for sentence in describe(step)]


def _briefly(step: Step) -> Lines:
    if not isinstance(step.event, events.TimeUp):
        return _sentences(step)
    placed = placed_briefly(step)
    sentences = ["Time is up!", f"{placed}."] if placed else ["Time is up!"]
    return [Text(" ".join([*sentences, *_late(step.before, step.after)]), bold(GOLD))]


def placed_briefly(step: Step) -> str:
    """Whose dice the time limit put where; empty if nobody's."""
    placed = []
    for seat in step.scorers:
        player = step.after.players[seat]
        turn = player.turns[-1]
        placed.append(f"{clipped(player.name, 11)} {turn.points} in {turn.box.name}")
    return listed(placed) if placed else ""


def describe(step: Step) -> list[str]:
    return [*_what_happened(step), *set_aside_note(step)]


def set_aside_note(step: Step) -> list[str]:
    if tie_break.were_set_aside(step.before, step.after):
        return ["The tie-break dice are set aside."]
    return []


def _what_happened(step: Step) -> list[str]:
    event, before, after = step
    match event:
        case events.Called(seat, box):
            return [f"{after.players[seat].name} calls {box.name} for double points!"]
        case events.Kept(seat, throw=throw):
            return [keep_in_words(after.players[seat], with_throw=throw is not None)]
        case events.Threw(seat) | events.Scored(seat) | events.Placed(seat):
            player = after.players[seat]
            if player.throws:
                return [_throw(player) + joker_note(player, after.rules)]
            return [_score(seat, before, after, is_late=player.turns[-1].timed_out)]
        case events.TieBreak(dice):
            thrown = (f"{after.players[seat].name} throws {die}" for seat, die in dice)
            return [f"Tie-break: {listed(thrown)}."]
        case events.TimeUp():
            placed = (_score(seat, before, after) for seat in step.scorers)
            return ["Time is up!", *placed, *_late(before, after)]
        case (
            events.Fixed()
            | events.FixedBonus()
            | events.FixedThrow()
            | events.FixedCall()
            | events.TakenBack()
        ):
            return [mend_in_words(event, before, after)]
        case events.Joined(name):
            return [_join(name, before, after)]
        case events.Left(seat):
            return [f"{after.players[seat].name} leaves the table; their card is kept."]
        case events.Renamed(seat, name):
            return [f"{before.players[seat].name} is now {name}."]
        case events.Reseated():
            return [f"The order of play is now {listed(after.names_of(after.seated))}."]


def throws_left(player: Player) -> str:
    left = THROWS_PER_TURN - len(player.throws)
    return f"{counted(left, 'throw')} left" if left else "no throws left"


def keep_in_words(player: Player, with_throw: bool) -> str:
    kept = player.kept or Dice()
    throws = f"throws {spaced(player.throws[-1].dice)} and " if with_throw else ""
    again = HAND_SIZE - len(kept)
    return f"{player.name} {throws}keeps {spaced(kept) or 'nothing'}: {again} to throw again."


def _throw(player: Player) -> str:
    throw = player.throws[-1]
    kept = f"kept {spaced(throw.kept)} and has" if throw.kept else "throws"
    return f"{player.name} {kept} {spaced(throw.dice)}: {throws_left(player)}."


def _score(seat: int, before: Game, after: Game, is_late: bool = False) -> str:
    was, player, rules = before.players[seat], after.players[seat], after.rules
    lead = "Time was up, so the box is not chosen: " if is_late else ""
    earned = bonus(player, rules) - bonus(was, rules)
    which = "upper bonus" if player.turns[-1].yacht_bonus else "bonus"
    with_bonus = f", and the {which} of {earned}" if earned else ""
    return (
        f"{lead}{player.name} scores {turn_in_words(player.turns[-1])}{with_bonus}. "
        f"Total {total(player, rules)}."
    )


def newly_late(before: Game, after: Game) -> list[str]:
    pairs = zip(before.players, after.players, strict=True)
    return [new.name for old, new in pairs if new.out_of_time and not old.out_of_time]


def _late(before: Game, after: Game) -> list[str]:
    late = newly_late(before, after)
    return [f"No dice yet for {some_of(late)}: the next ones are placed at once."] if late else []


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


def _payouts(step: Step, width: int) -> Lines:
    """After a throw, what each open box would pay, the best first."""
    if not isinstance(step.event, events.Threw | events.FixedThrow):
        return []
    player = step.after.players[step.event.seat]
    pays = sorted(would_pay(player, step.after.rules).items(), key=lambda pay: -pay[1])
    called = " (called, doubled)" if player.call else ""
    rows = [[box.name + called, str(paid)] for box, paid in pays]
    return grid.draw(Grid(["Open box", "Pays"], rows), width) if rows else []
