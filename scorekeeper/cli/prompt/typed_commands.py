"""The action that each command calls when it is typed at the prompt."""

from enum import StrEnum
from typing import TypeVar

from scorekeeper.actions import (
    archive,
    editing,
    exporting,
    importing,
    looking,
    people,
    starting,
    tallying,
)
from scorekeeper.actions.replies import FileContents, Help, ImportStoppedError, Reply
from scorekeeper.actions.selecting import read_selection
from scorekeeper.actions.session import Session
from scorekeeper.cli.output import NEEDS_A_FILE
from scorekeeper.cli.prompt.typed_coaching import ask_the_coach
from scorekeeper.cli.saving import standings_to_file
from scorekeeper.engine.boxes import Card
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.files.formats import Format
from scorekeeper.files.incoming import Blank, Reading, Twins
from scorekeeper.notation import flags
from scorekeeper.notation.arguments import Arguments, misuse, read_arguments
from scorekeeper.notation.flags import Flag
from scorekeeper.notation.text_files import read_encoding
from scorekeeper.notation.verbs import VERBS, Verb
from scorekeeper.phrases import counted, listed, quoted
from scorekeeper.records.selection import Selection
from scorekeeper.records.tally import By
from scorekeeper.terminal.json_replies import as_json

Choice = TypeVar("Choice", bound=StrEnum)


def run_command(session: Session, verb: Verb, text: str, card: Card) -> Reply:
    if {verb.word, text.casefold()} == {"print", "tally"}:  # in either order
        verb, text = VERBS["tally"], flags.OPEN.name
    typed = read_arguments(verb, text)
    if typed.has(flags.HELP):
        return Help(verb, card)
    _refuse_standard_input(typed)
    for_the_sitting, encoding = session.encoding, typed.value(flags.ENCODING)
    try:
        if encoding is not None:
            session.encoding = read_encoding(encoding)
        reply = _act(session, typed)
    finally:
        session.encoding = for_the_sitting
    if isinstance(reply, FileContents) and not reply.is_text:
        raise YachtError(NEEDS_A_FILE)
    return as_json(reply) if typed.has(flags.JSON) and not typed.has(flags.OUTPUT) else reply


def _act(session: Session, typed: Arguments) -> Reply:
    file, force, is_json = typed.value(flags.OUTPUT), typed.has(flags.FORCE), typed.has(flags.JSON)
    match typed.verb.word:
        case "play":
            raise YachtError("You are already at the table; new Ann Bob starts another game.")
        case "new":
            return starting.new(
                session,
                typed.words,
                rules=typed.value(flags.RULES),
                settings=typed.values(flags.SET),
                first=typed.value(flags.FIRST),
                shuffle=typed.has(flags.SHUFFLE),
                filing=starting.read_filing(typed.value(flags.DATE), typed.value(flags.EVENT)),
            )
        case "rematch":
            return starting.rematch(session)
        case "card" if typed.has(flags.WATCH):
            raise YachtError("The card here is already live; run card --watch in another terminal.")
        case "card" if typed.has(flags.WITH_CHANCES):
            raise YachtError("Here, chances on keeps them with the card.")
        case "card":
            return looking.card(session)
        case "standings":
            standings = looking.standings(session, with_marks=not is_json)
            if file is None:
                return standings
            return standings_to_file(session, standings, is_json, file, force)
        case "log":
            return looking.log(session)
        case "rules":
            which = typed.only_word() if typed.words else None
            return looking.rules(session, which, typed.has(flags.TOML), file, force)
        case "odds" | "hint" | "chances":
            return ask_the_coach(session, typed)
        case "review":
            from scorekeeper.actions.reviewing import review  # with NumPy

            return review(session, typed.words, _selection(typed))
        case "games":
            return archive.games(session, _selection(typed))
        case "tally":
            return _tally(session, typed)
        case "edit":
            return editing.edit(
                session,
                typed.words,
                day=typed.value(flags.DATE),
                occasion=typed.value(flags.EVENT),
                no_occasion=typed.has(flags.NO_EVENT),
                rules=typed.value(flags.RULES),
                settings=typed.values(flags.SET),
            )
        case "merge":
            return people.merge(session, typed.words, typed.has(flags.UNDO))
        case "resume":
            return starting.resume(session, _game_number(typed))
        case "delete":
            return archive.delete(session, _game_number(typed), lambda game: typed.has(flags.YES))
        case "stats":
            return archive.stats(session, typed.words, _selection(typed))
        case "replay":
            return importing.replay(session, typed.only_word(), _reading(session, typed))
        case "import":
            return _import(session, typed)
        case "export" | "print":
            opens = typed.verb.word == "print" or typed.has(flags.OPEN)
            action = exporting.open_sheet if opens else exporting.export
            kind = _choice(typed, flags.FORMAT, Format)
            return action(
                session, _selection(typed), kind, file, force, typed.has(flags.WITH_CHANCES)
            )
    raise YachtError(f"{typed.verb.word} works only in a shell, as yacht {typed.verb.word}.")


def _selection(typed: Arguments) -> Selection | None:
    since, until = typed.value(flags.SINCE), typed.value(flags.UNTIL)
    occasion, numbers = typed.value(flags.OF_EVENT), typed.value(flags.GAMES)
    return read_selection(since, until, occasion, numbers, typed.has(flags.ALL))


def _tally(session: Session, typed: Arguments) -> Reply:
    selection, by = _selection(typed), _choice(typed, flags.BY, By) or By.WINS
    file, opens = typed.value(flags.OUTPUT), typed.has(flags.OPEN)
    if file is None and not opens:
        return tallying.tally(session, selection, by)
    if typed.has(flags.JSON):
        raise misuse(typed.verb, "writes a page or JSON, not both")
    return tallying.print_tally(session, selection, by, file, typed.has(flags.FORCE), opens)


def _reading(session: Session, typed: Arguments) -> Reading:
    return importing.how_to_read(
        session,
        typed.value(flags.RULES),
        typed.values(flags.SET),
        _choice(typed, flags.BLANK, Blank),
        typed.value(flags.DATE),
        typed.value(flags.EVENT),
    )


def _import(session: Session, typed: Arguments) -> Reply:
    reading, twins = _reading(session, typed), _choice(typed, flags.TWINS, Twins)
    try:
        skips_refused = typed.has(flags.SKIP_REFUSED)
        return importing.import_games(session, typed.words, reading, twins, skips_refused)
    except ImportStoppedError as stopped:
        saved = counted(len(stopped.so_far.games), "earlier game")
        raise StorageError(f"{stopped} Kept all the same: {saved}.") from None


def _refuse_standard_input(typed: Arguments) -> None:
    """It holds the table's own lines."""
    files = typed.values(flags.RULES) + (typed.words if "FILE" in typed.verb.slots else [])
    if any(file.strip() == "-" for file in files):
        raise misuse(typed.verb, "cannot read standard input at the prompt; name a file")


def _game_number(typed: Arguments) -> int:
    word = typed.only_word()
    try:
        return int(word)
    except ValueError:
        raise misuse(typed.verb, f"takes a game's number, not {quoted(word)}") from None


def _choice(typed: Arguments, flag: Flag, choices: type[Choice]) -> Choice | None:
    word = typed.value(flag)
    try:
        return None if word is None else choices(word.casefold())
    except ValueError:
        raise misuse(typed.verb, f"takes {flag.name} {listed(choices, 'or')}") from None
