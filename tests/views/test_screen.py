from datetime import date

import pytest
from rich.text import Text

from scorekeeper.engine.log import Changes
from scorekeeper.store.documents import Saved
from scorekeeper.views.confirmations import brief_confirmation
from scorekeeper.views.screen import Screen, draw
from tests.games import CARD, enter, table

CLOCK = Text(" 0:45 paused ")


@pytest.mark.parametrize("length", range(4, 41, 4))
@pytest.mark.parametrize("dice", ["12345", "66666"])
def test_eight_players_keep_their_whole_card_and_the_clock_when_time_is_up(length, dice):
    names = [
        f"{initial}nn Featherstonehaugh of Ely and Wisbech"[:length].strip()
        for initial in "ABCDEFGH"
    ]
    log = enter(table(names, upper_bonus=35), *(f"{name} {dice}" for name in names), "timeup")
    message = brief_confirmation(log.steps[-1].event, Changes(undone=[], made=log.steps[-1:]))
    screen = Screen(Saved(1, date(2026, 12, 18), log), message, clock=CLOCK)
    lines = [line.plain for line in draw(screen, 80, 23)]  # the prompt has the 24th line
    for label in [*(box.name for box in CARD), "Total", "Now"]:
        assert any(line.startswith(label) for line in lines), "\n".join(lines)
    assert "0:45 paused" in " ".join(lines)
