from datetime import date

import pytest
from hypothesis import given
from rich.text import Text

from scorekeeper.actions.previewing import effect_of, preview_entry
from scorekeeper.engine.clock import Reading
from scorekeeper.engine.events import TimeUp
from scorekeeper.engine.log import Changes, Log
from scorekeeper.errors import IllegalError
from scorekeeper.store.documents import Saved
from scorekeeper.views.clock import BELL, clock_face
from scorekeeper.views.confirmations import brief_confirmation
from scorekeeper.views.preview import preview_line
from scorekeeper.views.screen import Screen, draw
from tests.games import CARD, enter, played_logs, table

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


@pytest.mark.parametrize("length", [4, 11, 40])
@pytest.mark.parametrize("line", ["", "b 44441 4s"])
def test_eight_players_keep_their_whole_card_beside_the_preview_at_the_bell(length, line):
    names = [f"{initial}{'n' * 39}"[:length] for initial in "ABCDEFGH"]
    log = enter(table(names, upper_bonus=35), *(f"{name} 12345" for name in names))
    effect = preview_entry(log, line, None) if line else effect_of(log, TimeUp())
    saved, face = Saved(1, date(2026, 12, 18), log), clock_face(Reading("rung"))
    screen = Screen(saved, [Text(BELL)], clock=face, preview=[preview_line(effect, 80)])
    shown = " ".join(" ".join(line.plain for line in draw(screen, 80, 23)).split())
    assert all(label in shown for label in ("Ones", "Total", "Now", "Time is up"))
    assert (shown.count("30 in Little"), shown.count("16 in Fours")) == ((0, 1) if line else (8, 0))


@given(played_logs())
def test_every_kind_of_entry_has_a_preview_and_a_confirmation(log):
    earlier = Log(log.start)
    for step in log.steps[:60]:
        effect = effect_of(earlier, step.event)
        assert len(preview_line(effect, 80)) > len("Enter → ")
        assert brief_confirmation(*effect)[0].plain.endswith((".", "!"))
        earlier.enter(step.event)


@pytest.mark.parametrize("preview_lines", [1, 3])
def test_a_long_refusal_is_never_cut_short_of_its_mend(preview_lines):
    names = [f"{initial}{'n' * 10}" for initial in "ABCDEFGH"]
    log = enter(table(names, upper_bonus=35), "a 44441 4s")
    with pytest.raises(IllegalError) as refusal:
        enter(log, "a 22555 fh")
    saved, message = Saved(1, date(2026, 12, 18), log), str(refusal.value)
    screen = Screen(saved, [Text(message)], preview=[Text("x" * 80 * preview_lines)])
    shown = " ".join(" ".join(line.plain for line in draw(screen, 80, 23)).split())
    is_shown = preview_lines == 1
    assert ("already scored" in shown, message in shown) == (is_shown, is_shown)
