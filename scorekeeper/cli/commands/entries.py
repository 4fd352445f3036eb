"""The commands that make an entry. At the prompt, their lines go straight to the table."""

from typing import Annotated

import typer

from scorekeeper.cli.commands.context import session_of, table_of
from scorekeeper.cli.commands.options import argument, option
from scorekeeper.cli.registry import Slot, Topic, command
from scorekeeper.cli.replies import Reply, entry_reply
from scorekeeper.notation.lines import VerbLine
from scorekeeper.notation.names import require_printable

DICE, POINTS, TO, PLAYER = "--dice", "--points", "--to", "--player"
CALLED, NOT_CALLED = "--called", "--not-called"
_TURN = (Slot.PLAYER, Slot.BOX)


def _enter(ctx: typer.Context, arguments: list[str] | None) -> Reply:
    result = table_of(ctx).submit(VerbLine(ctx.info_name or "", arguments or []))
    return entry_reply(session_of(ctx), result, in_a_shell=True)


@command(Topic.SCORE, "[PLAYER] BOX", examples=["call Ann sixes"], slots=_TURN)
def call(ctx: typer.Context, words: Annotated[list[str], argument("BOX")]) -> Reply:
    """Call a box before the first throw, for double points."""
    return _enter(ctx, words)


@command(
    Topic.SCORE,
    "[PLAYER] DICE",
    examples=["throw Ann 44426", "throw Ann 444+25"],
    slots=[Slot.PLAYER],
)
def throw(ctx: typer.Context, words: Annotated[list[str], argument("DICE")]) -> Reply:
    """Record a throw, and see what each open box would pay.

    444+25 says that 4 4 4 were kept, and 2 and 5 thrown. After a keep, the new dice alone will do.
    """
    return _enter(ctx, words)


@command(
    Topic.SCORE,
    "[PLAYER] DICE",
    examples=["keep Ann 444", "keep fours", "keep none"],
    slots=[Slot.PLAYER],
)
def keep(ctx: typer.Context, words: Annotated[list[str], argument("DICE")]) -> Reply:
    """Hold some dice of the last throw.

    The next throw may then be only the dice that were thrown again.
    """
    return _enter(ctx, words)


@command(
    Topic.SCORE,
    "[PLAYER] [DICE|POINTS] [BOX]",
    examples=["score Ann 44441 fours", "score Ann fours 12", "score 66123 sixes called"],
    slots=_TURN,
)
def score(
    ctx: typer.Context, words: Annotated[list[str] | None, argument("DICE BOX")] = None
) -> Reply:
    """End a turn by filling a box.

    Without a player, it is whoever is up; without dice, the last throw; without a box, the call.
    In a called box, 24* is the doubled figure on the card. A number in words is a count, so three
    fives is 15. Add bonus for a further five alike.
    """
    return _enter(ctx, words)


@command(Topic.SCORE, "[PLAYER] [BOX]", examples=["scratch Ann yacht"], slots=_TURN)
def scratch(
    ctx: typer.Context, words: Annotated[list[str] | None, argument("BOX")] = None
) -> Reply:
    """End a turn with a zero, whatever the dice were."""
    return _enter(ctx, words)


@command(
    Topic.SCORE,
    "PLAYER DIE [PLAYER DIE]...",
    examples=["tiebreak Ann 5 Bob 3"],
    slots=[Slot.PLAYERS],
)
def tiebreak(ctx: typer.Context, words: Annotated[list[str], argument("PLAYER DIE")]) -> Reply:
    """Record tie-break dice, together or one at a time."""
    return _enter(ctx, words)


@command(Topic.SCORE, "[PLAYER DICE]", examples=["timeup", "timeup Ann 44441"], slots=[Slot.PLAYER])
def timeup(
    ctx: typer.Context, words: Annotated[list[str] | None, argument("PLAYER DICE")] = None
) -> Reply:
    """Call time on this round at once.

    Recorded dice go in the called box, or the one that pays most. A player with no dice yet has
    the next ones placed in the same way. With a player and dice, it places only those.
    timeup except Ann leaves her out.
    """
    return _enter(ctx, words)


@command(Topic.SCORE, examples=["end"])
def end(ctx: typer.Context) -> Reply:
    """End the game between two rounds, and name the winner.

    It counts for wins, place points and a tally's totals, but in no average, best or record.
    undo end takes it back. To stop now and go on another day, just quit.
    """
    return _enter(ctx, [])


