"""Made-up finished games with chosen totals."""

from tests.naive import BOXES


def finished(header="rules: classic", **choices):
    """A transcript in which each player's total is their Choice, of 5 to 30."""
    turns = [
        f"{name} {box} {points if box == 'choice' else 0}"
        for box in BOXES
        for name, points in choices.items()
    ]
    return "\n".join([header, f"players: {', '.join(choices)}", *turns])


def add_game(yacht, options="", header="rules: classic", **choices):
    return yacht(f"import - {options}", stdin=finished(header, **choices))


def numbers(yacht, options):
    return [game["game"] for game in yacht.json(f"games {options}")]
