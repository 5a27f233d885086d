// A real element for each of platform/parts.py's parts, unseen over its picture. A screen reader reads and
// presses these, the Tab key moves among them, and a keyboard on the screen types into them.

import { isField, send, sendNow } from "./input.js";

const TAGS = { text: "p", note: "p", button: "button", line: "input", lines: "textarea", keys: "div" };
const MOST_NEWS = 8; // Some is kept, since a screen reader may drop what goes before it has been said.

const mirror = document.querySelector("#mirror");
const newsRoom = document.querySelector("#news");
let elements = new Map();
let lastNews = [];
let focusedId = null; // As the app last had it.
let isShowing = false;
let isComposing = false;
let typedIn = null; // The id of what had the focus before this frame.

// Python counts whole characters, and JavaScript counts an emoji as two.
const toPython = (text, index) => [...text.slice(0, index)].length;
const fromPython = (text, index) => [...text].slice(0, index).join("").length;

function selectionOf({ value, selectionStart, selectionEnd, selectionDirection }) {
  const ends = [selectionStart, selectionEnd].map((index) => toPython(value, index));
  return selectionDirection === "backward" ? ends.reverse() : ends;
}

const stateOf = (field) => `${selectionOf(field)} ${field.value}`;

function make({ role, id, takes_digits }) {
  const element = document.createElement(TAGS[role]);
  if (id) element.dataset.id = id;
  if (takes_digits) element.inputMode = "numeric";
  if (role === "keys") element.role = "application";
  if (role === "line" || id === "Code editor")
    Object.assign(element, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  return element;
}

function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function update(element, part) {
  const scale = mirror.clientWidth / document.querySelector("#widgets").width;
  const [left, top, width, height] = part.area.map((length) => `${Math.round(length * scale)}px`);
  setAttribute(element, "style", `left:${left};top:${top};width:${width};height:${height}`);
  if (["text", "note", "button"].includes(part.role)) {
    if (element.textContent !== part.words) element.textContent = part.words;
  } else {
    setAttribute(element, "aria-label", part.words);
  }
  if (part.role === "text") return;
  setAttribute(element, "aria-description", part.tip || null);
  setAttribute(element, "aria-pressed", part.is_on === null ? null : String(part.is_on));
  // A button that is `disabled` would drop the focus, as Test would while it is testing.
  setAttribute(element, "aria-disabled", part.is_enabled || part.role === "note" ? null : "true");
  setAttribute(element, "tabindex", part.is_enabled ? "0" : "-1");
  element.toggleAttribute("data-has-focus", part.has_focus);
}

// Only what differs is set, or a keyboard would lose the word that it is in the middle of.
function fill(field, { text, selection }) {
  if (isComposing) return;
  // The browser reports a new selection late. On a busy page a frame comes first, and must not undo it.
  if (field.dataset.id === typedIn && field.value === text && stateOf(field) !== field.told) return;
  if (field.value !== text) field.value = text;
  if (String(selectionOf(field)) !== String(selection)) {
    const [anchor, caret] = selection.map((index) => fromPython(text, index));
    field.setSelectionRange(
      Math.min(anchor, caret),
      Math.max(anchor, caret),
      caret < anchor ? "backward" : "forward",
    );
  }
  field.told = stateOf(field);
}

// An element that is moved loses the focus, so the others move round the one that has it.
function arrange(wanted) {
  let next = mirror.firstChild;
  for (const element of wanted) {
    if (element === next || element === document.activeElement) next = element.nextSibling;
    else mirror.insertBefore(element, next);
  }
}

function announce(news) {
  const fresh = news.filter((words) => words && !lastNews.includes(words));
  lastNews = news;
  newsRoom.append(...fresh.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  while (newsRoom.children.length > MOST_NEWS) newsRoom.firstChild.remove();
}

export function show(description) {
  const all = JSON.parse(description);
  const parts = all.filter(({ role }) => role !== "news");
  const before = elements;
  const hadFocus = document.activeElement;
  let texts = 0;
  typedIn = document.activeElement.dataset.id;
  isShowing = true;
  elements = new Map();
  for (const part of parts) {
    const key = `${part.role} ${part.id || texts++}`;
    part.element = before.get(key) ?? make(part);
    elements.set(key, part.element);
    update(part.element, part);
  }
  for (const [key, element] of before) if (!elements.has(key)) element.remove();
  arrange(elements.values());
  const focused = parts.find((part) => part.has_focus);
  // A control that changes its role gets a new element, and the old one takes the focus away with it.
  const isAdrift = hadFocus && !hadFocus.isConnected;
  if (focused && (focused.id !== focusedId || isAdrift)) focused.element.focus({ preventScroll: true });
  if (!focused && focusedId !== null) mirror.focus({ preventScroll: true });
  focusedId = focused?.id ?? null;
  for (const part of parts) if (isField(part.element)) fill(part.element, part);
  isShowing = false;
  announce(all.filter(({ role }) => role === "news").map(({ words }) => words));
}

// The browser also reports the changes that `fill` has made, and those are no news.
function tellEdit() {
  const field = document.activeElement;
  if (!isField(field) || isShowing || stateOf(field) === field.told) return;
  field.told = stateOf(field);
  sendNow("Edited", field.value, ...selectionOf(field));
}

mirror.addEventListener(
  "focusin",
  ({ target }) => target.dataset.id && !isShowing && sendNow("Focused", target.dataset.id),
);
mirror.addEventListener(
  "click",
  ({ target }) => target.matches("button") && sendNow("Activated", target.dataset.id),
);
mirror.addEventListener("input", tellEdit);
document.addEventListener("selectionchange", tellEdit);
mirror.addEventListener("compositionstart", () => (isComposing = true));
mirror.addEventListener("compositionend", () => {
  isComposing = false;
  send("Disturbed");
});
mirror.addEventListener("focusout", () => (isComposing = false));
