// Files in, by a drop or the browser's picker, and out, as downloads.

import { send, sendNow } from "./input.js";

const MOST_MEGABYTES = 64; // No file that the app reads may be larger.
const SECONDS_TO_DOWNLOAD = 60;

const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
let opened = null;

async function take(file, wasPicked) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    send("Refused", `${file.name}: the file is larger than the limit of ${MOST_MEGABYTES} MB`);
    return;
  }
  try {
    opened = await file.arrayBuffer();
  } catch {
    send("Refused", `cannot open ${file.name}: it is a folder, or it has been moved`);
    return;
  }
  sendNow("File", file.name, wasPicked);
}

export function listen() {
  document.body.append(picker);
  picker.addEventListener("change", () => picker.files.length && take(picker.files[0], true));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const { files } = event.dataTransfer;
    if (files.length === 0) send("TextDropped", event.dataTransfer.getData("text"));
    for (const file of [...files]) await take(file, false);
  });
}

export function pick() {
  picker.value = ""; // Or the same file could not be chosen twice.
  picker.click();
}

export function takeOpened() {
  const bytes = opened;
  opened = null;
  return bytes;
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.toJs()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SECONDS_TO_DOWNLOAD * 1000);
}
