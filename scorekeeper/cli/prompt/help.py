"""Help at the prompt, from what each command declares."""

from rich.text import Text

from scorekeeper.cli.registry import Command, Topic, by_topic
from scorekeeper.engine.boxes import Card
from scorekeeper.terminal.widgets.palette import ACTIVE, bold
from scorekeeper.terminal.widgets.text import Lines, flowed, stacked

_TYPED = bold(ACTIVE)
_NARROWEST_BESIDE = 24
_BARE_TURNS = {
    "44426": "all five dice after each throw; then the box alone: fours",
    "keep 444": "a shortcut after a throw; then only the new dice: 25",
    "Ann 44441 fours": "final dice and their box; initials work too: b 44441 4s",
    "Ann fours 12": "points without dice, or three fours; scratch yacht is a zero",
    "Ann 66123 6s*": "a called turn, doubled; 6s* or call 6s is the call alone",
}
_KEYS = (
    "undo alone takes back the last line. Up recalls one. Tab completes a word.",
    "Lines wait behind a refused one: edit it, Tab or mend it, or Delete or drop it.",
    "timer on runs the clock every round; its bell waits for you. Ctrl-T pauses.",
    "Every entry is saved, so Ctrl-C and Ctrl-D are safe; yacht play comes back.",
)


def help_overview(card: Card, width: int) -> Lines:
    short_forms = " ".join(box.short_forms[0] for box in card)
    topics = {str(topic): _examples(topic) for topic in Topic}
    turns = {line: meaning.split() for line, meaning in _BARE_TURNS.items()}
    return [
        Text("Type a line and press Enter. Without a name, it goes to whoever is up."),
        *_labelled(turns, width, _TYPED),
        Text(f"Boxes: {short_forms}, or the start of any box's name."),
        *_labelled(topics, width, "bold"),
        *map(Text, _KEYS),
    ]


def _examples(topic: Topic) -> list[str]:
    """An example of each command, but for play itself and those of a turn, which stand above."""
    left_out = ("play", "call", "throw", "keep", "score", "scratch")
    commands = [each for each in by_topic() if each.topic is topic and each.name not in left_out]
    *others, last = [each.examples[0] for each in commands]
    return [*(f"{example}," for example in others), last]


def help_on(command: Command, width: int) -> Lines:
    heading = [
        Text(f"{command.name} {command.usage}".strip(), "bold"),
        *map(Text, command.paragraphs),
    ]
    flags = {
        f"{', '.join(flag.opts)} {flag.metavar or ''}".strip(): (flag.help or "").split()
        for flag in command.flags
    }
    examples = [Text("For example:"), *(Text(f"  {line}", _TYPED) for line in command.examples)]
    return stacked([heading, _labelled(flags, width, _TYPED), examples])


def _labelled(texts: dict[str, list[str]], width: int, style: str) -> Lines:
    """Each text, in pieces that stay whole, beside its label or, in a narrow window, under it."""
    indent = max(map(len, texts), default=0) + 4
    lines = []
    for label, pieces in texts.items():
        if width - indent < _NARROWEST_BESIDE:
            lines += [Text(f"  {label}", style), Text(f"    {' '.join(pieces)}")]
        else:
            first, *others = flowed(pieces, width - indent)
            lines.append(Text.assemble((f"  {label}".ljust(indent), style), first))
            lines += [Text(" " * indent + line) for line in others]
    return lines
