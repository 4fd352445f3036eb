// The link to the laptop: a stream of news in, and taps out, each sent until it is answered.

const SILENCE_MS = 5000; // the laptop speaks every two seconds, and a stream can die without a word
const RETRY_MS = 700;
const PATIENCE_MS = 4000;
const BUSY = [429, 503];

let listener, stream, timer;

// The listener is told of each `state`, each `clock`, and whether the link is `up`, `down` or `ended`.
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
export function reopen() {
  close();
  if (document.hidden) return;
  let isFirst = true;
  stream = new EventSource("/events");
  stream.onmessage = (event) => {
    heard();
    listener.state(JSON.parse(event.data), isFirst);
    isFirst = false;
  };
  stream.addEventListener("beat", (event) => {
    heard();
    listener.clock(JSON.parse(event.data));
  });
  stream.addEventListener("ended", ended);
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
  listener.link("up");
}

function ended() {
  close();
  listener.link("ended");
}

// A stream never says why it failed, so a plain request finds out whether we are still welcome.
async function lost() {
  close();
  listener.link("down");
  timer = setTimeout(reopen, RETRY_MS);
  const answer = await request("/", { method: "HEAD" });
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

// The tap that was on its way when the page was last closed, if any.
export function unanswered() {
  return JSON.parse(sessionStorage.getItem("tap"));
}

// Gives the laptop's answer: whether the tap is `saved`, or `why` not.
export async function send(tap) {
  const body = JSON.stringify(tap);
  sessionStorage.setItem("tap", body);
  for (;;) {
    const headers = { "Content-Type": "application/json" };
    const answer = await request("/tap", { method: "POST", headers, body });
    if (answer && !BUSY.includes(answer.status) && answer.text.startsWith("{")) {
      sessionStorage.removeItem("tap");
      return JSON.parse(answer.text);
    }
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}
