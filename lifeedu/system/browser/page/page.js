// All that Python calls, as its module `page`.

import bidiFactory from "./bidi.js"; // The site's build adds it.
import { Sheet, blankCanvas } from "./sheet.js";
import * as clipboardModule from "./clipboard.js";
import * as keyboard from "./keyboard.js";
import * as inputModule from "./input.js";
import * as mirrorModule from "./mirror.js";
import * as picturesModule from "./pictures.js";
import * as storageModule from "./storage.js";
import * as filesModule from "./files.js";
import * as back from "./back.js";
import * as workersModule from "./workers.js";

export { connect } from "./sockets.js";
export const clipboard = { ...clipboardModule };
export const input = { ...inputModule };
export const mirror = { ...mirrorModule };
export const pictures = { ...picturesModule };
export const storage = { ...storageModule };
export const files = { ...filesModule };
export const { showDialog } = back;
export const workers = { ...workersModule };

const MOST_DENSITY = 2; // More pixels than this cost speed, and show nothing more.
const SECONDS_BETWEEN_LOSSES = 60; // If WebGL is lost again sooner than this, the app goes on without it.
const EARLY = 3; // Milliseconds. A display's frames never come exactly on time.
const STAND_INS = { L: "a", R: "\u05d0", AL: "\u0627", EN: "1", AN: "\u0661", NSM: "\u0300", BN: "\u200b" };

const widgets = document.querySelector("#widgets");
let boards = document.querySelector("#boards");
const ruler = blankCanvas(1, 1);
const bidi = bidiFactory();
let gl = null;
let lossTimes = [];

export const sheet = new Sheet(widgets.getContext("2d"));

export function newSheet() {
  return new Sheet(blankCanvas(1, 1));
}

export function textWidth(text, font) {
  if (ruler.lastFont !== font) ruler.font = ruler.lastFont = font;
  return ruler.measureText(text).width;
}

// A level for each of Python's characters. The library takes an emoji for two letters, so one that
// JavaScript counts as two is replaced by a single character that behaves in the same way.
export function embeddingLevels(paragraph, isRightToLeft) {
  const standIn = (character) => STAND_INS[bidi.getBidiCharTypeName(character)] ?? "*";
  const text = paragraph.replace(/[\u{10000}-\u{10ffff}]/gu, standIn);
  return Array.from(bidi.getEmbeddingLevels(text, isRightToLeft ? "rtl" : "ltr").levels);
}

export function measure() {
  const density = Math.min(devicePixelRatio, MOST_DENSITY);
  const [width, height] = [widgets.clientWidth, widgets.clientHeight].map((side) =>
    Math.max(Math.round(side * density), 1),
  );
  if (boards.width !== width || boards.height !== height) Object.assign(boards, { width, height });
  return JSON.stringify([width, height, density, Boolean(document.fullscreenElement)]);
}

export function photograph() {
  const both = blankCanvas(widgets.width, widgets.height);
  both.drawImage(boards, 0, 0);
  both.drawImage(widgets, 0, 0);
  return both.getImageData(0, 0, widgets.width, widgets.height);
}

// `turn` gives the frames a second that it wants. Input gets a frame sooner.
export function loop(turn) {
  let last = performance.now();
  let rate = 1;
  let isTurning = false;
  function frame() {
    if (isTurning || !rate) return;
    const now = performance.now();
    isTurning = true;
    try {
      rate = turn((now - last) / 1000);
    } catch (error) {
      rate = 0;
      console.error(error);
      fail("lifeedu cannot go on. Reload the page, and carry on from your last answer.");
    }
    last = now;
    isTurning = false;
  }
  function tick() {
    if (input.isWaiting() || performance.now() - last > 1000 / rate - EARLY) frame();
    keyboard.keepFieldInView();
    requestAnimationFrame(tick);
  }
  input.listen(widgets, frame);
  files.listen();
  back.listen(tellAddress);
  clipboard.listen();
  keyboard.listen();
  tellAddress();
  frame();
  requestAnimationFrame(tick);
}

export function fail(words) {
  const loading = document.querySelector("#loading");
  loading.hidden = false;
  loading.querySelector("progress").hidden = true;
  loading.querySelector("p").textContent = words;
}

export function setFullscreen(wanted) {
  const change = wanted
    ? document.documentElement.requestFullscreen?.()
    : document.fullscreenElement && document.exitFullscreen();
  if (wanted && !change) input.send("Refused", "this browser cannot fill the screen");
  change?.catch(() => input.send("Disturbed"));
}

export function showPointer(shown) {
  widgets.style.cursor = shown ? "" : "none";
}

export function openLink(address) {
  open(address, "_blank", "noopener");
}

export function site() {
  return location.origin + location.pathname;
}

export function isFromAHub() {
  return Boolean(document.querySelector("meta[name=hub]")?.content);
}

export function showAddress(query, step, fragment, isNewPage) {
  const address = (query ? `?${query}` : location.pathname) + (fragment && `#${fragment}`);
  back.record(step, address, isNewPage);
}

export function tellAddress() {
  input.send("Address", location.search.slice(1), history.state ?? null, location.hash.slice(1));
}

export function openWebGl() {
  if (gl) {
    // A canvas whose context is lost may never get it back, so a new one takes its place.
    boards.replaceWith((boards = boards.cloneNode()));
    lossTimes = [performance.now(), lossTimes[0]];
    if (lossTimes[0] - lossTimes[1] < SECONDS_BETWEEN_LOSSES * 1000) return (gl = null);
  }
  gl = boards.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  gl?.getExtension("EXT_color_buffer_float"); // A surface's mesh is kept in such textures.
  // A hidden tab gets no frames, and may never be shown again, so the work is rescued at once.
  boards.addEventListener("webglcontextlost", () => input.sendNow("Visibility", !document.hidden));
  return gl;
}

export function hasLostWebGl() {
  return Boolean(gl?.isContextLost());
}

// The screen's own pixels are best not read, so this waits for one that is drawn after them.
function finishAfterTheScreen() {
  const [framebuffer, pixel] = [gl.createFramebuffer(), gl.createRenderbuffer()];
  gl.bindRenderbuffer(gl.RENDERBUFFER, pixel);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, 1);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixel);
  gl.clear(gl.COLOR_BUFFER_BIT);
  finishWebGl();
  gl.deleteFramebuffer(framebuffer); // Which binds the screen again.
  gl.deleteRenderbuffer(pixel);
}

// WebGL's own finish() need not wait, but reading what was last drawn must.
export function finishWebGl() {
  if (gl.isContextLost()) return;
  if (!gl.getParameter(gl.FRAMEBUFFER_BINDING)) return finishAfterTheScreen();
  const type = gl.getFramebufferAttachmentParameter(
    gl.FRAMEBUFFER,
    gl.COLOR_ATTACHMENT0,
    gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE,
  );
  if (type === gl.UNSIGNED_INT) gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, type, new Uint32Array(4));
  else gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

// Call a method whose last argument is a numpy array, with that array's own memory.
export function withArray(owner, method, ...others) {
  const buffer = others.pop().getBuffer();
  try {
    owner[method](...others, buffer.data);
  } finally {
    buffer.release();
  }
}
