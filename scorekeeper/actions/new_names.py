"""Notes on a name that a game gains after its start."""

from scorekeeper.actions.people import doubts_about, known_names
from scorekeeper.actions.replies import Entered
from scorekeeper.actions.session import Session
from scorekeeper.engine.log import Travel
from scorekeeper.notation.doubts import doubt_about_entry
from scorekeeper.store.catalogue import forget_if_catalogued


def follow_new_name(session: Session, entered: Entered) -> None:
    """For an entry that made, or undid, a join or a rename."""
    number = entered.saved.number
    forget_if_catalogued(session.folder, number)
    if isinstance(entered.entry, Travel):
        return
    _, before, after = entered.changes.made[0]
    if doubt := doubt_about_entry(entered.entry, before):
        session.listener.note(doubt)
        return
    stayed = [name for name in before.names if name in after.names]
    known = [*stayed, *known_names(session, but_for=number)]
    for doubt in doubts_about(session, [after.names], known):
        session.listener.note(doubt)
