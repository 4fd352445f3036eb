"""Run the simulation in Chromium on another checkout, to show that it can fail.

Usage: python -m tests.phones.on_a_release PATH GAMES. Every mend is typed, since the release of
save format 3 has none on its phones.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path


def main(checkout, games):
    sys.path.insert(0, checkout)  # before the package is first imported
    from scorekeeper.cli.commands import declare_all
    from scorekeeper.engine.rules import RULE_SETS
    from tests.phones.pages import chromium
    from tests.phones.simulated_phones import PagePhone
    from tests.phones.simulation import Simulation

    declare_all()
    names = {box.key: box.name for box in RULE_SETS["calls"].card}
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        phone = partial(PagePhone, browser, box_names=names)
        for seed in range(games):
            home = Path(folder, str(seed))
            game = Simulation(home, seed, phone, "calls", "any", mends_on_phones=False)
            try:
                game.play()
            except Exception as error:
                print(f"Game {seed} failed after {game.story[-3:]}: {str(error)[:300]}")
            else:
                print(f"Game {seed} was right.")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
