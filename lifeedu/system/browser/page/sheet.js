// Draws the commands that sheet.py lists.

export function blankCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", {
    willReadFrequently: true,
  });
}

// From a numpy array of RGBA.
export function canvasOf(array, width, height) {
  const buffer = array.getBuffer("u8clamped");
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  context.putImageData(new ImageData(buffer.data, width, height), 0, 0);
  buffer.release();
  return context.canvas;
}

function rounded(x, y, width, height, radius) {
  const shape = new Path2D();
  shape.roundRect(x, y, width, height, Math.max(0, Math.min(radius, width / 2, height / 2)));
  return shape;
}

export class Sheet {
  #pen;
  #font = "";
  #held = new Map();
  #released = [];
  #numbers = 0;

  constructor(context) {
    this.#pen = context;
    this.#pen.save();
  }

  draw(commands) {
    for (const [name, ...details] of JSON.parse(commands)) this[name](...details);
    for (const number of this.#released.splice(0)) this.#held.delete(number);
  }

  hold(array, width, height) {
    this.#held.set(++this.#numbers, canvasOf(array, width, height));
    return this.#numbers;
  }

  holdPart(x, y, width, height) {
    const part = Object.assign(document.createElement("canvas"), {
      width: Math.max(width, 1),
      height: Math.max(height, 1),
    });
    part.getContext("2d").drawImage(this.#pen.canvas, -x, -y);
    this.#held.set(++this.#numbers, part);
    return this.#numbers;
  }

  // Not yet: a command that is still to come may use it.
  release(number) {
    this.#released.push(number);
  }

  pixels() {
    return this.#pen.getImageData(0, 0, this.#pen.canvas.width, this.#pen.canvas.height);
  }

  begin(width, height, colour) {
    const { canvas } = this.#pen;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#unclip();
    this.#pen.fillStyle = colour;
    this.#pen.fillRect(0, 0, width, height);
  }

  clip(x, y, width, height) {
    this.#unclip();
    this.#pen.beginPath();
    this.#pen.rect(x, y, width, height);
    this.#pen.clip();
  }

  box(x, y, width, height, colour, radius) {
    this.#pen.fillStyle = colour;
    if (radius) this.#pen.fill(rounded(x, y, width, height, radius));
    else this.#pen.fillRect(x, y, width, height);
  }

  outline(x, y, width, height, colour, radius, line) {
    const half = Math.min(line, width, height) / 2;
    this.#stroke(
      rounded(x + half, y + half, width - 2 * half, height - 2 * half, radius - half),
      colour,
      2 * half,
      "miter",
    );
  }

  roundOff(x, y, width, height, colour, radius) {
    const corners = rounded(x, y, width, height, radius);
    corners.rect(x, y, width, height);
    this.#pen.fillStyle = colour;
    this.#pen.fill(corners, "evenodd");
  }

  dot(x, y, radius, colour, line) {
    const circle = new Path2D();
    circle.arc(x, y, Math.max(radius - line / 2, 0), 0, 2 * Math.PI);
    this.#paint(circle, colour, line);
  }

  path(points, colour, line) {
    const shape = new Path2D();
    for (const [x, y] of points) shape.lineTo(x, y);
    this.#paint(shape, colour, line);
  }

  lines(segments, colour, line) {
    const shape = new Path2D();
    for (const [start, end] of segments) {
      shape.moveTo(...start);
      shape.lineTo(...end);
    }
    this.#stroke(shape, colour, line, "miter");
  }

  icon(strokes, x, y, scale, colour, line) {
    this.#pen.setTransform(scale, 0, 0, scale, x, y);
    for (const [outline, isFilled] of strokes) {
      const shape = new Path2D(outline);
      if (isFilled) this.#paint(shape, colour, 0);
      this.#paint(shape, colour, line);
    }
    this.#pen.resetTransform();
  }

  text(words, x, baseline, font, colour) {
    if (font !== this.#font) this.#pen.font = this.#font = font;
    this.#pen.fillStyle = colour;
    this.#pen.fillText(words, x, baseline);
  }

  image(number, x, y, width, height, opacity) {
    Object.assign(this.#pen, { globalAlpha: opacity, imageSmoothingEnabled: false });
    this.#pen.drawImage(this.#held.get(number), x, y, width, height);
    this.#pen.globalAlpha = 1;
  }

  hole(x, y, width, height) {
    this.#pen.clearRect(x, y, width, height);
  }

  #paint(shape, colour, line) {
    this.#pen.fillStyle = colour;
    if (line) this.#stroke(shape, colour, line, "round");
    else this.#pen.fill(shape);
  }

  #stroke(shape, strokeStyle, lineWidth, lineJoin) {
    Object.assign(this.#pen, {
      strokeStyle,
      lineWidth,
      lineJoin,
      lineCap: lineJoin === "round" ? "round" : "butt",
    });
    this.#pen.stroke(shape);
  }

  // A canvas forgets a clip only with all the rest of its state.
  #unclip() {
    this.#pen.restore();
    this.#pen.save();
    this.#font = "";
  }
}
