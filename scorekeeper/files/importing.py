"""The actions that read games from files: replay, which saves nothing, and import."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import DEFAULT_RULES
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.files.causes import explained
from scorekeeper.files.game_files import GameFile, matching_files
from scorekeeper.files.import_plan import ImportPlan
from scorekeeper.files.import_steps import ImportStep, carry_out, has_a_new_event, prepare
from scorekeeper.files.incoming import (
    Blank,
    HowToRead,
    Imported,
    Incoming,
    Refused,
    Twins,
    about_fitted_rules,
)
from scorekeeper.files.spellings import without_misspelt
from scorekeeper.files.versions import only_the_newest
from scorekeeper.notation.code_pages import in_words
from scorekeeper.notation.filing import read_day, read_occasion
from scorekeeper.notation.rule_sets import with_assignments
from scorekeeper.notation.text_files import source_name
from scorekeeper.phrases import as_one_argument, counted, first_of
from scorekeeper.records.history import known_names, listings
from scorekeeper.records.people import doubts_about, take_merges
from scorekeeper.records.tally_words import about_a_tie
from scorekeeper.session import Session
from scorekeeper.store.documents import Listing
from scorekeeper.store.scorelines import scorelines

_STEPS_A_FILE = 1000
_MOST_LISTED = 20
_MOST_PLACES, _MOST_PLACES_IN_A_REPLAY = 8, 200
_Kept = TypeVar("_Kept")


def how_to_read(
    session: Session,
    rules: str | None,
    settings: Sequence[str],
    blank: Blank | None,
    day: str | None = None,
    occasion: str | None = None,
    day_if_undated: str | None = None,
    takes_solo: bool = False,
) -> HowToRead:
    base = DEFAULT_RULES if rules is None else session.rules(rules)
    return HowToRead(
        given_rules=with_assignments(base, settings) if rules is not None or settings else None,
        blank=blank,
        day=None if day is None else read_day(day),
        occasion=None if occasion is None else read_occasion(occasion),
        day_if_undated=None if day_if_undated is None else read_day(day_if_undated),
        takes_solo=takes_solo,
    )


def replay(session: Session, file: str, reading: HowToRead) -> list[Game]:
    """The games in a file, none of which is saved."""
    first, *others = matching_files(file)
    if others:
        raise MalformedError(
            f"{source_name(file)} matches {1 + len(others):,} files, and replay takes one; name it."
        )
    source = GameFile(first, session.reader, reading)
    (games,), refused = _check_all(session, [source], lambda found: (found.log.game, found.origin))
    if refused:
        raise YachtError("\n".join(explained(refused, _MOST_PLACES_IN_A_REPLAY)))
    for note in source.notes:
        session.listener.note(note)
    if fitted := [game.rules.name for game, origin in games if origin.has_fitted_rules]:
        session.listener.note(about_fitted_rules(source.name, dict.fromkeys(fitted)))
    return [game for game, _ in games]


def import_games(
    session: Session,
    files: Sequence[str],
    reading: HowToRead,
    twins: Twins | None = None,
    skips_refused: bool = False,
    is_attended: bool = False,
    takes_new_names: bool = False,
) -> Imported:
    """Check every game in the files, and only then save those that are new."""
    matches = [file for name in files for file in matching_files(name)]
    sources = [GameFile(file, session.reader, reading) for file in matches]
    checked, refused = _check_all(session, sources, lambda found: prepare(found, reading))
    folder, highest = session.folder, session.folder.highest_number()

    def planned() -> ImportPlan:
        unreadable: dict[int, StorageError] = {}
        plan = ImportPlan(_saved_games(session, unreadable), twins, is_attended)
        saved_names = {name for names in plan.tables for name in names}
        for games in checked:
            kept, misspelt = (
                (games, []) if takes_new_names else without_misspelt(games, saved_names)
            )
            plan.refused += misspelt
            plan.take_file(kept)
        plan.steps, disputed = only_the_newest(plan.steps)
        plan.refused += disputed
        if twins is not Twins.ADD and any(step.do == "add" for step in plan.steps):
            doubts = [_may_be_saved_as(*each) for each in unreadable.items() if folder.has(each[0])]
            if doubts:
                raise StorageError(f"{doubts[0]} --twins add goes on. Nothing was imported.")
        _require_none_refused([*refused, *plan.refused], len(plan.steps), skips_refused)
        return plan

    plan, saving, known = planned(), list[ImportStep](), list[str]()
    if any(step.do != "nothing" for step in plan.steps):
        with folder.import_lock():
            if folder.highest_number() != highest:  # another import may have saved these
                plan = planned()
            saving, known = [it for it in plan.steps if it.do != "nothing"], known_names(session)
            _save(session, saving)
    carried = dict.fromkeys(merge for step in plan.steps for merge in step.pending.merges)
    merges = take_merges(session, carried, plan.tables)
    doubts = _doubts(session, saving, known) if saving else []
    left_out = [*refused, *plan.refused]
    notes = [note for source in sources for note in source.notes]
    notes += [*_first_few(plan.notes), *_on_other_events(plan.steps), *doubts]
    for note in [*notes, *explained(left_out, _MOST_PLACES)]:
        session.listener.note(note)
    remarks = [f"{it.name} was read as {in_words(it.code_page)}." for it in sources if it.code_page]
    remarks += _on_other_rules(plan.steps)
    return Imported([step.outcome for step in plan.steps], len(left_out), merges, remarks)


def _check_all(
    session: Session, sources: list[GameFile], keep: Callable[[Incoming], _Kept]
) -> tuple[list[list[_Kept]], list[Refused]]:
    """What is kept of each file's sound games, and the games that cannot be taken."""
    checked: list[list[_Kept]] = [[] for _ in sources]
    refused = []
    with session.listener.progress("Checking", known_slow=False) as progress:

        def report(files_done: int, share: float) -> None:
            progress(int((files_done + share) * _STEPS_A_FILE), len(sources) * _STEPS_A_FILE)

        for done, source in enumerate(sources):
            report(done, 0)
            for found in source.games(partial(report, done)):
                if isinstance(found, Incoming):
                    checked[done].append(keep(found))
                else:
                    refused.append(found)
                    if found.is_whole_file:
                        checked[done].clear()
    return checked, refused


