"""Help at the prompt, from the table of verbs."""

from rich.text import Text

from scorekeeper.engine.boxes import Card
from scorekeeper.notation.verbs import BARE_TURNS, VERB_WORDS, VERBS, Topic, Verb
from scorekeeper.terminal.palette import ACTIVE, bold
from scorekeeper.terminal.text import Lines, flowed, stacked

_TYPED = bold(ACTIVE)
_NARROWEST_BESIDE = 24
_KEYS = (
    "undo alone takes back the last line. Up recalls one. Tab completes a word.",
    "timer on runs the clock every round; its bell waits for you. Ctrl-T pauses.",
    "Every entry is saved, so Ctrl-C and Ctrl-D are safe; yacht play comes back.",
)


def help_lines(verb: Verb | None, card: Card, width: int) -> Lines:
    return _overview(card, width) if verb is None else _about(verb, width)


def _overview(card: Card, width: int) -> Lines:
    short_forms = " ".join(box.short_forms[0] for box in card)
    topics = {str(topic): _examples(topic) for topic in Topic}
    turns = {line: meaning.split() for line, meaning in BARE_TURNS.items()}
    return [
        Text("Type a line and press Enter. Without a name, it goes to whoever is up."),
        *_labelled(turns, width, _TYPED),
        Text(f"Boxes: {short_forms}, or the start of any box's name."),
        Text(),
        *_labelled(topics, width, "bold"),
        Text(),
        *map(Text, _KEYS),
    ]


def _examples(topic: Topic) -> list[str]:
    """One for each verb, but for play itself and for those of a turn, which are shown above."""
    left_out = ("play", "call", "throw", "keep", "score", "scratch")
    verbs = [VERBS[word] for word in VERB_WORDS]
    *others, last = [
        verb.examples[0] for verb in verbs if verb.topic is topic and verb.word not in left_out
    ]
    return [*(f"{example}," for example in others), last]


def _about(verb: Verb, width: int) -> Lines:
    heading = [Text(f"{verb.word} {verb.takes}".strip(), "bold"), Text(verb.summary)]
    if verb.detail:
        heading.append(Text(verb.detail))
    flags = {
        f"{', '.join(flag.names)} {flag.value}".strip(): flag.meaning.split() for flag in verb.flags
    }
    examples = [Text("For example:"), *(Text(f"  {line}", _TYPED) for line in verb.examples)]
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
