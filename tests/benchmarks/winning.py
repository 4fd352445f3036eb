"""How fast chances and play to win are, and the known figures that take too long for a test."""

import json
import random
import shutil
import statistics
import subprocess
import time
from functools import partial

from tests.benchmarks.measuring import (
    EIGHT,
    MINIMAL,
    Figure,
    peak_memory,
    ratio,
    run,
    side_by_side,
    yacht,
)
from tests.naive import BOXES
from tests.terminal import BACKSPACE, Terminal

KNOWN_FOR_200 = 0.218063
SLOWEST_SIX = ["fours", "fives", "sixes", "full_house", "four_of_a_kind", "choice"]
"""The boxes with the most different scores, which leave the most totals to tell apart."""


def measure(folder):
    yield from chances(folder / "chances")
    yield from six_boxes_open(folder)
    yield from from_an_empty_card(folder)
    yield keys_meanwhile(folder / "keys")


def start(home, open_boxes):
    """Eight players. The first has the open boxes given, and the others as many at random."""
    rng = random.Random(1)
    opens = [open_boxes, *(rng.sample(BOXES, len(open_boxes)) for _ in EIGHT[1:])]
    cards = [[box for box in BOXES if box not in each] for each in opens]
    lines = [
        f"{name} {''.join(rng.choices('123456', k=5))} {box}"
        for boxes in zip(*cards, strict=True)
        for name, box in zip(EIGHT, boxes, strict=True)
    ]
    run(yacht(home, "import", "-"), "\n".join([f"players: {','.join(EIGHT)}", *lines]))


def forget(home):
    shutil.rmtree(home / "cache", ignore_errors=True)


def chances(home):
    start(home, BOXES[1:])
    run(yacht(home, "throw", "44426"))
    command = yacht(home, "chances")
    minimal, cold, cached = side_by_side(
        MINIMAL, command, command, runs=60, reset=partial(forget, home)
    )
    yield ratio("yacht chances, eight players, from cold, to the minimal script", cold, minimal, 6)
    yield ratio("The same from the cache", cached, minimal, 2)
    forget(home)
    yield peak_memory("yacht chances from cold, peak memory", command, 300)


def six_boxes_open(folder):
    cards = {"the last six": BOXES[6:], "the slowest six": SLOWEST_SIX}
    for which, boxes in cards.items():
        start(folder / which, boxes)
    hints = [yacht(folder / which, "hint", "--win") for which in cards]
    minimal, *times = side_by_side(
        MINIMAL, *hints, runs=60, reset=lambda: [forget(folder / which) for which in cards]
    )
    for which, seconds in zip(cards, times, strict=True):
        yield ratio(
            f"yacht hint --win, {which} boxes open, from cold, to the minimal script",
            seconds,
            minimal,
            3.5,
        )


def from_an_empty_card(folder):
    alone, table, bonus = folder / "no calls", folder / "first throw", folder / "bonus"
    run(yacht(alone, "new", "Ann", "--set", "calls=false"))
    printed = subprocess.check_output(yacht(alone, "hint", "--target", 200, "--json"))
    found = json.loads(printed)["options"][0]["chance"]
    what = f"Playing for 200 from an empty card, distance from {KNOWN_FOR_200}"
    yield Figure(what, 1e6 * abs(found - KNOWN_FOR_200), 10, " millionths", f"{found:.8f}")
    start(table, BOXES)
    yield with_its_time("yacht hint --win, empty cards, peak memory", yacht(table, "hint", "--win"))
    run(yacht(bonus, "new", *EIGHT, "--rules", "yahtzee"))
    yield with_its_time("yacht chances, yahtzee from cold, peak memory", yacht(bonus, "chances"))


def with_its_time(what, command):
    started = time.perf_counter()
    memory = peak_memory(what, command, 300)
    return memory._replace(detail=f"{time.perf_counter() - started:.1f} s")


def keys_meanwhile(home):
    """Playing to win from an empty card keeps every core busy for as long as the keys take."""
    start(home, BOXES)
    run(yacht(home, "chances"))
    with Terminal("play", "--home", home) as terminal:
        terminal.wait_for("Ann>")
        terminal.enter("chances on", "Ann 12%")
        terminal.enter("hint on --win", "Hint: …")
        busy = statistics.median(_key_to_redraw(terminal) for _ in range(60))
        assert "Hint: …" in terminal.words, "the coach had finished"
        terminal.enter("hint off", "Hints are off")
        terminal.enter("chances off", "Chances are off")
        idle = statistics.median(_key_to_redraw(terminal) for _ in range(60))
    return ratio("A key while the coach is at work, to one with it off", busy, idle, 3)


def _key_to_redraw(terminal):
    seconds = terminal.seconds_to_redraw("4")
    assert terminal.lines[-1] == "Ann> 4", "the timed redraw did not show the key"
    terminal.type(BACKSPACE, lambda: terminal.lines[-1] == "Ann>")
    return seconds
