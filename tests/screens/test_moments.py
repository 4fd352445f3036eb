import pytest

from scorekeeper.terminal.moments import moments_of
from tests.games import enter, full_rounds, table
from tests.naive import BOXES

HIT = "Call hit!"
YACHT = "Yacht! Five alike for Ann."


def announced(*lines, names="Ann Bob"):
    return [moment.sentence for moment in moments_of(enter(table(names), *lines).steps[-1])]


@pytest.mark.parametrize(
    ("lines", "sentences"),
    [
        (["Ann 44441 4s"], []),
        (["Ann 6s*"], ["Called!"]),
        (["Ann 6s*", "66123 6s"], [HIT]),
        (["Ann 66123 6s*"], [HIT]),
        (["Ann 6s*", "66123", "timeup"], [HIT]),
        (["Ann 12345 6s*"], ["Call missed!"]),
        (["Ann 12345 6s"], []),
        (["Ann 33333"], [YACHT]),
        (["Ann 33333 3s"], [YACHT]),
        (["Ann yacht 50"], [YACHT]),
        (["Ann scratch yacht"], []),
        (["Ann 11111", "Bob 22222", "timeup"], ["Yacht! Five alike for Ann and Bob."]),
        (["Bob 4s 12", "Ann 33333 5k"], [YACHT, "Ann takes the lead, by 38!"]),
        (["Bob 4s 12", "Ann 3s 12"], []),
        (["Bob 4s 12", "Ann 3s 12", "Ann 1s 1"], ["Ann takes the lead, by 1!"]),
        (["Bob 4s 12", "Ann 3s 9", "Bob 1s 1"], []),
        (["Bob 4s 12", "Ann 3s 9", "fix Bob 4s 8"], ["Ann takes the lead, by 1!"]),
        (["Bob 4s 12", "Ann 3s 9", "reseat Bob Ann"], []),
        (["Bob 4s 12", "Ann 3s 9", "rename Bob Rob"], []),
        (full_rounds("Ann Bob", BOXES[:11]), ["Last round!"]),
        (full_rounds("Ann Bob", BOXES[:11])[:-1], ["Ann takes the lead, by 16!"]),
        ([*full_rounds("Ann Bob")[:-1], "Bob yacht 50"], ["Yacht! Five alike for Bob."]),
    ],
)
def test_what_is_announced(lines, sentences):
    assert announced(*lines) == sentences


def test_a_lone_player_never_takes_the_lead():
    assert announced("4s 12", "5s 15", names="Ann") == []


def test_a_command_announces_an_entry_but_not_its_undo_or_redo(yacht):
    yacht("new Ann Bob")
    assert HIT in yacht("score 66123 6s called").out.splitlines()
    assert "Call hit" not in yacht("undo").out + yacht("redo").out
