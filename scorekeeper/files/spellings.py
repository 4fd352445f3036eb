"""Finding the names in a sheet that may be slips for those of its regular players."""

from collections import Counter
from collections.abc import Iterable

from scorekeeper.engine.seats import name_key
from scorekeeper.files.import_steps import Pending
from scorekeeper.files.incoming import Refused, refused
from scorekeeper.phrases import quoted
from scorekeeper.records.people import bare_name, nearest_name

_FEWEST_GAMES_OF_A_REGULAR = 3
_MOST_REGULARS = 50
_ADVICE = "Mend a mistyped name; or, if those are other players, give --new-names."


def without_misspelt(
    games: list[Pending], known: Iterable[str]
) -> tuple[list[Pending], list[Refused]]:
    """A file's games, and the refusals of those with a new name that is like an absent regular's.

    The name must stand in only one game, or differ from the regular's only in its accents.
    """
    counts = Counter(name for game in games for name in game.game.outline.names)
    regulars = [
        name for name, it in counts.most_common(_MOST_REGULARS) if it >= _FEWEST_GAMES_OF_A_REGULAR
    ]
    known_keys = set(map(name_key, known))

    def meant_by(name: str, game: Pending) -> str | None:
        if name_key(name) in known_keys:
            return None
        seated = game.game.sketch.names
        rank = regulars.index(name) if name in regulars else len(regulars)
        absent = [other for other in regulars[:rank] if name_key(other) not in seated]
        if counts[name] == 1:
            return nearest_name(name, absent)
        return next((other for other in absent if bare_name(other) == bare_name(name)), None)

    kept, doubtful = [], []
    for game in games:
        is_typed = game.origin.kind == "sheet" and not game.origin.is_our_export
        names = game.game.outline.names if is_typed else []
        slips = [(name, meant) for name in names if (meant := meant_by(name, game))]
        for name, meant in slips[:1]:
            place = game.origin.place
            cause = f"{place}: {quoted(name)} may be a slip for {quoted(meant)}."
            doubtful.append(refused(place, cause, _ADVICE))
        if not slips:
            kept.append(game)
    return kept, doubtful
