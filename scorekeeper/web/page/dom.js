// Putting words and figures on the page. Nothing here reads text as HTML.

export const words = JSON.parse(document.getElementById("words").textContent);

export function find(selector) {
  return document.querySelector(selector);
}

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

// A sentence as its parts. Each value stands apart, since a name may be written right to left.
export function phrase(key, values = {}) {
  return words[key].split(/[{}]/).map((part, at) => (at % 2 ? make("bdi", "", values[part]) : part));
}

export function plain(key, values) {
  return make("p", "", ...phrase(key, values)).textContent;
}

// Leaves text alone if it is the same, or a screen reader would say it again.
export function write(element, ...parts) {
  if (make("p", "", ...parts).textContent !== element.textContent) element.replaceChildren(...parts);
}

// Keeps one child for each item. A button that was replaced would lose a tap in mid-press.
export function keepList(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  while (parent.children.length < items.length) parent.append(create());
  items.forEach((item, at) => update(parent.children[at], item, at));
}

// Unlike a disabled button, such a one keeps the keyboard's focus.
export function enable(button, isEnabled) {
  button.classList.toggle("off", !isEnabled);
  button.setAttribute("aria-disabled", String(!isEnabled || button.closest(".resting") !== null));
}

export function isEnabled(button) {
  return button.getAttribute("aria-disabled") !== "true";
}

export function onTap(button, action) {
  button.onclick = () => {
    if (isEnabled(button)) action();
  };
}

export function die(face) {
  const element = make("span", "die");
  element.dataset.face = face;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", face);
  return element;
}

// A name that begins like another player's is shown from where they differ, in case it is cut.
export function shortName(player, players) {
  const parts = player.name.split(" ");
  const others = players.filter((each) => each !== player).map((each) => each.name.split(" "));
  const isShared = (part, at) => at < parts.length - 1 && others.some((other) => other[at] === part);
  const firstOwn = parts.findIndex((part, at) => !isShared(part, at));
  return parts.map((part, at) => (at < firstOwn ? `${[...part][0]}.` : part)).join(" ");
}

export function listed(players) {
  const { lang } = document.documentElement;
  return new Intl.ListFormat(lang === "en" ? "en-GB" : lang).format(players.map((player) => player.name));
}
