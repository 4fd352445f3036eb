"""The card on a screen, as richly ruled as its room allows."""

from scorekeeper.store.documents import Saved
from scorekeeper.terminal import card
from scorekeeper.terminal.card import ALL_RULES, Block, Columns, Look, height_of
from scorekeeper.terminal.card_cells import filled_last, sections
from scorekeeper.terminal.widgets.layout import Room
from scorekeeper.terminal.widgets.text import Lines, stacked

_FRAMED = Look(has_dividers=True, is_framed=True)
_LOOKS = (
    _FRAMED._replace(has_hairlines=True, has_air=True),
    _FRAMED._replace(has_hairlines=True),
    _FRAMED._replace(has_air=True),
    _FRAMED,
    Look(has_dividers=True, has_hairlines=True),
    *(Look(rules, has_dividers=True) for rules in range(ALL_RULES, -1, -1)),
)
"""The richest first."""


def _edges(is_framed: bool) -> int:
    return 3 if is_framed else 1


class LiveCard:
    def __init__(self, saved: Saved) -> None:
        self._game = saved.game
        self._cells = sections(saved.game, filled_last(saved.log))
        self._narrowest = card.narrowest(self._cells)
        self._laid_out: dict[int, Columns] = {}

    def narrowest(self, is_framed: bool) -> int:
        """The least width at which every player is side by side."""
        return self._narrowest + _edges(is_framed)

    def comfortable(self, is_framed: bool) -> int:
        return card.comfortable(self._cells, self._game.names) + _edges(is_framed)

    def least_height(self, width: int) -> int:
        return self._height(_LOOKS[-1], width)

    def usual_height(self, width: int) -> int:
        """With all its rules and, if that costs no second block, its frame."""
        is_framed = self.narrowest(is_framed=True) <= width
        return self._height(_FRAMED._replace(is_framed=is_framed), width)

    def is_framed_in(self, room: Room) -> bool:
        return self._richest(room).is_framed

    def whole(self, room: Room, shows_places: bool) -> Lines:
        """Taller than the room only if its least height is."""
        look = self._richest(room)._replace(shows_places=shows_places)
        columns = self._columns(look, room.width)
        blocks = [Block(self._game, columns, seats, look) for seats in columns.groups]
        return stacked([block.lines(self._cells) for block in blocks])

    def blocks(self, room: Room) -> list[tuple[list[int], Lines]]:
        """For a page each: the seats that fit side by side, and their part of the card."""
        columns = self._columns(_LOOKS[-1], room.width)
        head_rows = max(map(len, columns.heads))
        rules = min(max(room.height - height_of(self._cells, head_rows, _LOOKS[-1]), 0), ALL_RULES)
        look = Look(rules, has_dividers=True, shows_places=True)
        return [
            (seats, Block(self._game, columns, seats, look).lines(self._cells))
            for seats in columns.groups
        ]

    def _richest(self, room: Room) -> Look:
        """A frame is never worth splitting the card for."""
        for look in _LOOKS:
            is_too_wide = look.is_framed and self.narrowest(is_framed=True) > room.width
            if not is_too_wide and self._height(look, room.width) <= room.height:
                return look
        return _LOOKS[-1]

    def _height(self, look: Look, width: int) -> int:
        columns = self._columns(look, width)
        head_rows = [max(len(columns.heads[seat]) for seat in seats) for seats in columns.groups]
        return sum(height_of(self._cells, rows, look) + 1 for rows in head_rows) - 1

    def _columns(self, look: Look, width: int) -> Columns:
        inside = width - _edges(look.is_framed)
        if inside not in self._laid_out:
            self._laid_out[inside] = card.stretched(self._cells, self._game.names, inside)
        return self._laid_out[inside]
