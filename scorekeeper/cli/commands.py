"""The list of commands. Each is built only when it is wanted, which keeps start-up short."""

import inspect
from functools import cache
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand

from scorekeeper.cli import output

TOPICS: dict[str, dict[str, tuple[str, ...]]] = {
    "Start a game": {"starting": ("play", "new", "rematch")},
    "Keep score": {
        "entries": ("call", "throw", "score", "tiebreak", "timeup"),
        "timer": ("timer",),
    },
    "Mend and reseat": {"mending": ("undo", "redo", "fix", "join", "leave", "rename")},
    "Look": {"viewing": ("card", "standings", "log", "rules")},
    "Play better": {"coaching": ("odds", "hint", "review")},
    "Keep records": {
        "history": ("games", "resume", "delete", "stats"),
        "transfer": ("replay", "import", "export"),
    },
}
MODULES = {
    name: module for topic in TOPICS.values() for module, names in topic.items() for name in names
}
_TABLE_OPTIONS = "Every command also takes --home DIR and --game ID."
# Options whose value may be several words, by command, with how many arguments come before them.
_SPACED_OPTIONS = {"fix": (2, ("--dice", "--to")), "odds": (1, ("--keep", "--for"))}


def fit_help(ctx: Any) -> Any:
    """Left alone, Typer sets help at least 50 columns wide, however narrow the window."""
    ctx.terminal_width = min(output.width(), 80) - 2
    return ctx


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return super().get_help(fit_help(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Typer puts braces round a required argument, as if they had to be typed."""
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let `--dice 4 4 4 4 2` and `--to full house` go unquoted, as they do at the prompt."""
        leading, options = _SPACED_OPTIONS.get(self.name or "", (0, ()))
        if any(arg.startswith("-") for arg in args[:leading]):
            options = ()
        joined: list[str] = []
        for arg in args:
            if len(joined) > 1 and joined[-2] in options and not arg.startswith("-"):
                joined[-1] += f" {arg}"
            else:
                joined.append(arg)
        return super().parse_args(ctx, joined)


@cache
def command(name: str) -> Any:
    module = import_module(f"scorekeeper.cli.{MODULES[name]}")
    function = getattr(module, "import_" if name == "import" else name)
    # \b keeps the help formatter from running the examples together.
    text = (inspect.getdoc(function) or "").replace("\nExample", "\n\b\nExample")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    settings = {"help_option_names": ["--help", "-h"]}
    app.command(name, cls=_Command, help=text, epilog=_TABLE_OPTIONS, context_settings=settings)(
        function
    )
    return typer.main.get_command(app)
