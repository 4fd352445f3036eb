"""Games' numbers as people list them: 2-5,8."""

import re

from scorekeeper.errors import MalformedError
from scorekeeper.phrases import quoted


def read_numbers(text: str) -> tuple[range, ...]:
    runs = []
    for piece in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip(",; ")):
        found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", piece)
        if not found:
            raise MalformedError(f"{quoted(text)} is not a list of games' numbers, such as 2-5,8.")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise MalformedError(f"The games {first}-{last} run backward; write {last}-{first}.")
        runs.append(range(first, last + 1))
    return tuple(runs)
