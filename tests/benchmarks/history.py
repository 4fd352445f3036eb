"""How cost grows with the number of saved games, and with a transcript's length."""

import shutil

from scorekeeper.notation.text_files import LARGEST_FILE
from scorekeeper.notation.transcripts import read_transcript
from tests.benchmarks.measuring import (
    EIGHT,
    called_rounds,
    peak_memory,
    ratio,
    restorer,
    run,
    side_by_side,
    start_game,
    yacht,
)
from tests.running import EXAMPLES


def measure(folder):
    one, thousand, many = (_home(folder / str(count), count) for count in (1, 1000, 10_000))
    reset = restorer(one / "games/1.json", many / "games/10000.json")
    scores = [yacht(home, "score", "Ann", "44441", "4s") for home in (many, one)]
    yield ratio("An entry, 10,000 games to 1", *side_by_side(*scores, runs=40, reset=reset), 1.1)
    stats = [yacht(home, "stats", "Ann") for home in (many, thousand)]
    yield ratio("stats, 10,000 games to 1,000", *side_by_side(*stats, runs=3), 10)
    yield peak_memory("stats on 10,000 games, peak memory", stats[0], 100)
    longest, tenth = _transcript(LARGEST_FILE), _transcript(LARGEST_FILE // 10)
    replays = side_by_side(lambda: read_transcript(longest), lambda: read_transcript(tenth), runs=3)
    yield ratio("Replay, 1 MB to a tenth of it", *replays, 12)


def _home(home, count):
    """Copies of a finished game, then one that has just begun."""
    if count > 1:
        run(yacht(home, "import", EXAMPLES / "called-game.txt"))
    for number in range(2, count):
        shutil.copy(home / "games/1.json", home / f"games/{number}.json")
    start_game(home, rounds=0)
    return home


def _transcript(size):
    """A game with as many corrections and undos as fit the size."""
    game = "\n".join([f"players: {','.join(EIGHT)}", *called_rounds(11)]) + "\n"
    more = "Ann 44426\nAnn 444+25 yacht\nundo\nundo\nfix Bob ones --dice 11112\n"
    return game + more * ((size - len(game)) // len(more))
