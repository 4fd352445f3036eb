import re
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.text import Text

from scorekeeper.engine.clock import Reading
from scorekeeper.engine.events import TimeUp
from scorekeeper.engine.game import total
from scorekeeper.engine.log import Changes, Log
from scorekeeper.engine.standings import status
from scorekeeper.errors import IllegalError
from scorekeeper.records.history import PersonalBest
from scorekeeper.store.documents import Filing, Saved
from scorekeeper.table.bell import BELL
from scorekeeper.table.previews import effect_of, preview_entry
from scorekeeper.terminal.confirmations import brief_confirmation, preview_line
from scorekeeper.terminal.moments import moments_of
from scorekeeper.terminal.screens.scene import Prompt, Scene, Screen
from scorekeeper.terminal.screens.window import draw
from scorekeeper.terminal.widgets.text import Room
from tests.games import CARD, enter, full_rounds, played_logs, table, tied
from tests.running import card_row

PAUSED, RUNG, OFF = Reading("paused", 45), Reading("rung"), Reading("off")
EIGHT = "Ann Bob Cy Di Ed Flo Gus Hal"


def scene_of(log, clock=OFF, personal_best=None):
    moments = moments_of(log.steps[-1]) if log.steps else ()
    return Scene(Saved(1, Filing(date(2026, 12, 18)), log.copy()), moments, clock, personal_best)


def drawn(log, width=80, height=23, message=(), preview=(), clock=OFF):
    """The prompt has the 24th line. Without a preview, it is the second screen."""
    prompt = None if preview is None else Prompt(list(preview))
    return draw(Screen(scene_of(log, clock), list(message), prompt), Room(width, height))


def plain(lines):
    return [line.plain for line in lines]


def words(lines):
    return " ".join(" ".join(plain(lines)).split())


@pytest.mark.parametrize("length", range(4, 41, 4))
@pytest.mark.parametrize("dice", ["12345", "66666"])
def test_eight_players_keep_their_whole_card_and_the_clock_when_time_is_up(length, dice):
    names = [
        f"{initial}nn Featherstonehaugh of Ely and Wisbech"[:length].strip()
        for initial in "ABCDEFGH"
    ]
    log = enter(table(names, upper_bonus=35), *(f"{name} {dice}" for name in names), "timeup")
    message = brief_confirmation(log.steps[-1].event, Changes(undone=[], made=log.steps[-1:]))
    lines = plain(drawn(log, message=message, clock=PAUSED))
    for label in [*(box.name for box in CARD), "Total", "Now"]:
        assert any(line.startswith(label) for line in lines), "\n".join(lines)
    assert "0:45 paused" in " ".join(lines)


@pytest.mark.parametrize("length", [4, 11, 40])
@pytest.mark.parametrize("line", ["", "b 44441 4s"])
def test_eight_players_keep_their_whole_card_beside_the_preview_at_the_bell(length, line):
    names = [f"{initial}{'n' * 39}"[:length] for initial in "ABCDEFGH"]
    log = enter(table(names, upper_bonus=35), *(f"{name} 12345" for name in names))
    effect = preview_entry(log, line) if line else effect_of(log, TimeUp())
    shown = words(drawn(log, message=[Text(BELL)], preview=[preview_line(effect, 80)], clock=RUNG))
    assert all(label in shown for label in ("Ones", "Total", "Now", "Time is up"))
    assert (shown.count("30 in Little"), shown.count("16 in Fours")) == ((0, 1) if line else (8, 0))


@given(played_logs())
def test_every_kind_of_entry_has_a_preview_and_a_confirmation(log):
    earlier = Log(log.start)
    for step in log.steps[:60]:
        effect = effect_of(earlier, step.event)
        assert len(preview_line(effect, 80)) > len("Enter → ")
        assert brief_confirmation(effect.entry, effect.changes)[0].plain.endswith((".", "!"))
        earlier.enter(step.event)