@command(Topic.MEND, "[STEPS|PLAYER]", examples=["undo Ann", "undo", "undo 3"], slots=[Slot.PLAYER])
def undo(
    ctx: typer.Context, words: Annotated[list[str] | None, argument("STEPS|PLAYER")] = None
) -> Reply:
    """Take back the last entry, the last few, or one player's last.

    With a player, everyone else's entries stay, and a plain undo reverses it.
    """
    try:
        steps = int(" ".join(words or []))
    except ValueError:
        return _enter(ctx, words)
    if steps < 1:
        raise typer.BadParameter("give 1 or more steps, or a player.", param_hint="STEPS")
    return _enter(ctx, [str(steps)])


@command(Topic.MEND, "[STEPS]", examples=["redo"])
def redo(ctx: typer.Context, steps: Annotated[int, argument("STEPS", min=1)] = 1) -> Reply:
    """Bring back what undo took away."""
    return _enter(ctx, [str(steps)])


@command(
    Topic.MEND,
    "PLAYER [FILLED-BOX] CHANGE",
    examples=[
        *("fix Ann fours 44442", "fix Ann fours 12", "fix Ann fours to choice"),
        *("fix Ann fours not called", "fix Ann fours to Bob"),
        *("fix Ann 44442", "fix Ann call 5s", "fix Ann no call"),
        *("fix Ann fh bonus", "fix Ann fh no bonus", "fix Ann total 213"),
    ],
    slots=[Slot.PLAYER, Slot.CHANGE],
    flag_slots={DICE: Slot.DICE, TO: Slot.BOX, PLAYER: Slot.PLAYER},
)
def fix(
    ctx: typer.Context,
    words: Annotated[list[str], argument("PLAYER BOX")],
    dice: Annotated[str | None, option(DICE, "DICE", "The right final dice.")] = None,
    points: Annotated[
        str | None, option(POINTS, "N", "The right points, before any doubling.")
    ] = None,
    to: Annotated[str | None, option(TO, "BOX", "The right box; swaps if it is filled.")] = None,
    called: Annotated[bool, option(CALLED, "", "The turn was called.")] = False,
    not_called: Annotated[bool, option(NOT_CALLED, "", "The turn was not called.")] = False,
    player: Annotated[str | None, option(PLAYER, "NAME", "Whose turn it really was.")] = None,
) -> Reply:
    """Correct any turn, even after the game has ended.

    Without a box, it is the last throw or the call of the turn in progress. A result has only
    totals to mend.
    """
    arguments = list(words)  # a transcript may have these flags too, so the notation reads them
    for flag, value in {DICE: dice, POINTS: points, TO: to, PLAYER: player}.items():
        if value is not None:
            arguments += [flag, value]
    arguments += [flag for flag, is_on in {CALLED: called, NOT_CALLED: not_called}.items() if is_on]
    return _enter(ctx, arguments)


@command(Topic.MEND, "LATECOMER", examples=["join Cy"], slots=[Slot.LATECOMER])
def join(ctx: typer.Context, words: Annotated[list[str], argument("NAME")]) -> Reply:
    """Seat a latecomer, or a player who left, to catch up."""
    require_printable(" ".join(words))  # splitting into words would hide a line break
    return _enter(ctx, words)


@command(Topic.MEND, "PLAYER", examples=["leave Bob"], slots=[Slot.PLAYER])
def leave(ctx: typer.Context, words: Annotated[list[str], argument("PLAYER")]) -> Reply:
    """Let a player leave; their card is kept."""
    return _enter(ctx, words)


@command(
    Topic.MEND,
    "PLAYER NAME",
    examples=["rename Ann Annie", "rename Ann to Annie"],
    slots=[Slot.PLAYER],
)
def rename(ctx: typer.Context, words: Annotated[list[str], argument("PLAYER NAME")]) -> Reply:
    """Change a player's name."""
    require_printable(" ".join(words))
    return _enter(ctx, words)


@command(Topic.MEND, "PLAYER...", examples=["reseat Bob Ann"], slots=[Slot.PLAYERS])
def reseat(ctx: typer.Context, words: Annotated[list[str], argument("PLAYER")]) -> Reply:
    """Change the order of play from now on."""
    return _enter(ctx, words)
