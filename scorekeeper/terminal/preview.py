"""The line above the prompt: what Enter would do, or what is missing."""

from rich.text import Text

from scorekeeper.engine import events
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.log import Step, Travel
from scorekeeper.phrases import counted, visible
from scorekeeper.table.previews import Effect, Intent, Lack, Preview
from scorekeeper.terminal import entries
from scorekeeper.terminal.widgets.names import clipped, some_of
from scorekeeper.terminal.widgets.palette import GOOD, QUIET

REPLACE_OR_EDIT = Text("Type over the line, edit it with the arrow keys, or press Delete.", QUIET)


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
    event, before, after = step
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
