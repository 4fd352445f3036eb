"""A whole window: the game or a report, above a message and a status line, at exactly its size."""

from functools import lru_cache

from rich.text import Text

from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.store.documents import Saved
from scorekeeper.terminal.reports.chances import commentary_lines
from scorekeeper.terminal.reports.game import standings_overview
from scorekeeper.terminal.reports.tally import evening_lines
from scorekeeper.terminal.screens.banners import band
from scorekeeper.terminal.screens.finale import finale, finale_and_card
from scorekeeper.terminal.screens.live_card import LiveCard
from scorekeeper.terminal.screens.scene import Scene, Screen, clock_face, title_bar
from scorekeeper.terminal.screens.television import television
from scorekeeper.terminal.screens.typist import has_room_for_the_coach, table
from scorekeeper.terminal.standings import whats_next
from scorekeeper.terminal.widgets.layout import Room, blanks, joined
from scorekeeper.terminal.widgets.palette import QUIET
from scorekeeper.terminal.widgets.text import Lines, fitted, without_ornaments
from scorekeeper.terminal.widgets.widths import sure_width


def draw(screen: Screen, room: Room) -> Lines:
    scene, prompt = screen.scene, screen.prompt
    if prompt and prompt.page is not None:
        return _report(screen, prompt.page, room)
    is_playing = status(scene.game) == "playing"
    strip = _coach_under_the_card(screen, room)
    if strip:
        scene = scene._replace(commentary=None)
    beside_card = room.height - len(strip) - _card(scene.saved).least_height(room.width) - 1
    footer = _footer(screen, room, beside_card, has_status=status(scene.game) != "finished")
    sure = sure_width([Text(moment.sentence) for moment in scene.moments], room.width)
    announcement = band(scene, room.width, sure)
    if len(footer) < beside_card or not is_playing:
        footer, announcement = [*announcement, *footer], []
    # Its usual rows are kept for the footer even when it is shorter, so that the card keeps still.
    usual = min(USUAL_ROWS if prompt else USUAL_ROWS - 1, beside_card) if is_playing else 0
    body_room = room.less(height=max(len(footer), usual) + len(strip))
    pages, opening = _pages(scene, body_room, is_television=prompt is None)
    index = (opening + (prompt.turned if prompt else 0)) % len(pages)
    body = pages[index]
    if announcement and len(body) > _card(scene.saved).least_height(room.width):
        body = [*announcement, *body[1:]]  # in place of the title
    if len(pages) > 1 and (prompt or is_playing):
        body = [*body, _page_note(screen, index, len(pages), room.width)]
    if strip:
        body = [*_filled(body, [], max(body_room.height, 1)), *strip]
    return _filled(body, footer, room.height)


def _coach_under_the_card(screen: Screen, room: Room) -> Lines:
    """Nothing if it is off, or has a panel beside the card."""
    scene, card = screen.scene, _card(screen.scene.saved)
    if scene.commentary is None:
        return []
    beside_footer = room.less(height=FEWEST_ROWS)
    if screen.prompt and has_room_for_the_coach(scene, card, beside_footer):
        return []
    return commentary_lines(scene.commentary, room.width)[: max(room.height // 3, 1)]


def _report(screen: Screen, page: Lines, room: Room) -> Lines:
    assert screen.prompt
    footer = _footer(screen, room, beside_card=0, has_status=True)
    lines = page if room.has_half_blocks else without_ornaments(page)
    pages = _cut(fitted(lines, room.width), room.height - len(footer) - 1)
    index = screen.prompt.turned % len(pages)
    note = _page_note(screen, index, len(pages), room.width)
    return _filled([*pages[index], note], footer, room.height)


def _filled(body: Lines, footer: Lines, height: int) -> Lines:
    rows = max(height - len(footer), 0)
    return [*body[:rows], *blanks(rows - len(body)), *footer][-height:]


@lru_cache(maxsize=1)
def _card(saved: Saved) -> LiveCard:
    return LiveCard(saved)


@lru_cache(maxsize=2)  # each key changes the preview, and seldom the rest
def _pages(scene: Scene, room: Room, is_television: bool) -> tuple[list[Lines], int]:
    """What there is to show of the game, in pages that fit the room, and the page to open at."""
    card, title = _card(scene.saved), title_bar(scene, room.width)
    under_title, on_a_page = room.less(height=1), room.less(height=2)
    least = card.least_height(room.width)
    if status(scene.game) == "playing":
        if least <= under_title.height:
            view = television if is_television else table
            return [[title, *view(scene, card, under_title)]], 0
        if least <= room.height and scene.commentary:
            return [table(scene, card, room)], 0
        if least <= room.height:
            return [card.whole(room, shows_places=False)], 0
        pages: list[Lines] = []
        opening = 0
        for seats, lines in card.blocks(on_a_page):
            if who_is_up(scene.game) in seats:
                opening = len(pages)
            pages += _cut([title, *lines], room.height - 1)
        return pages, opening
    if both := finale_and_card(scene, card, under_title):
        return [[title, *both]], 0
    if results := finale(scene, on_a_page):
        pages = [[title, *results]]
    else:
        words = standings_overview(scene.game, scene.saved.number, room.width, scene.personal_best)
        words += evening_lines(scene.evening, room.width) if scene.evening else []
        pages = _cut(fitted(without_ornaments(words), room.width), room.height - 1)
    if least <= on_a_page.height:
        return [*pages, [title, *card.whole(on_a_page, shows_places=False)]], 0
    blocks = [_cut([title, *lines], room.height - 1) for _, lines in card.blocks(on_a_page)]
    return [*pages, *(page for block in blocks for page in block)], 0


def _cut(lines: Lines, room: int) -> list[Lines]:
    room = max(room, 1)
    return [lines[start : start + room] for start in range(0, len(lines), room)] or [[]]


def _page_note(screen: Screen, index: int, pages: int, width: int) -> Text:
    prompt = screen.prompt
    keys = ": PgDn, PgUp" if prompt else ""
    parts = [f"Page {index + 1} of {pages}{keys}."] if pages > 1 else []
    parts += ["Enter shows the card."] if prompt and prompt.page is not None else []
    return Text(" ".join(parts)[:width], QUIET)


USUAL_ROWS = 4
"""It may take these, unless one fewer would leave the card whole."""
FEWEST_ROWS = 3


def _footer(screen: Screen, room: Room, beside_card: int, has_status: bool) -> Lines:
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
