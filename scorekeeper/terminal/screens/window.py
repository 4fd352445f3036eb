"""A whole window: the game or a report, above a message and a status line, at exactly its size.

The card is the last thing to give way. Its panels go first, then its ruled lines, then the status
line and the title. Only then is it cut into pages.
"""

from functools import lru_cache

from rich.text import Text

from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.store.documents import Saved
from scorekeeper.terminal.card import RuledCard
from scorekeeper.terminal.reports.chances import commentary_lines
from scorekeeper.terminal.reports.game import standings_overview
from scorekeeper.terminal.reports.tally import evening_lines
from scorekeeper.terminal.screens.finale import finale, finale_and_card
from scorekeeper.terminal.screens.playing import coach_has_a_panel, television, typists_view
from scorekeeper.terminal.screens.scene import Scene, Screen, band, clock_face, title_bar
from scorekeeper.terminal.standings import whats_next
from scorekeeper.terminal.widgets.names import sure_width
from scorekeeper.terminal.widgets.palette import QUIET
from scorekeeper.terminal.widgets.text import Lines, Room, blanks, fitted, joined, without_ornaments

_USUAL_FOOTER = 4
_LEAST_FOOTER = 3


def draw(screen: Screen, room: Room) -> Lines:
    """Draw the window. From the top down: the game, the coach, the band and the footer."""
    if screen.prompt and screen.prompt.page is not None:
        return _report(screen, screen.prompt.page, screen.prompt.turned, room)
    coach = _coach_under_the_card(screen, room)
    if coach:
        screen = screen._replace(scene=screen.scene._replace(commentary=None))
    scene, stage = screen.scene, status(screen.scene.game)
    card_and_title = _card(scene).least_height(room.width) + 1
    spare = room.height - len(coach) - card_and_title
    footer = _footer(screen, room, spare, has_status=stage != "finished")
    announcement = band(scene, room.width)
    if len(footer) < spare or stage != "playing":  # the band can have a row of its own
        footer, announcement = [*announcement, *footer], []
    body_room = room.less(height=len(coach) + max(len(footer), _rows_reserved(screen, spare)))
    body = _page_of_the_game(screen, body_room, announcement)
    if coach:
        body = [*_filled(body, [], max(body_room.height, 1)), *coach]
    return _filled(body, footer, room.height)


def _report(screen: Screen, report: Lines, turned: int, room: Room) -> Lines:
    footer = _footer(screen, room, spare=0, has_status=True)
    lines = report if room.has_half_blocks else without_ornaments(report)
    pages = _cut(fitted(lines, room.width), room.height - len(footer) - 1)
    index = turned % len(pages)
    note = _page_note(screen, index, len(pages), room.width)
    return _filled([*pages[index], note], footer, room.height)


