"""What a lone player has to beat: their own best and average."""

from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.store.documents import Listing, Saved


class Marks(NamedTuple):
    games: int = 0
    best: int = 0
    average: float = 0


def marks_to_beat(saved: Saved, listings: Iterable[Listing]) -> Marks:
    """Over the player's other games that statistics would put in one record with this one."""
    (player,) = saved.game.players
    who, rules = name_key(player.name), (saved.game.rules.label, saved.game.rules.base)
    totals = [
        each["total"]
        for listing in listings
        if listing.number != saved.number
        and listing.summary["status"] == "finished"
        and (listing.summary["rules"], listing.rules.base) == rules
        for each in listing.stayed
        if name_key(each["name"]) == who
    ]
    return Marks(len(totals), max(totals), sum(totals) / len(totals)) if totals else Marks()
