"""How cost grows with the number of saved games, and with a transcript's length."""

import gc
import shutil
from functools import partial

from scorekeeper import replay
from scorekeeper.__main__ import GC_THRESHOLD
from scorekeeper.notation.text_files import LARGEST_FILE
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
from tests.running import EXAMPLES, Yacht


def measure(folder):
    one, thousand, many = (_home(folder / str(count), count) for count in (1, 1000, 10_000))
    reset = restorer(one / "games/1.json", many / "games/10000.json")
    scores = [yacht(home, "score", "Ann", "44441", "4s") for home in (many, one)]
    yield ratio("An entry, 10,000 games to 1", *side_by_side(*scores, runs=160, reset=reset), 1.1)
    stats = [yacht(home, "stats", "Ann") for home in (many, thousand)]
    yield ratio("stats, 10,000 games to 1,000", *side_by_side(*stats, runs=3), 10)
    yield peak_memory("stats on 10,000 games, peak memory", stats[0], 100)
    for what, transcript in _LONG_TRANSCRIPTS.items():
        # Ten tenths take as long as the whole, so both sides meet as much of the machine's noise.
        whole = partial(_replay_as_the_command_does, transcript(LARGEST_FILE), times=1)
        tenths = partial(_replay_as_the_command_does, transcript(LARGEST_FILE // 10), times=10)
        long, short = side_by_side(whole, tenths, runs=5)
        yield ratio(f"Replay of {what}, 1 MB to a tenth of it", long, short / 10, 12)
    yield from _piping(folder / "piped")


def _piping(home):
    """In this process too, so that start-up cannot hide the cost of saving."""

    def pipe(names, lines, times):
        for _ in range(times):
            Yacht(home)("play", *names, "--set=max_players=100", stdin="\n".join(lines))

    names = [f"P{seat}" for seat in range(100)]
    game = called_rounds(11, names)
    whole, tenths = partial(pipe, names, game, 1), partial(pipe, names, game[: len(game) // 10], 10)
    long, short = side_by_side(whole, tenths, runs=5)
    yield ratio("Piping 4,400 lines of a 100-player game, to a tenth", long, short / 10, 12)


def _replay_as_the_command_does(transcript, times):
    usual = gc.get_threshold()
    gc.set_threshold(GC_THRESHOLD)
    for _ in range(times):
        replay(transcript)
    gc.set_threshold(*usual)


def _home(home, count):
    """Copies of a finished game, then one that has just begun."""
    if count > 1:
        run(yacht(home, "import", EXAMPLES / "called-game.txt"))
    for number in range(2, count):
        shutil.copy(home / "games/1.json", home / f"games/{number}.json")
    start_game(home, rounds=0)
    return home


def _filled(game, more, size):
    return game + more * ((size - len(game)) // len(more))


def _corrections(size):
    game = "\n".join([f"players: {','.join(EIGHT)}", *called_rounds(11), ""])
    more = "Ann 44426\nAnn 444+25 yacht\nundo\nundo\nfix Bob ones --dice 11112\n"
    return _filled(game, more, size)


def _long_undos(size):
    game = _filled("players: Ann, Bob\n", "leave Bob\njoin Bob\n", size // 2)
    steps = game.count("\n") - 1
    return _filled(game, f"undo {steps:05}\nredo {steps:05}\n", size)


def _settings(size):
    return _filled("players: Ann\n", "set: yacht=60\n", size)


_LONG_TRANSCRIPTS = {"corrections": _corrections, "long undos": _long_undos, "settings": _settings}
