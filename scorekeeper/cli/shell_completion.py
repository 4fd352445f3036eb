"""Tab completion in a shell. Typer completes commands and flags, and this completes their words.

Typer would drop Zoë as no match for zo, and would hand O'Brien to the shell unquoted.
"""

import os
import re
import shlex
from typing import Any, NamedTuple

import typer
from rich.text import Text

from scorekeeper.actions.people import known_names
from scorekeeper.actions.session import Session
from scorekeeper.cli import output, terminals
from scorekeeper.errors import YachtError
from scorekeeper.notation.completion import complete, complete_name
from scorekeeper.notation.verbs import VERBS, Verb

_POWERSHELLS = ("powershell", "pwsh")
_FOR_POWERSHELL = """\
For Tab completion in PowerShell, open your profile with notepad $PROFILE, and add:

  yacht --show-completion | Out-String | Invoke-Expression

Nothing was changed. PowerShell runs a profile only if your execution policy allows it."""
_ANY_CASE = "m:{[:lower:][:upper:]}={[:upper:][:lower:]}"
_PLAIN = re.compile(r"[\w.+/-]*")


class Request(NamedTuple):
    shell: str
    before: list[str]
    """The whole words after `yacht`."""
    typed: str
    """The word under the cursor, with any quotes that it has."""


def install(by_typer: Any, ctx: Any, param: Any, value: Any) -> Any:
    """For PowerShell, Typer would set the user's execution policy to Unrestricted."""
    shell = value if isinstance(value, str) else _running_shell()
    if value and shell in _POWERSHELLS:
        output.show_lines([Text(line) for line in _FOR_POWERSHELL.split("\n")])
        raise typer.Exit
    return by_typer(ctx, param, value)


def _running_shell() -> str | None:
    import shellingham  # type: ignore[import-untyped]

    try:
        return str(shellingham.detect_shell()[0])
    except shellingham.ShellDetectionFailure:
        return None


def read_request() -> Request | None:
    """From the variables that Typer's scripts set."""
    shell = os.environ.get("_YACHT_COMPLETE", "").removeprefix("complete_")
    if shell == "bash":
        line, at = os.environ.get("COMP_WORDS", ""), os.environ.get("COMP_CWORD", "")
        words = [*(line.split("\n") if "\n" in line else line.split()), ""]
        words = words[: int(at) + 1] if at.isdecimal() else words
    elif shell in ("zsh", "fish", *_POWERSHELLS):
        line = os.environ.get("_TYPER_COMPLETE_ARGS", "")
        words = re.findall(r"""(?:"[^"]*"?|'[^']*'?|\\.|\S)+""", line)
        if shell in _POWERSHELLS:
            is_between_words = not os.environ.get("_TYPER_COMPLETE_WORD_TO_COMPLETE")
        else:
            is_between_words = not words or not line.endswith(words[-1])
        words += [""] if is_between_words else []
    else:
        return None
    if len(words) < 2:
        return None
    return Request(shell, [_unquoted(word, shell) for word in words[1:-1]], words[-1])


def _unquoted(word: str, shell: str) -> str:
    """A quote that opens in mid-word, and is never closed, is an apostrophe."""
    if shell in _POWERSHELLS:
        return word.strip("'\"").replace("''", "'")
    for closing in ("", word[:1] if word[:1] in "'\"" else ""):
        try:
            return " ".join(shlex.split(word + closing))
        except ValueError:
            continue
    return word


def answer(request: Request, words: list[str], session: Session) -> bool:
    """`words` are the request's, without --home and --game. False leaves the answer to Typer."""
    typed = _unquoted(request.typed, request.shell)
    if not words or words[0] not in VERBS or typed.startswith("-"):
        return False
    try:
        options = _options(VERBS[words[0]], words[1:], typed, session)
    except YachtError:
        options = []
    if not options:
        return False
    if os.environ.get("_TYPER_COMPLETE_FISH_ACTION") != "is-args":
        text = _in_the_words_of(request, options)
        output.show_bytes(f"{text}\n".encode(terminals.console_encoding(), "replace"))
    return True


def _options(verb: Verb, words: list[str], typed: str, session: Session) -> list[str]:
    takes_a_value = {name for flag in verb.flags if flag.value for name in flag.names}
    if verb.takes in ("NAME...", "[NAME]...", "[PERSON PERSON]"):
        is_a_value = bool(words) and words[-1] in takes_a_value
        found = complete_name(typed, [] if is_a_value else known_names(session))
        return found.options if found.start == 0 else []
    if not {"PLAYER", "LATECOMER"} & set(verb.slots):
        return []
    before = " ".join([verb.word, *words, ""])
    game = session.load().game
    start, options = complete(before + typed, game, lambda: known_names(session))
    if start > len(before):
        return []
    if typed and not words:  # as at the prompt, a name is the likelier first word
        options = [option for option in options if option in game.names] or options
    words_given = len(before[start:].split())  # Mary L becomes Mary Lou by its last word alone
    return [" ".join(option.strip('"').split()[words_given:]) for option in options]


def _in_the_words_of(request: Request, options: list[str]) -> str:
    match request.shell:
        case "bash":
            return "\n".join(_for_bash(option, request.typed) for option in options)
        case "zsh":  # its script runs this line
            matching = "-U" if len(options) == 1 else f"-M {shlex.quote(_ANY_CASE)}"
            return f"compadd {matching} -- {shlex.join(options)}"
        case "fish":
            return "\n".join(options)
    return "\n".join(f"{_for_powershell(option)}::: " for option in options)


def _for_bash(option: str, typed: str) -> str:
    """Bash puts this in as it is: as the word, or after an open quote, which it then closes."""
    if typed.startswith('"'):
        return re.sub(r'([$`"\\])', r"\\\1", option)
    in_quotes = option.replace("'", r"'\''")
    if typed.startswith("'"):
        return in_quotes
    if re.fullmatch(r"[^'\\]+'[^']*", typed) and "'" in option:  # O'B has opened a quote
        return "'" + in_quotes[in_quotes.index("'") :]
    return "".join(char if _is_plain(char) else f"\\{char}" for char in option)


def _is_plain(char: str) -> bool:
    return not char.isascii() or _PLAIN.fullmatch(char) is not None


def _for_powershell(option: str) -> str:
    if _PLAIN.fullmatch(option):
        return option
    return "'" + re.sub("(['‘’‚‛])", r"\1\1", option) + "'"
