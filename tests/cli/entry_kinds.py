"""Every kind of entry that the model knows: its line, and its arguments drawn at random."""

from string import Formatter

from tests.naive import BOXES

NAMES = ["Ann", "Bob", "Cy", "Di"]
DICE = ["11112", "12345", "22333", "44446", "55555", "66666"]
LINES = {
    "call": "call {name} {box}",
    "throw": "throw {name} {dice}",
    "throw_again": "throw {name} {kept}+{new}",
    "keep": "keep {name} {kept}",
    "throw_and_keep": "throw {name} {dice} keep {kept}",
    "score": "score {name} {dice} {box}",
    "score_called": "score {name} {dice} {box} called",
    "score_last": "score {name} {box}",
    "points": "score {name} {points} points {box}",
    "points_as_written": "score {name} {points} points {box} as written",
    "points_with_bonus": "score {name} {points} points {box} bonus",
    "scratch": "scratch {name} {box}",
    "place": "timeup {name} {dice}",
    "timeup": "timeup",
    "timeup_except": "timeup except {name}",
    "tiebreak": "tiebreak {name} {die}",
    "fix_dice": "fix {name} {box} --dice {dice}",
    "fix_points": "fix {name} {box} --points {points}",
    "fix_box": "fix {name} {box} to {other_box}",
    "fix_called": "fix {name} {box} called",
    "fix_not_called": "fix {name} {box} not called",
    "fix_bonus": "fix {name} {box} bonus",
    "fix_no_bonus": "fix {name} {box} no bonus",
    "fix_copied_bonus": "fix {name} bonus {bonus}",
    "fix_owner": "fix {name} {box} to {other_name}",
    "fix_throw": "fix {name} {dice}",
    "fix_call": "fix {name} call {box}",
    "fix_no_call": "fix {name} no call",
    "take_back": "undo {name}",
    "undo": "undo",
    "redo": "redo",
    "join": "join {name}",
    "come_back": "join {name}",
    "leave": "leave {name}",
    "rename": "rename {name} {other_name}",
    "reseat": "reseat {names}",
    "edit": "edit {flags}",
}
EDITS = [
    "--rules calls",
    "--rules calls --set extra_yacht=100",
    "--set extra_yacht=100",
    "--set upper_bonus=35 --set upper_bonus_at=20",
    "--set yacht_is_full_house=true",
    "--set calls=false",
]


def fields_of(kind):
    return [field for _, field, _, _ in Formatter().parse(LINES[kind]) if field]


def named(kind, *arguments):
    return dict(zip(fields_of(kind), arguments, strict=True))


def line_of(kind, *arguments):
    return LINES[kind].format(**named(kind, *arguments))


def any_entry(kind, model, rng):
    """An entry of that kind, which may well be refused."""
    player, dice, box = rng.choice(model), rng.choice(DICE), rng.choice(BOXES)
    held = dice if kind == "throw_and_keep" or not player.throws else player.throws[-1]
    kept = held[: rng.randint(1, 4)]
    names = [each.name for each in model if rng.random() < 0.9] or NAMES
    arguments = {
        "name": rng.choice([player.name, player.name, rng.choice(NAMES)]),
        "other_name": rng.choice(NAMES),
        "names": " ".join(rng.sample(names, len(names))),
        "box": box,
        "other_box": rng.choice(BOXES),
        "dice": dice,
        "kept": kept,
        "new": dice[len(kept) :],
        "die": rng.choice("56"),
        "points": player.pays(dice, box),
        "bonus": rng.choice([0, 100, 200]),
        "flags": rng.choice(EDITS),
    }
    return kind, *(arguments[field] for field in fields_of(kind))
