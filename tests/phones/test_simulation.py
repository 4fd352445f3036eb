"""Made-up games from phones and a typist, in which anything may happen between two taps."""

from collections import Counter
from functools import partial

import pytest

from scorekeeper.engine.rules import RULE_SETS
from tests.phones.pages import chromium
from tests.phones.simulated_phones import BarePhone, PagePhone
from tests.phones.simulation import Simulation
from tests.records.browser import needs_browser
from tests.running import with_repeats

TABLES = [("calls", "any"), ("yahtzee", "seats"), ("yahtzee", "any"), ("calls", "seats")]
MUST_HAPPEN = {
    *("reload", "rename", "reseat", "restart", "add", "remove", "mend", "mends on a phone", "cuts"),
    *("undo", "undo_at_the_laptop", "placed at the bell", "jokers"),
    *("interruptions under a running clock", "interruptions under a rung clock"),
}


@pytest.mark.parametrize("batch", with_repeats([0], range(25)))
def test_at_the_server_every_card_is_what_its_player_threw(tmp_path, batch):
    done = Counter()
    for at, table in enumerate(TABLES):
        done += Simulation(tmp_path / str(at), f"{batch} {at}", BarePhone, *table).play()
    assert MUST_HAPPEN - done.keys() == set()


@needs_browser
@pytest.mark.parametrize(
    ("seed", "is_short"), with_repeats([(0, True)], [(seed, False) for seed in range(4)])
)
def test_in_chromium_every_card_is_what_its_player_threw(tmp_path, seed, is_short):
    rules, order = TABLES[seed % len(TABLES)]
    with chromium() as browser:
        names = {box.key: box.name for box in RULE_SETS[rules].card}
        phone = partial(PagePhone, browser, box_names=names)
        done = Simulation(tmp_path, seed, phone, rules, order, is_short).play()
    assert done["cuts"] and done["reload"]
    assert done["mends on a phone"] or rules == "yahtzee"  # where most cards have five alike
