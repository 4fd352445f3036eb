"""The words of docs/entries.md."""

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
PLURALS = tuple("sixes" if number == "six" else f"{number}s" for number in NUMBERS)
BOX_NAMES = {
    **{face: [face] for face in PLURALS[1:7]},
    "one_pair": ["one pair"],
    "two_pairs": ["two pairs"],
    "three_of_a_kind": ["three of a kind"],
    "four_of_a_kind": ["four of a kind"],
    "full_house": ["full house"],
    "little_straight": ["little straight", "small straight"],
    "big_straight": ["big straight", "large straight"],
    "choice": ["choice", "chance"],
    "yacht": ["yacht", "yahtzee", "yatzy"],
}
SHORT_FORMS = {
    **{PLURALS[face]: [f"{face}s"] for face in range(3, 7)},
    "ones": ["1s", "aces"],
    "twos": ["2s", "deuces"],
    "one_pair": ["1p", "pair"],
    "two_pairs": ["2p"],
    "three_of_a_kind": ["3k", "3oak"],
    "four_of_a_kind": ["4k", "4oak"],
    "full_house": ["fh", "house"],
    "little_straight": ["ss", "small", "short", "low"],
    "big_straight": ["bs", "large", "long", "high", "lg"],
    "choice": ["ch"],
    "yacht": ["5k", "5oak"],
}
VERBS = {
    "throw": ["throw", "rolled", "rolls", "threw"],
    "keep": ["keep", "hold", "keeps", "kept"],
    "score": ["score", "takes", "puts", "done"],
    "scratch": ["scratch", "strike", "zero", "cross out"],
    "call": ["call", "calls", "called"],
}
FILLERS = ("got", "for", "the", "and", "ok", "it", "is", "so")
LOOKING_COMMANDS = ("scores", "log")
"""Those that are one key from a word of an entry."""
TALK = ("lol", "wow", "how")
"""Each is one key from `low`, and far more often meant."""
