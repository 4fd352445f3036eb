"""The foot of a screen: the latest message, the clock and who is up, and what Enter would do."""

from rich.text import Text

from scorekeeper.terminal.clock import clock_face
from scorekeeper.terminal.layout import Room, joined
from scorekeeper.terminal.screens.scene import Screen
from scorekeeper.terminal.standings import whats_next
from scorekeeper.terminal.text import Lines, fitted
from scorekeeper.terminal.widths import sure_width

USUAL_ROWS = 4
"""It may take these, unless one fewer would leave the card whole."""
FEWEST_ROWS = 3


def footer(screen: Screen, room: Room, beside_card: int, has_status: bool) -> Lines:
    return _lines(screen, room.width, beside_card, has_status)[: max(room.height * 2 // 3, 1)]


def _lines(screen: Screen, width: int, beside_card: int, has_status: bool) -> Lines:
    """To leave the card whole, the status line gives way first.

    A message is never cut, since half of a suggested mend may be a different mend. It gives way
    whole, and only to the long preview of what calling time would place.
    """
    game, face = screen.scene.game, clock_face(screen.scene.clock)
    previews = screen.prompt.preview if screen.prompt else []
    width = sure_width([*screen.message, *previews, whats_next(game, width)], width)
    message, preview = fitted(screen.message, width), fitted(previews, width)
    lead = joined(face, " ") if face else Text()
    status_line = [_after(lead, whats_next(game, width - lead.cell_len))] if has_status else []
    lines = [*message, *fitted(status_line, width), *preview]
    if screen.prompt and not preview and len(lines) < beside_card:
        return [*lines, Text()]  # the preview's place is kept, so that nothing jumps
    # The tallest cards stay whole by giving up their title, if the footer gives up a row too.
    room = FEWEST_ROWS if beside_card + 1 == FEWEST_ROWS else max(beside_card, USUAL_ROWS)
    if len(lines) <= room or not (message or preview):
        return lines
    if not preview:
        return fitted([*screen.message[:-1], screen.message[-1] + " " + lead], width)
    with_clock = fitted([*previews[:-1], _after(lead, previews[-1])], width)
    if len(preview) > 1 and len(message) + len(with_clock) > room:
        return with_clock
    return [*message, *with_clock]


def _after(lead: Text, line: Text) -> Text:
    return joined(lead, line) if lead else line
