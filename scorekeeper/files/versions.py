"""Which of several versions of one game is the newest, so that no import undoes a mend."""

from collections import defaultdict

from scorekeeper.files.import_steps import ImportStep, Pending
from scorekeeper.files.incoming import Refused, refused
from scorekeeper.files.twins import UNDATED, Known
from scorekeeper.phrases import listed

_GO_BACK = "To go back to an older version, delete the saved game first."


def only_the_newest(steps: list[ImportStep]) -> tuple[list[ImportStep], list[Refused]]:
    """The steps, with none that would replace a game by an older version, and the refusals.

    Several files that do not show which is the newest are refused.
    """
    versions: defaultdict[Known, list[ImportStep]] = defaultdict(list)
    for step in steps:
        versions[step.game].append(step)
    newest = {game: _newest_among(its) for game, its in versions.items()}
    doubts = {
        game: refusal
        for game, its in versions.items()
        if (refusal := _doubt_about(its, newest[game]))
    }

    def is_outdated(step: ImportStep) -> bool:
        return step.do == "replace" and bool(newest[step.game]) and step not in newest[step.game]

    kept = (step for step in steps if step.game not in doubts)
    taken = [step._replace(do="nothing") if is_outdated(step) else step for step in kept]
    return taken, list(doubts.values())


def _newest_among(versions: list[ImportStep]) -> list[ImportStep]:
    """Those that no other file's version is known to follow."""
    if len(_files_of(versions)) == 1 or all(step.do != "replace" for step in versions):
        return versions
    return [step for step in versions if not any(_is_older(step, other) for other in versions)]


def _files_of(versions: list[ImportStep]) -> list[str]:
    return list(dict.fromkeys(step.pending.origin.place.file for step in versions))


def _doubt_about(versions: list[ImportStep], newest: list[ImportStep]) -> Refused | None:
    files, saving = _files_of(versions), [step for step in newest if step.do != "nothing"]
    if len(files) > 1 and (not newest or len({step.pending.fingerprint for step in saving}) > 1):
        place = versions[-1].pending.origin.place
        cause = f"{listed(files)} differ about one game ({place}), and either may be newer."
        return refused(place, cause, "Import only the file that is right.")
    for step in saving:
        place, number = step.pending.origin.place, step.game.outline.number
        is_a_backup = step.pending.origin.kind == "save"
        if (
            step.do == "replace"
            and number
            and not is_a_backup
            and is_from_before(step.pending, step.game)
        ):
            cause = f"{place} is game {number} as it was before a mend, so it is not taken."
            return refused(place, cause, _GO_BACK)
    return None


def is_from_before(pending: Pending, game: Known) -> bool:
    """Whether the game was just as the pending one before a mend, and that was not mended back."""
    day, digest = pending.fingerprint
    was_so = any(it.digest == digest and day in (UNDATED, it.day) for it in game.memory.earlier)
    was_mended_back = {pending.fingerprint, game.fingerprint} <= set(pending.game.memory.earlier)
    return was_so and not was_mended_back


def _is_older(step: ImportStep, other: ImportStep) -> bool:
    """Whether one file's version of a game is older than another's.

    Of a file that is saved already and one that is not, the second is the newer unless the saved
    game remembers having been that.
    """
    if step.pending.fingerprint == other.pending.fingerprint:
        return False
    if step.do == "nothing":
        return other.do != "nothing" and not _is_older(other, step)
    is_before_the_saved = other.do == "nothing" and is_from_before(step.pending, step.game)
    return is_before_the_saved or is_from_before(step.pending, other.pending.game)
