"""The whole grammar: every word that a line or a command can open with.

Parsing, completion and help all read this table. In what a verb takes, brackets mark what may be
left out, and dots what may be repeated.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.engine.game import Game
from scorekeeper.notation import fix_lines, flags, table_lines, turn_lines
from scorekeeper.notation.everyday import LONGEST_SYNONYM, SYNONYMS, THROW_AGAIN, plain
from scorekeeper.notation.flags import Flag
from scorekeeper.notation.meanings import Meaning
from scorekeeper.notation.words import Words


class Topic(StrEnum):
    START = "Start a game"
    SCORE = "Keep score"
    MEND = "Mend and reseat"
    LOOK = "Look"
    COACH = "Play better"
    RECORDS = "Keep records"
    PROMPT = "At the prompt"
    """These are no commands in a shell, and mean nothing in a transcript."""


class Verb(NamedTuple):
    word: str
    takes: str
    topic: Topic
    summary: str
    examples: tuple[str, ...]
    read: Callable[[Words, Game], Meaning] | None = None
    """For a verb that makes an entry: how its other words become that entry."""
    flags: tuple[Flag, ...] = ()
    detail: str = ""

    @property
    def slots(self) -> list[str]:
        """The kinds of word that it takes, such as PLAYER and BOX."""
        return re.findall(r"[A-Z-]+", self.takes)

    @property
    def needed_slots(self) -> list[str]:
        return re.sub(r"\[.*?\](\.\.\.)?", "", self.takes).split()


BARE_TURNS = {
    "Ann 44441 fours": "final dice and their box; initials work too: b 44441 4s",
    "Ann fours 12": "points without dice, or three fours; scratch yacht is a zero",
    "Ann 66123 6s*": "a called turn, doubled; 6s* or call 6s is the call alone",
    "Ann 44426": "a throw; then keep 444, the new dice 25, and a box: fours",
}
"""In a line, the verb may follow the player, and throw and score may be left out."""

_FILING_FLAGS = (flags.DATE, flags.EVENT)
_NEW_GAME_FLAGS = (
    *(flags.RULES, flags.SET, flags.FIRST, flags.SHUFFLE, flags.ENCODING),
    *_FILING_FLAGS,
)
_READING_FLAGS = (flags.RULES, flags.SET, flags.BLANK, flags.ENCODING)

_TABLE = (
    Verb(
        "play",
        "[NAME]...",
        Topic.START,
        "Keep score at a live table, with the card on screen.",
        ("play", "play Ann Bob Cy --timer"),
        flags=(*_NEW_GAME_FLAGS, flags.TIMER, flags.SECONDS),
        detail="With names it starts a game. Without, it goes back to the current one, "
        "or asks who is playing.",
    ),
    Verb(
        "new",
        "NAME...",
        Topic.START,
        "Start a game and make it current; earlier games are kept.",
        ("new Ann Bob", 'new Ann "Mary Lou" --rules classic --set yacht=100'),
        flags=_NEW_GAME_FLAGS,
    ),
    Verb(
        "rematch",
        "",
        Topic.START,
        "Play again: same players and rules, the next seat first.",
        ("rematch",),
    ),
    Verb(
        "call",
        "[PLAYER] BOX",
        Topic.SCORE,
        "Call a box before the first throw, for double points.",
        ("call Ann sixes",),
        read=turn_lines.read_call,
    ),
    Verb(
        "throw",
        "[PLAYER] DICE",
        Topic.SCORE,
        "Record a throw, and see what each open box would pay.",
        ("throw Ann 44426", "throw Ann 444+25"),
        read=turn_lines.read_throw_line,
        detail="444+25 says that 4 4 4 were kept, and 2 and 5 thrown. After a keep, the new dice "
        "alone will do.",
    ),
    Verb(
        "keep",
        "[PLAYER] DICE",
        Topic.SCORE,
        "Hold some dice of the last throw.",
        ("keep Ann 444", "keep fours", "keep none"),
        read=turn_lines.read_keep,
        detail="The next throw may then be only the dice that were thrown again.",
    ),
    Verb(
        "score",
        "[PLAYER] [DICE|POINTS] [BOX]",
        Topic.SCORE,
        "End a turn by filling a box.",
        ("score Ann 44441 fours", "score Ann fours 12", "score 66123 sixes called"),
        read=turn_lines.read_score,
        detail="Without a player, it is whoever is up; without dice, the last throw; "
        "without a box, the call. Points are given before doubling; 24* is already doubled. "
        "A number in words is a count, so three fives is 15. Add bonus for a further five alike.",
    ),
    Verb(
        "scratch",
        "[PLAYER] [BOX]",
        Topic.SCORE,
        "End a turn with a zero, whatever the dice were.",
        ("scratch Ann yacht",),
        read=turn_lines.read_scratch,
    ),
    Verb(
        "tiebreak",
        "PLAYER DIE [PLAYER DIE]...",
        Topic.SCORE,
        "Record tie-break dice, together or one at a time.",
        ("tiebreak Ann 5 Bob 3",),
        read=table_lines.read_tie_break,
    ),
    Verb(
        "timeup",
        "[PLAYER DICE]",
        Topic.SCORE,
        "Call time on this round at once.",
        ("timeup", "timeup Ann 44441"),
        read=table_lines.read_time_up,
        detail="Recorded dice go in the called box, or the one that pays most. A player with no "
        "dice yet has the next ones placed in the same way. With a player and dice, it places "
        "only those.",
    ),
    Verb(
        "timer",
        "[SECONDS]",
        Topic.SCORE,
        "Run the clock on this round, and ring when time is up.",
        ("timer 30",),
        detail="It runs for 45 seconds unless told otherwise, and stops if the round ends first. "
        "The bell means hands off the dice, and records nothing: finish typing, then call time "
        "with timeup or, at the prompt, Enter on an empty line. There, timer on runs it every "
        "round, until timer off.",
    ),
    Verb(
        "undo",
        "[STEPS|PLAYER]",
        Topic.MEND,
        "Take back the last entry, the last few, or one player's last.",
        ("undo Ann", "undo", "undo 3"),
        read=table_lines.read_undo,
        detail="With a player, everyone else's entries stay, and a plain undo reverses it.",
    ),
    Verb(
        "redo",
        "[STEPS]",
        Topic.MEND,
        "Bring back what undo took away.",
        ("redo",),
        read=table_lines.read_redo,
    ),
    Verb(
        "fix",
        "PLAYER [FILLED-BOX] CHANGE",
        Topic.MEND,
        "Correct any turn, even after the game has ended.",
        (
            *("fix Ann fours 44442", "fix Ann fours 12", "fix Ann fours to choice"),
            *("fix Ann fours not called", "fix Ann fours to Bob"),
            *("fix Ann 44442", "fix Ann call 5s", "fix Ann no call"),
            *("fix Ann fh bonus", "fix Ann fh no bonus"),
        ),
        read=fix_lines.read_fix,
        detail="Without a box, it is the last throw or the call of the turn in progress.",
        flags=fix_lines.FIX_FLAGS,
    ),
    Verb(
        "join",
        "LATECOMER",
        Topic.MEND,
        "Seat a latecomer, or a player who left, to catch up.",
        ("join Cy",),
        read=table_lines.read_join,
    ),
    Verb(
        "leave",
        "PLAYER",
        Topic.MEND,
        "Let a player leave; their card is kept.",
        ("leave Bob",),
        read=table_lines.read_leave,
    ),
    Verb(
        "rename",
        "PLAYER NAME",
        Topic.MEND,
        "Change a player's name.",
        ("rename Ann Annie", "rename Ann to Annie"),
        read=table_lines.read_rename,
    ),
    Verb(
        "reseat",
        "PLAYER...",
        Topic.MEND,
        "Change the order of play from now on.",
        ("reseat Bob Ann",),
        read=table_lines.read_reseat,
    ),
    Verb(
        "card",
        "",
        Topic.LOOK,
        "Show the running card.",
        ("card", "card --watch", "card --watch --chances"),
        flags=(flags.WATCH, flags.WITH_CHANCES),
    ),
    Verb(
        "standings",
        "",
        Topic.LOOK,
        "Show places, totals, tie-break dice and the winner.",
        ("standings", "standings -o result.txt", "standings --json"),
        flags=(flags.JSON, flags.OUTPUT, flags.FORCE),
    ),
    Verb("log", "", Topic.LOOK, "Show the game so far, turn by turn.", ("log",)),
    Verb(
        "rules",
        "[NAME|FILE]",
        Topic.LOOK,
        "Explain what each box pays and which rules are on.",
        ("rules", "rules classic --toml -o ours.toml"),
        flags=(flags.TOML, flags.OUTPUT, flags.FORCE, flags.ENCODING),
        detail="These are the current game's rules, unless you name a built-in set, such as "
        "classic or yahtzee, or a .toml file.",
    ),
    Verb(
        "odds",
        "[PLAYER|DICE]",
        Topic.COACH,
        "Show the exact chance of each box, for this turn or any dice.",
        ("odds 44425", "odds", "odds 44425 --keep 444 --throws 1 --for fh --for 4k"),
        flags=(flags.KEEP, flags.THROWS, flags.FOR, flags.RULES, flags.ENCODING, flags.JSON),
        detail="Without dice, it reads the turn as it stands: its throws left, open boxes and "
        "call. With dice, no game is needed.",
    ),
    Verb(
        "hint",
        "[PLAYER]",
        Topic.COACH,
        "Rank a player's moves, for the average or to win.",
        ("hint", "hint Ann", "hint --win", "hint --target 200"),
        flags=(flags.WIN, flags.TARGET, flags.JSON),
        detail="On its own it is best play for the player's average, which is not always the way "
        "to win. At the prompt, hint on keeps it with the card, until hint off.",
    ),
    Verb(
        "chances",
        "[on|off]",
        Topic.COACH,
        "Show who can still win, and each player's chance.",
        ("chances", "chances --target 200"),
        flags=(flags.TARGET, flags.JSON),
        detail="They hold if everyone plays for their best average from here on. At the prompt, "
        "chances on keeps them with the card, until chances off.",
    ),
    Verb(
        "review",
        "[PLAYER]",
        Topic.COACH,
        "Split each total into luck and the cost of choices.",
        ("review", "review Ann", "review --since 2026"),
        flags=(*flags.SELECTION, flags.JSON),
        detail="With a selection, it shows the points that each player gives away per game, and "
        "whether that is falling.",
    ),
    Verb(
        "tally",
        "",
        Topic.RECORDS,
        "Add up several games: who won the evening, or the season.",
        ("tally", "tally --since 2026 --by average", "tally --all -o season.html"),
        flags=(*flags.SELECTION, flags.BY, flags.OUTPUT, flags.FORCE, flags.OPEN, flags.JSON),
        detail="Unless you select others, the games are those of the current game's event or, if "
        "it has none, of its evening.",
    ),
    Verb(
        "games",
        "",
        Topic.RECORDS,
        "List the saved games.",
        ("games", "games --since 2026-12"),
        flags=(*flags.SELECTION, flags.JSON),
    ),
    Verb(
        "edit",
        "[IDS]",
        Topic.RECORDS,
        "Change the rules, date or event of this game, or of others.",
        ("edit --set yacht=100", "edit --event Cabin", "edit 1-2 --date 2026-12-18"),
        flags=(*_FILING_FLAGS, flags.NO_EVENT, flags.RULES, flags.SET, flags.ENCODING),
        detail="--rules and --set score every turn again, unless one is then illegal or unsure.",
    ),
    Verb(
        "merge",
        "[PERSON PERSON]",
        Topic.RECORDS,
        "Count one name as another in statistics and tallies.",
        ("merge Zoe Zoë", "merge --undo Bobby", "merge"),
        flags=(flags.UNDO,),
        detail="No game is rewritten. On its own, it lists the merged names.",
    ),
    Verb("resume", "ID", Topic.RECORDS, "Make a saved game the current one.", ("resume 1",)),
    Verb(
        "delete",
        "ID",
        Topic.RECORDS,
        "Remove a saved game for good.",
        ("delete 1", "delete 1 --yes"),
        flags=(flags.YES,),
    ),
    Verb(
        "stats",
        "[PLAYER]",
        Topic.RECORDS,
        "Show records over finished games, for all or one player.",
        ("stats", "stats Ann", "stats --since 2026"),
        flags=(*flags.SELECTION, flags.JSON),
    ),
    Verb(
        "replay",
        "FILE",
        Topic.RECORDS,
        "Score a transcript or a spreadsheet; nothing is saved.",
        ("replay game.txt", "replay scores.csv --rules yahtzee"),
        flags=(*_READING_FLAGS, flags.JSON),
    ),
    Verb(
        "import",
        "FILE...",
        Topic.RECORDS,
        "Save transcripts or spreadsheets as games.",
        ("import game.txt", "import scores.csv --rules yahtzee --event Cabin"),
        flags=(*_READING_FLAGS, *_FILING_FLAGS, flags.TWINS, flags.SKIP_REFUSED),
        detail="Every game is checked first, and if any is refused, none is saved. The last one "
        "saved becomes current, and none is saved twice. A spreadsheet (.csv, .tsv or .xlsx) has a "
        "row for each box and a column for each player, or the other way round. A copy of a saved "
        "game can be imported too.",
    ),
    Verb(
        "export",
        "",
        Topic.RECORDS,
        "Write a transcript, spreadsheet, JSON or printable sheet.",
        (
            "export -o night.html",
            "export --open",
            "export -o night.csv",
            "export --all -o all.xlsx",
            "export --chances -o story.html",
        ),
        flags=(
            *(flags.FORMAT, flags.OUTPUT, flags.FORCE, flags.OPEN, flags.WITH_CHANCES),
            *flags.SELECTION,
        ),
        detail="It is the current game or, in csv, xlsx or json, all the games that you select.",
    ),
    Verb(
        "print",
        "",
        Topic.PROMPT,
        "Write the printable sheet, and open it in the browser.",
        ("print", "print -o night.html"),
        flags=(flags.OUTPUT, flags.FORCE, flags.WITH_CHANCES),
        detail="In a shell, it is yacht export --open.",
    ),
    Verb("pause", "", Topic.PROMPT, "Pause the clock, or restart it; so does Ctrl-T.", ("pause",)),
    Verb("cancel", "", Topic.PROMPT, "Stop the clock for this round.", ("cancel",)),
    Verb(
        "help",
        "[VERB]",
        Topic.PROMPT,
        "List what can be typed, or explain one verb.",
        ("help fix",),
    ),
    Verb(
        "quit",
        "",
        Topic.PROMPT,
        "Leave the table. Every entry is saved, and yacht play comes back.",
        ("quit",),
    ),
)
VERBS = {verb.word: verb for verb in _TABLE}
"""Each verb by its word, and by each of its synonyms."""
VERBS |= {phrase: VERBS[word] for phrase, word in SYNONYMS.items()}
VERB_WORDS = tuple(verb.word for verb in _TABLE)


def opening_verb(words: Words) -> tuple[str, Words]:
    """The longest phrase of `VERBS` that the words open with, or "", and the words after it.

    After "reroll" they end in "again", which its verb alone would not say.
    """
    for length in range(min(LONGEST_SYNONYM, len(words)), 0, -1):
        phrase = " ".join(map(plain, words[:length]))
        if phrase in THROW_AGAIN:
            return phrase, [*words[length:], "again"]
        if phrase in VERBS:
            return phrase, words[length:]
    return "", words
