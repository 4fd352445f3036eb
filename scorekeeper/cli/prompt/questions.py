"""What `yacht play` asks before the card is shown: which game, or who plays and how."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from scorekeeper.cli import output, streams
from scorekeeper.engine.rules import DEFAULT_RULES, RULE_SETS, Rules
from scorekeeper.engine.seats import name_key, new_game
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.notation.new_names import read_name_arguments, read_spoken_names
from scorekeeper.notation.rule_sets import read_rules, with_assignments
from scorekeeper.notation.text_files import TextReader
from scorekeeper.phrases import counted, listed, quoted
from scorekeeper.records.games import unfinished_today
from scorekeeper.records.history import Outline, known_names
from scorekeeper.session import Session
from scorekeeper.store.documents import Saved
from scorekeeper.terminal.filing import result_of

T = TypeVar("T")

_NAMES_QUESTION = "Who is playing? Type their names, such as: Ann, Bob, Mary Lou"
_RULES_QUESTION = """\
Which rules?
  1 calls       all throw at once; call a box first for double (up to 8 players)
  2 classic     take turns; no calls
  3 yacht-dice  take turns; runs count as straights; a bonus for Ones to Sixes
  4 yahtzee     the 13-box card: Three of a Kind, jokers, 100 for a further one
  5 yatzy       the 15-box Nordic card: One Pair, Two Pairs, a bonus of 50
Type a number, a name or a .toml file, or just Enter for {usual}."""
_BACK = "back"
_SECONDS_TO_ANOTHER_SITTING = 8 * 3600

_Answerer = Callable[[], str]


def game_to_go_back_to(session: Session) -> int | None:
    """The saved game to open, or None if a new one is wanted instead.

    Piped lines are entries, never answers. Saved games are never passed over without a word.
    """
    if session.chosen is not None:
        return session.chosen
    if not streams.is_terminal(sys.stdin):
        return session.number() if session.folder.numbers() else None
    unfinished, current = unfinished_today(session), session.folder.marked_current()
    if len(unfinished) > 1:
        return _ask_which(unfinished, current)
    if current is None and (numbers := session.folder.numbers()):
        output.note(
            f"No game is current. To go back to one: Ctrl-C, then yacht resume {numbers[-1]}."
        )
    if current is not None and _is_long_over(session, current):
        output.note(
            f"Game {current} is finished. To go back to it: Ctrl-C, then yacht resume {current}."
        )
        return None
    return current


def game_to_go_on_with(session: Session, names: list[str], rules: Rules | None) -> int | None:
    """Today's unfinished game of the players who are named, if a person wants to go on with it.

    `rules` are those that were asked for, if any were.
    """
    wanted = set(map(name_key, read_name_arguments(names)))
    for outline in reversed(unfinished_today(session)):
        with suppress(StorageError):
            log = session.folder.load(outline.number).log
            tables = log.start.names, log.game.names_of(log.game.seated)
            is_theirs = any(set(map(name_key, each)) == wanted for each in tables)
            if is_theirs and log.position and rules in (None, log.game.rules):
                return outline.number if _wants_to_go_on(outline) else None
    return None


def _wants_to_go_on(game: Outline) -> bool:
    def read(answer: str) -> bool:
        if answer.casefold() not in ("", "y", "yes", "n", "no", "new"):
            raise MalformedError("Type y to go on with it, or n for a new game.")
        return not answer.casefold().startswith("n")

    return _ask(
        f"Game {game.number} from today is unfinished: {listed(game.names)}, {result_of(game)}.\n"
        "Go on with it? Type y or just Enter, or n for a new game.",
        read,
    )


def _is_long_over(session: Session, number: int) -> bool:
    if time.time() - session.folder.last_used(number) < _SECONDS_TO_ANOTHER_SITTING:
        return False
    return session.folder.listing(number).is_finished


def _ask_which(games: list[Outline], current: int | None) -> int | None:
    """Ask which game is this prompt's. The current game stays as it is, for other tables."""
    lines = [f"  {game.number}  {', '.join(game.names)}, {result_of(game)}" for game in games]
    numbers = [game.number for game in games]
    how = "Type its number, or new for a new game"

    def read(answer: str) -> int | None:
        if answer.casefold() in ("new", "n"):
            return None
        if not answer and current:
            return current
        for number in [*numbers, current] if current else numbers:
            if answer.casefold().removeprefix("game").strip() == str(number):
                return number
        raise MalformedError(f"Type {listed([*numbers, 'new'], 'or')}.")

    by_default = f", or just Enter for the current game, {current}" if current else ""
    question = ["Several games from today are unfinished. Which is yours?", *lines]
    return _ask("\n".join([*question, f"{how}{by_default}."]), read)