def _coach_under_the_card(screen: Screen, room: Room) -> Lines:
    """The coach's lines, unless it is off or has a panel beside the card."""
    scene, above_footer = screen.scene, room.less(height=_LEAST_FOOTER)
    if scene.commentary is None:
        return []
    if screen.prompt and coach_has_a_panel(scene, _card(scene), above_footer):
        return []
    return commentary_lines(scene.commentary, room.width)[: max(room.height // 3, 1)]


def _rows_reserved(screen: Screen, spare: int) -> int:
    """The rows that even a short footer takes during play, so that the card keeps still."""
    if status(screen.scene.game) != "playing":
        return 0
    return min(_USUAL_FOOTER if screen.prompt else _USUAL_FOOTER - 1, spare)


def _page_of_the_game(screen: Screen, room: Room, announcement: Lines) -> Lines:
    """The page that the reader has turned to, with any announcement in place of its title."""
    scene, prompt = screen.scene, screen.prompt
    is_playing = status(scene.game) == "playing"
    if is_playing:
        pages, opening = _pages_in_play(scene, room, is_television=prompt is None)
    else:
        pages, opening = _pages_at_the_end(scene, room), 0
    index = (opening + (prompt.turned if prompt else 0)) % len(pages)
    page = pages[index]
    if announcement and len(page) > _card(scene).least_height(room.width):
        page = [*announcement, *page[1:]]
    is_whole_finish = not is_playing and index == 0 and _finish_page(scene, room) != []
    if len(pages) > 1 and (prompt or is_playing) and not is_whole_finish:
        return [*page, _page_note(screen, index, len(pages), room.width)]
    return page


@lru_cache(maxsize=2)  # each key changes the preview, and seldom the rest
def _pages_in_play(scene: Scene, room: Room, is_television: bool) -> tuple[list[Lines], int]:
    """The game in pages that fit the room, and the index of the page of whoever is up."""
    card, title = _card(scene), title_bar(scene, room.width)
    least = card.least_height(room.width)
    if least < room.height:
        view = television if is_television else typists_view
        return [[title, *view(scene, card, room.less(height=1))]], 0
    if least == room.height:  # the title gives way
        return [typists_view(scene, card, room) if scene.commentary else card.whole(room)], 0
    pages: list[Lines] = []
    opening = 0
    for seats, lines in card.in_blocks(room.less(height=2)):
        if who_is_up(scene.game) in seats:
            opening = len(pages)
        pages += _cut([title, *lines], room.height - 1)
    return pages, opening


@lru_cache(maxsize=2)
def _pages_at_the_end(scene: Scene, room: Room) -> list[Lines]:
    """The finish beside the card or else alone, with the card on pages for those who ask."""
    card, title = _card(scene), title_bar(scene, room.width)
    if both := finale_and_card(scene, card, room.less(height=1)):
        return [[title, *both]]
    on_a_page = room.less(height=2)  # for the title and the page's number
    if results := _finish_page(scene, room):
        pages = [[title, *results]]
    else:
        game, number = scene.game, scene.saved.number
        words = standings_overview(game, number, room.width, scene.personal_best, scene.broken)
        words += evening_lines(scene.evening, room.width) if scene.evening else []
        pages = _cut(fitted(without_ornaments(words), room.width), room.height - 1)
    if card.least_height(room.width) <= on_a_page.height:
        return [*pages, [title, *card.whole(on_a_page)]]
    for _, lines in card.in_blocks(on_a_page):
        pages += _cut([title, *lines], room.height - 1)
    return pages


@lru_cache(maxsize=2)
def _finish_page(scene: Scene, room: Room) -> Lines:
    """The whole finish under its title, if it fits. It has no page number, since it is complete."""
    return finale(scene, room.less(height=1))


def _card(scene: Scene) -> RuledCard:
    return _ruled(scene.saved, scene.on_phones)


@lru_cache(maxsize=1)
def _ruled(saved: Saved, on_phones: frozenset[str]) -> RuledCard:
    return RuledCard(saved.game, saved.log, on_phones)


def _page_note(screen: Screen, index: int, pages: int, width: int) -> Text:
    prompt = screen.prompt
    keys = ": PgDn, PgUp" if prompt else ""
    parts = [f"Page {index + 1} of {pages}{keys}."] if pages > 1 else []
    parts += ["Enter shows the card."] if prompt and prompt.page is not None else []
    return Text(" ".join(parts)[:width], QUIET)


def _footer(screen: Screen, room: Room, spare: int, has_status: bool) -> Lines:
    return _footer_lines(screen, room.width, spare, has_status)[: max(room.height * 2 // 3, 1)]


def _footer_lines(screen: Screen, width: int, spare: int, has_status: bool) -> Lines:
    """The message, the status line and the preview. The status goes first if rows are short."""
    game, face = screen.scene.game, clock_face(screen.scene.clock)
    message, preview = screen.message, screen.prompt.preview if screen.prompt else []
    width = sure_width([*message, *preview, whats_next(game, width)], width)
    clock = joined(face, " ") if face else Text()
    status_line = [_after(clock, whats_next(game, width - clock.cell_len))] if has_status else []
    lines = fitted([*message, *status_line, *preview], width)
    if screen.prompt and not preview and len(lines) < spare:
        return [*lines, Text()]  # the preview's place is kept, so that nothing jumps
    # The tallest cards stay whole by giving up their title, if the footer gives up a row too.
    height = _LEAST_FOOTER if spare + 1 == _LEAST_FOOTER else max(spare, _USUAL_FOOTER)
    if len(lines) <= height or not (message or preview):
        return lines
    return _without_status(message, preview, clock, Room(width, height))


def _without_status(message: Lines, preview: Lines, clock: Text, room: Room) -> Lines:
    """A shorter footer, in which the clock stands beside the preview or else the message.

    A message is never cut, since half of a suggested mend may be a different mend. It gives way
    whole, and only to the long preview of what calling time would place.
    """
    if not preview:
        return fitted([*message[:-1], message[-1] + " " + clock], room.width)
    with_clock = fitted([*preview[:-1], _after(clock, preview[-1])], room.width)
    both = [*fitted(message, room.width), *with_clock]
    is_long = len(fitted(preview, room.width)) > len(preview)
    return with_clock if is_long and len(both) > room.height else both


def _after(lead: Text, line: Text) -> Text:
    return joined(lead, line) if lead else line


def _cut(lines: Lines, room: int) -> list[Lines]:
    room = max(room, 1)
    return [lines[start : start + room] for start in range(0, len(lines), room)] or [[]]


def _filled(body: Lines, footer: Lines, height: int) -> Lines:
    rows = max(height - len(footer), 0)
    return [*body[:rows], *blanks(rows - len(body)), *footer][-height:]