def _saved_games(session: Session, unreadable: dict[int, StorageError]) -> Iterator[Listing]:
    """Each game that can be read. The others go into `unreadable`, by number."""
    numbers = session.with_progress("Reading games", session.folder.numbers())
    return listings(session.folder, numbers, unreadable.__setitem__)


def _may_be_saved_as(number: int, error: StorageError) -> str:
    return f"{error} If it is among these games, delete {number}, so that it cannot count twice."


def _require_none_refused(refused: list[Refused], sound: int, skips_refused: bool) -> None:
    if not refused or (skips_refused and sound):
        return
    lines = explained(refused, _MOST_PLACES)
    if sound:
        others = "the other game" if sound == 1 else f"the other {counted(sound, 'game')}"
        lines.append(f"--skip-refused takes {others}.")
    raise YachtError("\n".join([*lines, "Nothing was imported."]))


def _save(session: Session, saving: list[ImportStep]) -> None:
    done: list[ImportStep] = []
    try:
        for step in session.with_progress("Saving", saving):
            carry_out(step, session.folder)
            done.append(step)
        known_names(session)  # catalogues these games now, rather than at the start of the next
        with suppress(StorageError):  # and likewise, so that the next finish does not read them
            scorelines(session.folder, session.with_progress("Records", session.folder.numbers()))
    except StorageError as error:
        file = saving[len(done)].pending.origin.place.file
        raise StorageError(f"The import stopped at {file}. {error}{_kept(done)}") from None
    except KeyboardInterrupt:
        session.listener.note(f"The import was stopped.{_kept(done)}")
        raise


def _doubts(session: Session, saving: list[ImportStep], known: list[str]) -> list[str]:
    """The notes on the saved games' new names and on their ties."""
    notes = doubts_about(session, (step.pending.game.outline.names for step in saving), known)
    games = dict.fromkeys(step.game for step in saving if step.pending.origin.kind == "sheet")
    tied = [game.outline for game in games if game.outline.status == "tiebreak"]
    return [*notes, *(about_a_tie(game.number, game.waiting) for game in tied)]


def _first_few(notes: list[str]) -> list[str]:
    if len(notes) <= _MOST_LISTED:
        return notes
    return [*notes[:_MOST_LISTED], f"So are {len(notes) - _MOST_LISTED:,} more games."]


def _on_other_events(steps: list[ImportStep]) -> Iterator[str]:
    """A note for each event that a file gives to games which are saved already under another."""
    by_event: defaultdict[str, list[str]] = defaultdict(list)
    for step in steps:
        wanted, saved = step.pending.game.outline.occasion, step.game.outline
        is_other = name_key(wanted or "") != name_key(saved.occasion or "")
        is_news = step.pending.is_event_given or has_a_new_event(step.pending, step.game)
        if step.do == "nothing" and wanted and is_other and is_news:
            by_event[wanted].append(str(saved.number))
    for event, numbers in by_event.items():
        command = f"edit {','.join(numbers)} --event {as_one_argument(event)}"
        yield f"What was saved already is not under {event}; {command} files it there."


def _on_other_rules(steps: list[ImportStep]) -> Iterator[str]:
    """The edit for the games that were saved from a sheet before its rules became clear."""
    by_rules: defaultdict[str, list[str]] = defaultdict(list)
    for step in steps:
        fitted, saved = step.pending.game.sketch.rules, step.game.sketch.rules
        if (
            step.do == "nothing"
            and step.pending.origin.has_fitted_rules
            and fitted.base != saved.base
        ):
            by_rules[fitted.base].append(str(step.game.outline.number))
    for rules, numbers in by_rules.items():
        command = f"edit {','.join(numbers)} --rules {rules}"
        yield f"What was saved already has other rules than now fit; {command} brings it into line."


def _kept(done: list[ImportStep]) -> str:
    """The sentence that names the games which were saved before an import stopped, if any."""
    numbers = [f"game {each.game.outline.number}" for each in done]
    return f" Saved before that, and kept: {first_of(numbers, _MOST_LISTED)}." if numbers else ""
