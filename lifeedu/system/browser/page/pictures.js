// What pictures.py asks of a canvas.

import { send } from "./input.js";
import { blankCanvas, canvasOf } from "./sheet.js";

const LONGEST_SIDE = 1200; // Pixels, of a picture that is decoded.

const decoded = new Map();
let numbers = 0;

function scaled(source, width, height) {
  const context = blankCanvas(width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

export function encoded(array, width, height, type, quality) {
  return canvasOf(array, width, height).toDataURL(type, quality);
}

export function resized(array, width, height, newWidth, newHeight) {
  return scaled(canvasOf(array, width, height), newWidth, newHeight);
}

export function digit(text, side, font, centre) {
  const context = blankCanvas(side, side);
  context.fillRect(0, 0, side, side);
  Object.assign(context, { font, fillStyle: "white", textAlign: "center" });
  context.fillText(text, centre, centre + context.measureText("0").actualBoundingBoxAscent / 2);
  return context.getImageData(0, 0, side, side);
}

// One that cannot be decoded is never ready, and its description stands in for it.
export function startDecoding(bytes) {
  const number = ++numbers;
  createImageBitmap(new Blob([bytes.toJs()])).then((image) => {
    const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
    decoded.set(number, scaled(image, Math.ceil(image.width * scale), Math.ceil(image.height * scale)));
    send("Disturbed");
  }, console.warn);
  return number;
}

export function takeDecoded(number) {
  const image = decoded.get(number);
  decoded.delete(number);
  return image;
}
