"""The commands that switch the phones on and off, and agree to what they propose."""

from typing import Annotated

import typer

from scorekeeper.cli.commands import options
from scorekeeper.cli.commands.context import sitting_of
from scorekeeper.cli.commands.options import argument
from scorekeeper.cli.prompt.invitation import invitation_reply
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.cli.registry import Topic, command
from scorekeeper.cli.replies import Reply, notice
from scorekeeper.errors import IllegalError, MisuseError, YachtError
from scorekeeper.notation.names import read_player
from scorekeeper.notation.words import argument_words


@command(Topic.PROMPT, "[free PLAYER|off]", examples=["phones", "phones free Ann", "phones off"])
def phones(
    ctx: typer.Context,
    words: Annotated[list[str] | None, argument("free PLAYER|off")] = None,
    listen: options.Listen = None,
) -> Reply:
    """Let the players enter their own dice from their phones.

    It shows a code to scan, and who is connected. phones free Ann lets another phone take her seat.
    phones off stops listening, and ends every phone's access.
    """
    sitting = sitting_of(ctx)
    if sitting is None:
        raise YachtError("Phones need the prompt; start it with yacht play --phones.")
    order, *rest = words or ["on"]
    if order.casefold() == "on" and not rest:
        return invitation_reply(sitting.phones.switch_on(sitting.table, listen), sitting.game)
    if order.casefold() == "off" and not rest and not listen:
        sitting.phones.switch_off()
        return notice("Phones are off, and their code no longer works.")
    if order.casefold() == "free" and rest and not listen:
        return _free(sitting, rest)
    raise MisuseError("phones stands alone, or takes off, or free and a player: phones free Ann.")


@command(Topic.PROMPT, examples=["agree"])
def agree(ctx: typer.Context) -> Reply:
    """Agree to what a phone proposes, in place of another phone."""
    sitting = sitting_of(ctx)
    if sitting is None:
        raise YachtError("Only the prompt that has the phones on can agree to their proposals.")
    agreed = sitting.phones.agree()
    return sitting.follow_the_phones() or notice(*agreed)


def _free(sitting: Sitting, words: list[str]) -> Reply:
    player = sitting.game.players[read_player(argument_words(words), sitting.game.names)]
    if sitting.phones.on is None or player.id not in sitting.phones.players_in(sitting.game):
        raise IllegalError(f"No phone has {player.name}'s seat.")
    sitting.phones.on.free(player.id)
    return notice(f"{player.name}'s seat is free, for any phone to take.")
