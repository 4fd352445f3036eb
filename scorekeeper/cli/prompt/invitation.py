"""What the laptop shows of the phones: the code to scan, who has come, and why none may have."""

from functools import lru_cache
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.text import Text

from scorekeeper.cli.replies import TextReply
from scorekeeper.engine.game import Game
from scorekeeper.phrases import counted, listed
from scorekeeper.terminal.widgets.names import some_of
from scorekeeper.terminal.widgets.palette import (
    ACTIVE,
    CODE_DARK,
    CODE_LIGHT,
    GOLD,
    GOOD,
    QUIET,
    bold,
)
from scorekeeper.terminal.widgets.text import Lines, Room, Unbroken, beside, fitted, joined, stacked

if TYPE_CHECKING:
    from scorekeeper.web.phones import Phones

USUAL_CAUSES = (
    "No phone has come yet. The usual causes: it is on another Wi-Fi or a guest network, a VPN is "
    "on, or this computer's firewall is in the way."
)
_CELLS = {
    (True, True): (" ", f"{CODE_LIGHT} on {CODE_DARK}"),
    (True, False): ("▄", f"{CODE_LIGHT} on {CODE_DARK}"),
    (False, True): ("▄", f"{CODE_DARK} on {CODE_LIGHT}"),
    (False, False): (" ", f"{CODE_DARK} on {CODE_LIGHT}"),
}
"""By whether the upper and lower squares are dark. Some terminals leave a gap between rows of
characters, which only the background fills, so that does as much as it can."""
_GAP = 2
_MOST_OTHERS = 3


def invitation_reply(phones: "Phones", game: Game) -> TextReply:
    """The address, and who has come. A full screen draws the code as well."""
    return TextReply(lambda width: _in_words(phones, game, has_code=False), is_invitation=True)


def invitation(phones: "Phones", game: Game, room: Room) -> Lines:
    """The code with the words beside or under it, or the words alone if it does not fit."""
    code = _code(phones, phones.address)
    width, words = code[0].cell_len, _in_words(phones, game, has_code=True)
    if room.has_half_blocks and len(code) <= room.height and width <= room.width:
        side = room.width - width - _GAP
        if side >= len(phones.address):
            return beside([(code, width), (fitted(words, side)[: room.height], side)], _GAP)
        if len(code) < room.height:
            return [*code, _address(phones), *fitted(_who_has_come(phones, game), room.width)]
    larger = (
        [Text("A larger window would show a code to scan.", QUIET)] if room.has_half_blocks else []
    )
    return stacked([_in_words(phones, game, has_code=False), larger])


@lru_cache(maxsize=1)
def _code(phones: "Phones", address: str) -> Lines:
    """Draw two rows of squares to a line. The address is given so that a new one is drawn anew."""
    rows = phones.code()
    light = [False] * len(rows)
    return [
        joined(*(_CELLS[pair] for pair in zip(*two, strict=True)))
        for two in zip_longest(rows[::2], rows[1::2], fillvalue=light)
    ]


def _in_words(phones: "Phones", game: Game, has_code: bool) -> Lines:
    how = "Scan the code, or open" if has_code else "Open"
    lead = Text(f"{how} this on a phone on the same Wi-Fi, and tap your name:")
    return stacked(
        [[lead, _address(phones)], _who_has_come(phones, game), _other_addresses(phones)]
    )


def _address(phones: "Phones") -> Text:
    return Unbroken(phones.address, bold(ACTIVE))


def _who_has_come(phones: "Phones", game: Game) -> Lines:
    company, lines = phones.company(game), []
    if company.connected:
        lines.append(Text(f"Connected: {some_of(company.connected, room=160)}.", GOOD))
    if company.out_of_touch:
        lines.append(Text(f"Asleep or out of touch: {some_of(company.out_of_touch, room=160)}."))
    if company.watchers:
        lines.append(Text(f"{counted(company.watchers, 'page')} open without a seat."))
    if company.is_overdue:
        lines.append(Text(USUAL_CAUSES, GOLD))
    return lines or [Text("No phone is connected.", QUIET)]


def _other_addresses(phones: "Phones") -> Lines:
    others = phones.place.others[:_MOST_OTHERS]
    if phones.place.address.startswith("127."):
        return [Text("Only this computer can open a loopback address such as that.", QUIET)]
    if not others:
        return []
    named = listed(map(str, others), "or")
    text = f"If the phones are on the network of {named}, type phones --listen {others[0].address}"
    return [Text(text, QUIET)]
