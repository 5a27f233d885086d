// The user's folder, kept in localStorage. That answers at once, so a reload can never lose an answer.
// Each item is the time of saving, a space, and then a character for each byte of the file.

const PREFIX = "lifeedu/";
const SPARED = ["drawings/", "board.npz"];

let restore = () => {};

function keys() {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
}

function pass(key, item) {
  const text = item?.slice(item.indexOf(" ") + 1);
  restore(key.slice(PREFIX.length), text, parseFloat(item) || 0);
}

export function watch(callback) {
  restore = callback;
  addEventListener("storage", ({ key, newValue }) => key?.startsWith(PREFIX) && pass(key, newValue));
  let kept = [];
  try {
    kept = keys();
  } catch {
    // It is blocked, which the first save will say.
  }
  for (const key of kept) pass(key, localStorage.getItem(key));
}

// Returns what went wrong, if anything. The oldest drawing makes room, and at last Explore's board.
export function keep(name, text) {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, `${Date.now() / 1000} ${text}`);
    return "";
  } catch (error) {
    if (error.name !== "QuotaExceededError") return "it does not let this site store anything";
    const [oldest] = SPARED.flatMap((start) => keys().filter((key) => key.startsWith(PREFIX + start)).sort());
    if (!oldest) return "its storage is full";
    localStorage.removeItem(oldest);
    pass(oldest, null);
    return keep(name, text);
  }
}
