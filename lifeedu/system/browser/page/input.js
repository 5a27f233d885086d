// The browser's events, as those of platform/events.py: each is a class's name, and then its fields.

const NAMES = {
  " ": "space",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Enter: "return",
  PageUp: "page up",
  PageDown: "page down",
};
const NOT_LATIN = /^[\u0370-\u1fff]$/;
// The browser's own: moving the focus, reloading, its address bar and its tools. Pasting has an event of its own.
const LEFT_TO_THE_BROWSER =
  /^(.*tab|.*f5|f6|f12|ctrl\+(shift\+)?[rvw]|ctrl\+[fl0-9]|ctrl\+shift\+[cij]|alt\+.*)$/;
// In a field the browser does the editing, and the app hears only these.
const HEARD_IN_A_FIELD = /^((shift\+)?(return|up|down)|escape|page .*|f\d+|ctrl\+[-=+kou,])$/;
const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;
const DOUBLE_CLICK = { milliseconds: 400, pixels: 24 };

let waiting = [];
let frame = () => {};
let heldKey = "";
let lastPress = { time: -Infinity };

export function send(...event) {
  waiting.push(event);
}

// A browser opens a picker, a keyboard or a new tab only while it is still handling the user's own act.
export function sendNow(...event) {
  send(...event);
  frame();
}

export function take() {
  return JSON.stringify(waiting.splice(0));
}

export function isWaiting() {
  return waiting.length > 0;
}

export function isLastKeyHeld() {
  return heldKey !== "";
}

export function isField(element) {
  return element.matches("#mirror input, #mirror textarea");
}

export function listen(canvas, callback) {
  frame = callback;
  listenToPointers(canvas);
  addEventListener("keydown", pressKey);
  addEventListener("keyup", ({ code }) => code === heldKey && (heldKey = ""));
  addEventListener("blur", () => {
    heldKey = "";
    send("FocusLost");
  });
  addEventListener("resize", () => send("Disturbed"));
  document.addEventListener("fullscreenchange", () => send("Disturbed"));
  document.addEventListener("visibilitychange", () => sendNow("Visibility", !document.hidden));
  addEventListener("pagehide", () => sendNow("Visibility", false));
  addEventListener("pageshow", () => send("Visibility", true));
}

// In another alphabet, a key goes by the Latin letter that is printed on it too.
function chordOf(event) {
  const key = NOT_LATIN.test(event.key) ? event.code.replace("Key", "") : event.key;
  return heldKeys(event) + (NAMES[key] ?? key.toLowerCase());
}

function heldKeys(event) {
  const held = [(event.ctrlKey || event.metaKey) && "ctrl+", event.altKey && "alt+", event.shiftKey && "shift+"];
  return held.filter(Boolean).join("");
}

function pressKey(event) {
  if (event.isComposing || !event.key) return;
  const chord = chordOf(event);
  const focus = document.activeElement;
  const pressesButton = focus.matches("button") && (chord === "return" || chord === "space");
  if (pressesButton || LEFT_TO_THE_BROWSER.test(chord)) return;
  if (isField(focus) && !HEARD_IN_A_FIELD.test(chord)) return;
  event.preventDefault();
  if (event.repeat) return; // The app does its own repeating.
  heldKey = event.metaKey ? "" : event.code; // With Command down, a Mac never says that a key is up.
  const character = [...event.key].length === 1 ? event.key : "";
  send("Key", chord, character);
  if (character && !/^ctrl\+(?!alt)/.test(chord)) send("Typed", character);
  frame();
}

function countClicks({ timeStamp: time, clientX: x, clientY: y }) {
  const isSoon = time - lastPress.time < DOUBLE_CLICK.milliseconds;
  const isAgain = isSoon && Math.hypot(x - lastPress.x, y - lastPress.y) < DOUBLE_CLICK.pixels;
  lastPress = { time, x, y, clicks: isAgain ? lastPress.clicks + 1 : 1 };
  return lastPress.clicks;
}

function listenToPointers(canvas) {
  const isFinger = (event) => event.pointerType !== "mouse";
  const place = (event) =>
    [event.clientX, event.clientY - canvas.offsetTop].map((along) => (along * canvas.width) / canvas.clientWidth);
  const on = (name, listener) => canvas.addEventListener(name, listener, { passive: false });

  on("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.isPrimary)
      send("PointerPressed", place(event), event.button + 1, isFinger(event), countClicks(event), heldKeys(event));
    if (isFinger(event)) send("Finger", event.pointerId, place(event));
  });
  on("pointermove", (event) => {
    if (event.isPrimary) send("PointerMoved", place(event));
    if (isFinger(event) && event.buttons) send("Finger", event.pointerId, place(event));
  });
  on("pointerup", (event) => {
    if (isFinger(event)) send("Finger", event.pointerId, null);
    if (event.isPrimary) sendNow("PointerReleased", place(event), event.button + 1);
  });
  on("pointercancel", (event) => {
    send("Finger", event.pointerId, null);
    send("FocusLost");
  });
  on("pointerleave", (event) => isFinger(event) || send("PointerLeft"));
  on("wheel", (event) => {
    event.preventDefault();
    const turn = event.deltaY || (event.shiftKey ? event.deltaX : 0); // Shift can make a wheel turn sideways.
    send("WheelTurned", -turn / (event.deltaMode ? LINES_A_NOTCH : PIXELS_A_NOTCH), heldKeys(event));
  });
  on("contextmenu", (event) => event.preventDefault());
  on("mousedown", (event) => {
    event.preventDefault(); // The app says where the focus goes.
    if (!document.hasFocus()) window.focus();
  });
  // A tablet opens its keyboard only for a field that takes the focus during a tap.
  on("click", () => document.querySelector("#mirror [data-has-focus]")?.focus({ preventScroll: true }));
}
