// The link to the laptop: a stream of news in, and taps out, each sent until it is answered.

const SILENCE_MS = 5000; // the laptop speaks every two seconds, and a stream can die without a word
const RETRY_MS = 700;
const PATIENCE_MS = 4000;
const HERE_MS = 3500;
const BUSY = [429, 503];

let listener, stream, timer;
let hasStopped = false;
let saidHereAt = 0;

// The listener is told of each `state` and `clock`, and whether the link is `up` or `down`, the
// program has `stopped`, or this phone's access has `ended`.
export function connect(newListener) {
  listener = newListener;
  document.addEventListener("visibilitychange", reopen);
  window.addEventListener("online", reopen);
  window.addEventListener("offline", lost);
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) reopen();
  });
  reopen();
}

// A hidden page has no stream, since a browser has only six connections to share among its tabs.
function reopen() {
  close();
  if (document.hidden) return;
  saidHereAt = performance.now();
  stream = new EventSource("/events");
  stream.onmessage = (event) => {
    heard();
    listener.state(JSON.parse(event.data));
  };
  stream.addEventListener("beat", (event) => {
    heard();
    listener.clock(JSON.parse(event.data));
  });
  stream.addEventListener("ended", ended);
  stream.addEventListener("stopped", () => {
    hasStopped = true;
    lost();
  });
  stream.onerror = lost;
  timer = setTimeout(lost, SILENCE_MS);
}

function close() {
  clearTimeout(timer);
  if (stream) stream.close();
}

function heard() {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
  hasStopped = false;
  listener.link("up");
  if (performance.now() - saidHereAt > HERE_MS) {
    saidHereAt = performance.now();
    request("/here");
  }
}

function ended() {
  close();
  listener.link("ended");
}

// A stream never says why it failed, so a plain request finds out whether we are still welcome.
async function lost() {
  close();
  listener.link(hasStopped ? "stopped" : "down");
  timer = setTimeout(reopen, RETRY_MS);
  const answer = await request("/here");
  if (answer && answer.status === 403) ended();
}

async function request(path, options) {
  const giveUp = new AbortController();
  const deadline = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { ...options, signal: giveUp.signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(deadline);
  }
}

export function withId(tap) {
  return { ...tap, id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
}

function pause() {
  return new Promise((wake) => setTimeout(wake, RETRY_MS));
}

// Gives the laptop's answer: whether the tap is `saved` or `proposed`, with the new `state`, or `why` not.
export async function send(tap, madeAt) {
  for (;;) {
    const body = JSON.stringify({ ...tap, waited: Math.max(Date.now() - madeAt, 0) / 1000 });
    // With mode: "same-origin", a browser would leave out the Origin, which the laptop asks for.
    const answer = await request("/tap", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (answer && !BUSY.includes(answer.status) && answer.text.startsWith("{")) return JSON.parse(answer.text);
    await pause();
  }
}

// Asks until it is answered, or the answer is no longer wanted.
export async function ask(path, query, isWanted) {
  while (isWanted()) {
    const answer = await request(`${path}?${new URLSearchParams(query)}`);
    if (answer && answer.status === 200) return JSON.parse(answer.text);
    await pause();
  }
  return null;
}
