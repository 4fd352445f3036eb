"""What an entry did, in full or under the card, and what a half-typed one would do."""

from collections.abc import Callable

from rich.text import Text

from scorekeeper.engine import events
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import would_pay
from scorekeeper.engine.log import Changes, Entry, Step, Travel
from scorekeeper.engine.order import current_round
from scorekeeper.engine.remedies import likely_fix
from scorekeeper.engine.standings import play_is_over, status
from scorekeeper.errors import OFFER_INDENT
from scorekeeper.notation.writing import write_command, write_short_line
from scorekeeper.phrases import counted, visible
from scorekeeper.store.documents import Saved
from scorekeeper.table.previews import Effect, Intent, Lack, Preview
from scorekeeper.terminal import entries
from scorekeeper.terminal.entries import describe, late_note, placed_briefly
from scorekeeper.terminal.moments import moments_of
from scorekeeper.terminal.standings import standings_table, whats_next
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Grid
from scorekeeper.terminal.widgets.names import clipped, some_of
from scorekeeper.terminal.widgets.palette import CALL, GOLD, GOOD, QUIET, badge, bold
from scorekeeper.terminal.widgets.text import Lines, Unbroken, stacked

_MOST_NEWS_LINES = 3


def full_confirmation(
    entry: Entry,
    changes: Changes,
    saved: Saved,
    width: int,
    finish: Callable[[int], Lines],
    in_a_shell: bool = False,
) -> Lines:
    """Confirm an entry and say what is next, with the standings after a round or the game."""
    game, lines = saved.game, _confirmation(entry, changes)
    round_ended = False
    if changes.made:
        step = changes.made[-1]
        round_ended = bool(step.scorers) and current_round(game) > current_round(step.before)
        if not isinstance(entry, Travel):
            lines += [
                *_likely_fix(step, in_a_shell),
                *_announcements(step),
                *_payouts(step, width),
            ]
    if status(game) == "finished":
        return stacked([lines, finish(width)])
    if not game.has_one_player and (round_ended or play_is_over(game)):
        lines += grid.draw(standings_table(game), width)
    return [*lines, whats_next(game)]


def brief_confirmation(entry: Entry, changes: Changes) -> Lines:
    """Confirm an entry in few lines, for under a card that shows the details."""
    if isinstance(entry, Travel):
        return _last_of(_confirmation(entry, changes))
    return [*_briefly(changes.made[0]), *_likely_fix(changes.made[0])]


def full_news(changes: Changes) -> Lines:
    """Everything that was undone and entered elsewhere."""
    made = [line for step in changes.made for line in _sentences(step)]
    return [*_travelled("Undone", changes.undone), *made]


def brief_news(changes: Changes) -> Lines:
    """The latest of what was undone and entered elsewhere, as far as there is room under a card."""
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
    is_undone = how == "Undone"
    return [Text(f"{how}: {' '.join(describe(step, is_undone))}") for step in steps]


def _last_of(lines: Lines) -> Lines:
    if len(lines) <= 1:
        return lines
    return [Text(f"{lines[-1].plain} That is the last of {len(lines)} steps.")]


def _sentences(step: Step) -> Lines:
    style = bold(CALL) if isinstance(step.event, events.Called) else ""
    return [Text(sentence, style) for sentence in describe(step)]


def _briefly(step: Step) -> Lines:
    if isinstance(step.event, events.TieBreak) and status(step.after) == "finished":
        return []  # the finish shows the whole roll
    if not isinstance(step.event, events.TimeUp):
        return _sentences(step)
    placed = placed_briefly(step)
    sentences = ["Time is up!", f"{placed}."] if placed else ["Time is up!"]
    sentences += [*late_note(step.before, step.after), *entries.spared_note(step)]
    return [Text(" ".join(sentences), bold(GOLD))]


def _likely_fix(step: Step, in_a_shell: bool = False) -> Lines:
    """After a legal turn that may be a slip, the line that would mend it."""
    event, game = step.event, step.after
    remedy = likely_fix(game, event.seat) if isinstance(event, events.Scored) else None
    if remedy is None:
        return []
    write = write_command if in_a_shell else write_short_line
    return [
        Text(f"If {remedy.condition}, type:"),
        Unbroken(OFFER_INDENT + write(remedy.entry, game)),
    ]


def _announcements(step: Step) -> Lines:
    if isinstance(step.event, events.Called):
        return []  # its confirmation is one
    colours = {moment.sentence: moment.colour for moment in moments_of(step)}
    return [Text(sentence, badge(colour)) for sentence, colour in colours.items()]


def _payouts(step: Step, width: int) -> Lines:
    """After a throw, what each open box would pay, the best first."""
    if not isinstance(step.event, events.Threw | events.FixedThrow):
        return []
    player = step.after.players[step.event.seat]
    pays = sorted(would_pay(player, step.after.rules).items(), key=lambda pay: -pay[1])
    called = " (called, doubled)" if player.call else ""
    rows = [[box.name + called, str(paid)] for box, paid in pays]
    return grid.draw(Grid(["Open box", "Pays"], rows), width) if rows else []


def preview_line(preview: Preview, width: int) -> Text:
    """Draw a preview in one line, so that the screen keeps still. Only timeup's may be longer."""
    if isinstance(preview, Lack):
        return Text(clipped(visible(preview.text), width), QUIET)
    if isinstance(preview, Intent):
        return Text(clipped(f"Enter → {preview.text}", width), GOOD)
    text = f"Enter → {_effect(preview)}"
    return Text(text if isinstance(preview.entry, events.TimeUp) else clipped(text, width), GOOD)


def what_timeup_would_do(effect: Effect) -> str:
    """Say what calling time would place, for a bell that rings with no preview on screen."""
    return f"Nothing is recorded. timeup would {_effect(effect)}."


def _effect(effect: Effect) -> str:
    entry, changes, discards = effect
    if isinstance(entry, events.TimeUp) and discards:
        return f"discard {counted(discards, 'undone step')}, and {_step(changes.made[0])}"
    if not isinstance(entry, Travel):
        return " ".join([_step(changes.made[0]), *entries.set_aside_note(changes.made[0])])
    if entry.steps > 1:
        return f"{entry.verb} {counted(entry.steps, 'step')}"
    (step,) = [*changes.undone, *changes.made]
    return f"{entry.verb} {_step(step)}"


def _step(step: Step) -> str:
    event, before, after, _ = step
    if isinstance(event, events.TimeUp):
        late = entries.newly_late(before, after)
        parts = [entries.placed_briefly(step), f"no dice yet for {some_of(late)}" if late else ""]
        return f"call time: {'; '.join(filter(None, parts))}"
    if isinstance(event, events.Mend):
        how = "take back " if isinstance(event, events.TakenBack) else ""
        return f"{after.names[event.seat]}: {how}{entries.mend_change(event, before, after)}"
    if not isinstance(event, events.TurnEvent):
        return entries.describe(step)[0]
    player = after.players[event.seat]
    if isinstance(event, events.Called):
        return f"{player.name}: call {event.box.name}, for double"
    if isinstance(event, events.Kept):
        thrown = f"throw {spaced(event.throw.dice)}, " if event.throw else ""
        return f"{player.name}: {thrown}keep {spaced(event.dice) or 'nothing'}"
    if player.throws:
        return f"{player.name}: throw {spaced(player.throws[-1].dice)}"
    turn = player.turns[-1]
    why = ", as time is up" if turn.timed_out else ""
    return f"{player.name}: {entries.points_in_words(turn)}{why}"
