"""A whole window: the card, the latest message and a status line, at exactly the size given."""

from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.store.documents import Saved
from scorekeeper.views import grid
from scorekeeper.views.card import card_blocks, card_title, title
from scorekeeper.views.grid import Block
from scorekeeper.views.standings import standings_table, whats_next
from scorekeeper.views.text import Lines, fitted, stacked
from scorekeeper.views.widths import sure_width

_LEAST_FOOTER = 4  # the lines that the footer may take, whatever the card needs


class Screen(NamedTuple):
    saved: Saved
    message: Lines
    page: Lines | None = None
    """Another command's output, shown in place of the card."""
    turned: int | None = None
    """How many pages the reader has turned; None where there are no keys to turn them."""
    clock: Text | None = None
    preview: Lines | None = None
    """What Enter would do; None where there is no prompt."""


class _Card(NamedTuple):
    heading: Lines
    blocks: list[Block]
    whole: Lines
    places: Lines


def draw(screen: Screen, width: int, height: int) -> Lines:
    card = _card(screen.saved.game, screen.saved.number, width)
    beside_card = height - len(card.whole) if screen.page is None else 0
    footer = _footer(screen, _footer_width(screen, width), beside_card)[: max(height * 2 // 3, 1)]
    room = height - len(footer)
    pages, opening = _pages(screen, card, width, room)
    index = (opening + (screen.turned or 0)) % len(pages)
    body = pages[index]
    if len(pages) > 1 or screen.page is not None:
        body = [*body, _page_note(screen, index, len(pages), width)]
    blanks = [Text() for _ in range(room - len(body))]
    return [*body[:room], *blanks, *footer]


@lru_cache(maxsize=1)  # each key changes the preview, and seldom the card
def _card(game: Game, number: int, width: int) -> _Card:
    heading = fitted([card_title(game, number, width)], width)
    blocks = card_blocks(game, width)
    whole = [*heading, *stacked([block.lines for block in blocks])]
    sure = sure_width([Text(name) for name in game.names], width)
    return _Card(heading, blocks, whole, grid.draw(standings_table(game), sure))


def _footer_width(screen: Screen, width: int) -> int:
    sentences = [*screen.message, *(screen.preview or []), whats_next(screen.saved.game, width)]
    return sure_width(sentences, width)


def _footer(screen: Screen, width: int, beside_card: int) -> Lines:
    """To leave the card whole, the status line gives way first.

    A message is never cut, since half of a suggested mend may be a different mend. It gives way
    whole, and only to the long preview of what calling time would place.
    """
    message, preview = fitted(screen.message, width), fitted(screen.preview or [], width)
    lead = Text.assemble(screen.clock, " ") if screen.clock else Text()
    status_line = fitted([lead + whats_next(screen.saved.game, width - lead.cell_len)], width)
    footer = [*message, *status_line, *preview]
    if screen.preview == [] and len(footer) < beside_card:
        return [*footer, Text()]  # the preview's place is kept, so that nothing jumps
    room = max(beside_card, _LEAST_FOOTER)
    if len(footer) <= room or not (message or preview):
        return footer
    if not preview:
        return fitted([*screen.message[:-1], screen.message[-1] + " " + lead], width)
    with_clock = fitted([lead + line for line in screen.preview or []], width)
    if len(preview) > 1 and len(message) + len(with_clock) > room:
        return with_clock
    return [*message, *with_clock]


def _pages(screen: Screen, card: _Card, width: int, room: int) -> tuple[list[Lines], int]:
    """What there is to show, in pages that fit the room, and the page to open at."""
    game, number = screen.saved.game, screen.saved.number
    if screen.page is not None:
        return _cut(fitted(screen.page, width), room - 1), 0
    heading, blocks, whole, places = card
    with_places = stacked([whole, places])
    playing = status(game) == "playing"
    if len(with_places) <= room:
        return [with_places], 0
    if playing and len(whole) <= room:
        return [whole], 0
    by_block = [_cut([*heading, *block.lines], room - 1) for block in blocks]
    pages = [page for block in by_block for page in block]
    if not playing:
        titled_places = fitted([title(game, number), *places], width)
        return [*_cut(titled_places, room - 1), *pages], 0
    column = who_is_up(game) + 1  # the labels come first
    up = next(index for index, block in enumerate(blocks) if column in block.columns)
    return pages, sum(map(len, by_block[:up]))


def _cut(lines: Lines, room: int) -> list[Lines]:
    room = max(room, 1)
    return [lines[start : start + room] for start in range(0, len(lines), room)] or [[]]


def _page_note(screen: Screen, index: int, pages: int, width: int) -> Text:
    keys = ": PgDn, PgUp" if screen.turned is not None else ""
    parts = [f"Page {index + 1} of {pages}{keys}."] if pages > 1 else []
    parts += ["Enter shows the card."] if screen.page is not None else []
    return Text(" ".join(parts)[:width], "dim")
