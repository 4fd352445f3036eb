"""Plays seeded games with whichever release is installed, and prints what it says of them.

Usage: old_player.py GAMES, with YACHT_HOME set. It uses only the commands of the first release.
"""

import io
import json
import random
import sys
from contextlib import redirect_stderr, redirect_stdout

from scorekeeper.cli.app import run

NAMES = ["Ann", "Mary Lou", "O'Brien", "Zoë", "Иван", "Tally", "Merge", "Scratch"]
BOXES = ["ones", "twos", "threes", "fours", "fives", "sixes", "fh", "4k", "ss", "bs", "ch", "yacht"]
RULES = [
    *(["--rules", name] for name in ("calls", "calls", "classic", "yacht-dice")),
    ["--set", "upper_bonus=35", "--set", "yacht_is_full_house=true", "--set", "order=seats"],
]


def yacht(*words):
    """What it printed; None if it refused."""
    printed = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(printed), redirect_stderr(io.StringIO()):
        code = run(list(words))
    return None if code else printed.buffer.getvalue().decode()


def standings():
    return json.loads(yacht("standings", "--json"))


def slip(rng, name, hand, box):
    """Whatever is not the next score. Many are refused, which is no matter."""
    return rng.choice(
        [
            *[["call", name, box], ["throw", name, hand]] * 3,
            ["throw", name, f"{hand[:2]}+{hand[2:]}"],
            ["fix", name, box, *rng.choice([["--dice", hand], ["--called"], ["--not-called"]])],
            ["fix", name, box, "--to", rng.choice(BOXES)],
            *(["timeup"], ["undo"], ["undo", "2"], ["redo"]),
            rng.choice([["join", rng.choice(NAMES)], ["leave", name]]),
            ["rename", name, rng.choice(NAMES)],
        ]
    )


def play(rng):
    yacht("new", *rng.sample(NAMES, rng.randint(1, 4)), *rng.choice(RULES))
    is_level = rng.random() < 0.4  # the same dice for everyone, so that there are tie-breaks
    for _ in range(rng.choice([20, 300, 300, 300])):
        now = standings()
        if now["status"] == "finished":
            break
        name = rng.choice(now["waiting"])
        player = next(each for each in now["players"] if each["name"] == name)
        hand = "12346" if is_level else "".join(rng.choices("123456", k=5))
        if now["status"] == "tiebreak":
            comes_or_goes = rng.choice([["leave", name], ["join", rng.choice(NAMES)]])
            yacht(*(comes_or_goes if rng.random() < 0.2 else ["tiebreak", name, rng.choice("56")]))
        elif rng.random() < (0.05 if is_level else 0.5):
            yacht(*slip(rng, name, hand, rng.choice(BOXES)))
        else:
            for box in [player["call"]] if player["call"] else rng.sample(BOXES, len(BOXES)):
                if yacht("score", name, hand, box) or yacht("score", name, box):
                    break
    if rng.random() < 0.2:
        yacht("undo", "2")
    return {"standings": standings(), "transcript": yacht("export")}


if __name__ == "__main__":
    games = [play(random.Random(seed)) for seed in range(int(sys.argv[1]))]
    print(json.dumps({"games": games, "stats": json.loads(yacht("stats", "--json"))}))
