"""What the commands share: their help from the table of verbs, and common parameters."""

import os
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from scorekeeper.actions.replies import Reply
from scorekeeper.actions.session import Session
from scorekeeper.cli import output
from scorekeeper.engine.time_limit import LONGEST_SECONDS, is_allowed_length
from scorekeeper.notation import flags
from scorekeeper.notation.arguments import join_spaced_values
from scorekeeper.notation.flags import Flag
from scorekeeper.notation.text_files import read_encoding
from scorekeeper.notation.verbs import VERBS


class _VerbCommand(TyperCommand):
    """A command that takes its words as the same verb does at the prompt."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Typer would put braces round a needed argument, as if they had to be typed."""
        return ["[OPTIONS]", *VERBS[ctx.info_name].takes.split()]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, join_spaced_values(VERBS[ctx.info_name], args))


def verb(word: str) -> dict[str, Any]:
    """The arguments for `app.command` that name and describe it."""
    found = VERBS[word]
    examples = [f"Example: yacht {line}" for line in found.examples]
    paragraphs = [found.summary, found.detail, *examples]
    return {
        "name": word,
        "cls": _VerbCommand,
        "help": "\n\n".join(filter(None, paragraphs)),
        "epilog": "Every command also takes --home DIR and --game ID.",
        "rich_help_panel": found.topic,
    }


def option(flag: Flag, **details: Any) -> Any:
    return typer.Option(
        *flag.names, metavar=flag.value or None, help=flag.meaning, show_default=False, **details
    )


def argument(name: str, **details: Any) -> Any:
    """The name is for usage errors; the usage line already shows it in help."""
    return typer.Argument(metavar=name, hidden=True, **details)


def check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not is_allowed_length(seconds):
        raise typer.BadParameter(f"give more than 0 seconds, and at most {LONGEST_SECONDS}.")
    return seconds


JsonSwitch = Annotated[bool, option(flags.JSON)]
RulesOption = Annotated[str | None, option(flags.RULES)]
Encoding = Annotated[str | None, option(flags.ENCODING)]
Settings = Annotated[list[str] | None, option(flags.SET)]
Day = Annotated[str | None, option(flags.DATE)]
Occasion = Annotated[str | None, option(flags.EVENT)]
Since = Annotated[str | None, option(flags.SINCE)]
Until = Annotated[str | None, option(flags.UNTIL)]
OfOccasion = Annotated[str | None, option(flags.OF_EVENT)]
Numbers = Annotated[str | None, option(flags.GAMES)]
AllSwitch = Annotated[bool, option(flags.ALL)]
OutputFile = Annotated[str | None, option(flags.OUTPUT)]
Force = Annotated[bool, option(flags.FORCE)]
WithChances = Annotated[bool, option(flags.WITH_CHANCES)]
OnePlayer = Annotated[list[str] | None, argument("PLAYER")]
GameNumber = Annotated[int, argument("ID")]


def session_of(ctx: typer.Context, encoding: str | None = None) -> Session:
    session: Session = ctx.obj
    session.encoding = None if encoding is None else read_encoding(encoding)
    return session


def show(reply: Reply, json: bool = False) -> None:
    if json:
        from scorekeeper.terminal.json_replies import as_json

        reply = as_json(reply)
    output.show(reply)


def show_switch(session: Session, reply: Reply) -> None:
    """For a reply that has made another game current, which YACHT_GAME would overrule."""
    number = session.number()
    if os.environ.get("YACHT_GAME", "") not in ("", str(number)):
        output.note(f"YACHT_GAME is set, so commands go to game {number} only once it says so.")
    show(reply)
