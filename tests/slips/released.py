"""Types rounds at the prompt of a checkout that has no open lines. It runs as a script.

Standard input has the games as JSON, and standard output gets the counts. Each round is undone and
typed again without its slips, so that no slip is blamed for a later round.
"""

import json
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from saves import cards_of, new_game, wrong_scores

import scorekeeper
from scorekeeper.cli.prompt.sitting import Setup, Sitting
from scorekeeper.errors import YachtError


def type_lines(sitting, lines, true_cards):
    """How many lines were refused, and how many wrong scores were saved."""
    refused, wrong = 0, set()
    for line in lines:
        try:
            sitting.submit(line)
        except YachtError:
            refused += 1
        wrong |= wrong_scores(cards_of(sitting.table.load().game), true_cards)
    return refused, len(wrong)


def play(game, counts, rounds):
    with (
        new_game(game["rules"], game["names"]) as session,
        closing(Sitting(session, Setup(), is_live=True)) as sitting,
    ):
        for typed, true in game["rounds"]:
            if counts["rounds"] == rounds:
                return
            start = sitting.saved.log.position
            refused, wrong = type_lines(sitting, typed, game["cards"])
            if steps := sitting.saved.log.position - start:
                sitting.submit(f"undo {steps}")
            if any(type_lines(sitting, true, game["cards"])):
                counts["games stopped, since it cannot read a true line"] += 1
                return
            counts.update({"rounds": 1, "lines refused": refused, "wrong scores": wrong})
            counts["rounds with a wrong score"] += wrong > 0


if __name__ == "__main__":
    checkout, rounds = Path(sys.argv[1]), int(sys.argv[2])
    if not Path(scorekeeper.__file__).is_relative_to(checkout):
        sys.exit(f"{checkout} has no scorekeeper package.")
    counts = Counter()
    for game in json.load(sys.stdin):
        if counts["rounds"] < rounds:
            play(game, counts, rounds)
    json.dump(counts, sys.stdout)