@pytest.mark.parametrize("preview_lines", [1, 3])
def test_a_long_refusal_is_never_cut_short_of_its_mend(preview_lines):
    names = [f"{initial}{'n' * 10}" for initial in "ABCDEFGH"]
    log = enter(table(names, upper_bonus=35), "a 44441 4s")
    with pytest.raises(IllegalError) as refusal:
        enter(log, "a 22555 fh")
    message, preview = " ".join(str(refusal.value).split()), [Text("x" * 80 * preview_lines)]
    shown = words(drawn(log, message=[Text(message)], preview=preview))
    is_shown = preview_lines == 1
    assert ("already scored" in shown, message in shown) == (is_shown, is_shown)
    assert all(label in shown for label in ("Ones", "Total", "Now"))


@given(
    played_logs(),
    st.lists(st.tuples(st.integers(12, 240), st.integers(1, 70)), min_size=4, max_size=4),
    st.sampled_from([OFF, PAUSED, RUNG, Reading("running", 3600), Reading("waiting", 45)]),
    st.sampled_from([None, PersonalBest(), PersonalBest(3, 250, 180.25)]),
    st.booleans(),
)
def test_any_game_fills_any_window_exactly(log, sizes, clock, personal_best, has_half_blocks):
    scene = scene_of(log, clock, personal_best if log.game.has_one_player else None)
    for width, height in [*sizes, (80, 23), (120, 39), (200, 49)]:
        for prompt in (Prompt([]), None):
            lines = draw(Screen(scene, [], prompt), Room(width, height, has_half_blocks))
            assert len(lines) == height
            assert width < 30 or max(line.cell_len for line in lines) <= width, plain(lines)
            assert has_half_blocks or not {"▀", "▄"} & set(words(lines))
            for line in lines:
                assert all(one.end <= other.start for one, other in pairwise(line.spans))
            if width >= 80 and height >= 23:
                totals = [str(total(player, log.game.rules)) for player in log.game.players]
                if status(log.game) == "playing":
                    assert card_row(plain(lines), "Total") == totals
                else:
                    assert set(totals) <= set(re.findall(r"\d+", words(lines)))


@pytest.mark.parametrize("count", [2, 9, 30, 100])
@pytest.mark.parametrize("is_over", [False, True])
def test_every_player_of_a_large_table_is_on_some_page(count, is_over):
    names = [f"P{number}x" for number in range(count)]
    lines = full_rounds(names)[: None if is_over else count + 1]
    scene = scene_of(enter(table(names, "classic"), *lines))

    def page(turned, room):
        return words(draw(Screen(scene, [], Prompt([], turned=turned)), room))

    for room in (Room(40, 12), Room(80, 23), Room(200, 49)):
        pages = int(found[1]) if (found := re.search(r"Page \d+ of (\d+)", page(0, room))) else 1
        shown = " ".join(page(turned, room) for turned in range(pages))
        assert set(names) <= set(re.findall(r"\w+", shown)), room
        assert len(draw(Screen(scene, []), room)) == room.height


def test_panels_give_way_in_order_as_the_window_shrinks():
    log = enter(table(EIGHT), "Ann 44441 4s", "Bob 66612")

    def panels(width, height):
        shown = words(drawn(log, width, height))
        return [title for title in ("Standings", "Dice", "Latest") if title in shown]

    assert panels(120, 39) == panels(80, 49) == ["Standings", "Dice", "Latest"]
    assert panels(120, 21) == ["Standings", "Dice"]
    assert panels(80, 23) == []
    assert re.search("1st.*=2nd", words(drawn(log)))  # the places move on to the card


def test_the_card_keeps_still_while_a_turn_is_entered():
    log, tops = enter(table("Ann Bob Cy"), "Bob 12345 ss"), set()
    for line in ("Ann call 6s", "66612", "keep 666", "66", "6s"):
        effect = preview_entry(log, line)
        message = brief_confirmation(effect.entry, effect.changes)
        lines = plain(drawn(enter(log, line), message=message))
        total_row = next(y for y, each in enumerate(lines) if each.startswith("Total"))
        tops.add((total_row, *(bar.start() for bar in re.finditer("[│┃]", lines[total_row]))))
    assert len(tops) == 1