def ask_for_game(
    session: Session, rules: str | None, settings: list[str], last: Saved | None
) -> tuple[list[str], Rules]:
    """Ask who is playing and, unless they were given, under which rules. Enter takes the last."""
    if not streams.is_terminal(sys.stdin):
        raise YachtError(
            "Input is not from a terminal, so nobody can be asked who is playing. Name the "
            "players of the new game, as in yacht play Ann Bob or yacht new Ann Bob."
        )
    reader = session.reader._replace(takes_streams=False)  # standard input has the answers
    given = None if rules is None else read_rules(rules, reader=reader)
    if given:  # a bad option is no reason to ask again
        with_assignments(given, settings)
    last_table = last.game.names_of(last.game.seated) if last else []
    usual, question = last.game.rules if last else DEFAULT_RULES, _NAMES_QUESTION
    if last_table:
        question += f"\nJust Enter seats the last table: {listed(last_table)}."
    which_rules = _RULES_QUESTION.format(
        usual=f"last time's, {usual.label}" if last else usual.name
    )
    answerer = _answerer(known_names(session))
    while True:
        names = _ask(question, lambda answer: _names(answer, last_table), answerer)
        shown = f"{counted(len(names), 'player')}: {listed(map(quoted, names))}."
        output.note(shown if rules else f"{shown} If that is wrong, type {_BACK}.")
        chosen = given or _ask(which_rules, lambda answer: _rules(answer, usual, reader), answerer)
        if chosen is None:
            continue
        rule_set = with_assignments(chosen, settings)
        try:
            new_game(rule_set, names)
        except YachtError as error:
            output.note(str(error))
        else:
            return names, rule_set


def ask_for_event(last: Saved | None) -> str | None:
    """The last game's event, if it had one and the new game belongs to it too."""
    occasion = last.filing.occasion if last else None
    return occasion if occasion and _is_so(f"Is this game part of {occasion} too?") else None


def ask_for_same_rules(last: Saved) -> Rules:
    """The last game's rules, if the new one was played by them too, or else the default ones."""
    rules = last.game.rules
    if rules == DEFAULT_RULES or _is_so(f"Was it played by last time's rules, {rules.label}?"):
        return rules
    return DEFAULT_RULES


def _is_so(question: str) -> bool:
    def read(answer: str) -> bool:
        if answer.casefold() not in ("", "y", "yes", "n", "no"):
            raise MalformedError("Type y or n.")
        return not answer.casefold().startswith("n")

    return _ask(f"{question} Type y or just Enter, or n.", read)


def _typed_answer() -> str:
    return input("> ")


def _answerer(known: list[str]) -> _Answerer:
    if not (known and streams.can_redraw(sys.stdout)):
        return _typed_answer
    from scorekeeper.cli.prompt.typed_line import name_line  # with prompt_toolkit

    return name_line(known)


def _names(answer: str, last_table: list[str]) -> list[str]:
    names = read_spoken_names(answer) or last_table
    new_game(RULE_SETS["classic"], names)  # refuses what no rules would allow
    return names


def _rules(answer: str, usual: Rules, reader: TextReader) -> Rules | None:
    """The rules that the answer picks; None if it goes back to the names."""
    if answer.casefold() == _BACK:
        return None
    by_number = {str(number): name for number, name in enumerate(RULE_SETS, start=1)}
    return read_rules(by_number.get(answer, answer), reader=reader) if answer else usual


def _ask(question: str, read: Callable[[str], T], answerer: _Answerer = _typed_answer) -> T:
    output.note(question)
    while True:
        try:
            return read(answerer().strip())
        except (YachtError, UnicodeDecodeError) as error:
            output.note(str(error))
        except (EOFError, KeyboardInterrupt, OSError, RuntimeError):  # or a stream has been closed
            raise YachtError("\nNo game was started.") from None
