// All that the page must still know after a reload. Each seat is known by its player's id.

const KEY = "yacht";

export const memory = {
  view: "keypad",
  shown: null, // the seat that the keypad is for
  isChosen: false, // its name was tapped, so Undo is for it
  mayPass: true, // the keypad goes to the first of this phone's seats that is awaited
  progress: 0, // how many boxes and tie-break dice the shown seat had
  opened: null, // the game, stage and highest round that have been seen
  drafts: [], // for each seat, what has been tapped and not yet sent
  mend: null, // the mend that is open
  doubt: null, // the dice that keys have run on past
  halt: null, // why a shared phone takes nothing more until somebody has looked
  proposed: null, // this phone's open proposal
  reopened: false, // the keypad has been asked for after the finish, to mend a box
  pending: null, // the tap that has not been answered
  ...JSON.parse(sessionStorage.getItem(KEY)),
};

export function remember() {
  sessionStorage.setItem(KEY, JSON.stringify(memory));
}