def test_the_latest_entries_show_every_kind_with_the_latest_first():
    log = enter(table(), "Ann 6s*", "12345", "fix Ann 12346", "6s", "Bob 4s 12", "fix Bob 4s 16")
    enter(log, "join Cy", "timeup", "Cy leaves")
    lines = [line.partition("│ ")[2] for line in plain(drawn(log, 120, 49))]
    shown = re.sub("[│┃]", " ", "\n".join(lines))
    entries = [
        *("Cy leaves", "time is up", "Cy joins", "Bob fix: Fours 16", "Bob Fours 12"),
        *(r"Ann 12346 Sixes 12\*", "Ann 12346 fix: throw", "Ann 12345 throw 1", "Ann calls Sixes"),
    ]
    assert re.search(".*".join(each.replace(" ", " +") for each in entries), shown, re.S)


def test_a_tie_break_in_progress_shows_who_is_to_throw_and_the_dice_so_far():
    shown = words(drawn(enter(tied("Ann Bob Cy"), "tiebreak Ann 4")))
    assert re.search(r"Ann 32 \S* tied .*Bob 32 \S* to throw", shown)
    assert ("Throw 1" in shown, shown.count("●"), "wins" in shown) == (True, 4, False)


@pytest.mark.parametrize("count", range(1, 9))
@pytest.mark.parametrize("width", [80, 100])
def test_a_taller_window_never_loses_a_panel_or_a_box(count, width):
    log, before = enter(table(EIGHT.split()[:count]), "Ann 44426"), set()
    for height in range(20, 60):
        shown = words(drawn(log, width, height))
        assert all(box.name in shown for box in CARD)
        panels = {title for title in ("Standings", "To beat", "Dice") if title in shown}
        assert panels >= before, height
        before = panels


@pytest.mark.parametrize(("length", "extra_yacht"), [(3, 0), (9, 0), (40, 0), (7, 100)])
@pytest.mark.parametrize("is_second_screen", [False, True])
@pytest.mark.parametrize("initials", ["ABCDEF", "ABCDEFGH"])
def test_fifteen_boxes_fit_80_by_24(initials, length, extra_yacht, is_second_screen):
    names = [f"{initial}nn Featherstonehaugh of Ely and Wisbech"[:length] for initial in initials]
    log = table(names, "yatzy", joker="forced", extra_yacht=extra_yacht)
    enter(log, *["66666 yatzy"] * len(names), "44444")
    message = [Text("A message of two lines. " * 6)]
    options = {"height": 24, "preview": None} if is_second_screen else {"preview": [Text("Enter")]}
    lines = plain(drawn(log, message=message, clock=PAUSED, **options))
    for label in [*(box.name for box in log.game.rules.card), "Bonus", "Total", "Now"]:
        assert len(card_row(lines, label)) == len(names)
    assert "0:45 paused" in " ".join(lines)


def test_the_card_shows_where_a_joker_may_go_and_what_it_pays():
    def offers(log):
        lines = plain(drawn(log))
        labels = [*(box.name for box in log.game.rules.card), "Yahtzee bonus"]
        cells = {label: card_row(lines, label)[0] for label in labels}
        return {label: cell for label, cell in cells.items() if "(" in cell}

    log = enter(table("Ann", "yahtzee"), "66666 yahtzee", "44444")
    assert offers(log) == {"Fours": "(20)", "Yahtzee bonus": "(+100)"}
    assert offers(enter(log, "fours", "44444")) == {
        **dict.fromkeys(["Three of a Kind", "Four of a Kind", "Chance"], "(20)"),
        **{"Full House": "(25)", "Small Straight": "(30)", "Large Straight": "(40)"},
        "Yahtzee bonus": "(+200)",
    }


def test_the_latest_entries_include_a_yacht_bonus():
    log = enter(table("Ann", "yahtzee"), "66666 yahtzee", "44444 fours")
    lines = [" ".join(line.split()) for line in plain(drawn(log, 120, 39))]
    assert any("Ann Yahtzee bonus 100" in line for line in lines)
