"""What it costs to list and to review a few years of games, and to finish one more."""

import random
import shutil
from datetime import date, timedelta

from tests.benchmarks.measuring import EIGHT, ratio, restorer, run, side_by_side, timed, yacht
from tests.naive import BOXES

GAMES = 300


def measure(folder):
    home = filled_home(folder)
    stats, games, review = (
        yacht(home, "stats"),
        yacht(home, "games"),
        yacht(home, "review", "--all"),
    )
    first_review = timed(review)
    plain, listing, reviewing = side_by_side(stats, games, review, runs=40)
    yield ratio(f"games, {GAMES} games, to stats", listing, plain, 1.3)
    again = ratio(f"review --all, {GAMES} games, the second time, to stats", reviewing, plain, 3)
    yield again._replace(detail=f"{again.detail}; the first took {first_review:.1f} s")
    yield from _finishing(home, folder / "alone")


def _finishing(home, alone):
    """The entry that ends a game, which looks for records among all the others."""
    lines = [f"{name} 12346 {box}" for box in BOXES for name in EIGHT[:4]]
    for each in (home, alone):
        run(yacht(each, "play", *EIGHT[:4]), "\n".join(lines[:-1]))
    finishes = [yacht(each, "score", "66666", "yacht") for each in (home, alone)]
    reset = restorer(home / f"games/{GAMES + 1}.json", alone / "games/1.json")

    def reset_and_forget():
        reset()
        shutil.rmtree(home / "cache")

    yield ratio(
        f"The finish, {GAMES} games to 1", *side_by_side(*finishes, runs=40, reset=reset), 2
    )
    first_time = side_by_side(*finishes, runs=40, reset=reset_and_forget)
    yield ratio(f"The finish, {GAMES} games to 1, with the cache lost", *first_time, 2)


def filled_home(folder):
    """Four of eight players a game, and three throws in every turn."""
    folder.mkdir()
    rng, paths = random.Random(1), [folder / f"{number:03}.txt" for number in range(GAMES)]
    for number, path in enumerate(paths):
        names = rng.sample(EIGHT, 4)
        turns = [_turn(rng, name, box) for box in rng.sample(BOXES, len(BOXES)) for name in names]
        day = date(2020, 1, 1) + timedelta(3 * number)
        path.write_text("\n".join([f"date: {day}", f"players: {','.join(names)}", *turns]))
    run(yacht(folder / "home", "import", *paths))
    return folder / "home"


def _turn(rng, name, box):
    first, second, third = ("".join(rng.choices("123456", k=count)) for count in (5, 3, 2))
    return (
        f"{name} {first}\n{name} {first[:2]}+{second}\n{name} {first[:2]}{second[0]}+{third} {box}"
    )
