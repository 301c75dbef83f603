/** Small SVG marks. A role (data, neighbor, estimate, sampled, truth, negative) is a CSS class. */

import { h } from "./nodes.js";

/**
 * @typedef {import("./nodes.js").Node} Node
 * @typedef {import("./nodes.js").Props} Props
 */

/** @type {(x: number, y: number, r: number, classes: string, props?: Props) => Node} */
export const dot = (cx, cy, r, classes, props) =>
  h("circle", { cx, cy, r, class: `dot ${classes}`, ...props });

/** @type {(x: number, y: number, r: number, classes: string) => Node} */
export const diamond = (x, y, r, classes) =>
  h("polygon", {
    points: [x, y - r, x + r, y, x, y + r, x - r, y].map((v) => v.toFixed(1)).join(" "),
    class: `dot ${classes}`,
  });

/** @type {(x: number, y: number, r: number, classes: string) => Node} */
export const cross = (x, y, r, classes) =>
  h("path", {
    d: `M${(x - r).toFixed(1)},${(y - r).toFixed(1)}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`,
    class: `line ${classes}`,
  });

/** @type {(x1: number, y1: number, x2: number, y2: number, classes: string) => Node} */
export const segment = (x1, y1, x2, y2, classes) => h("line", { x1, y1, x2, y2, class: classes });

/** @type {(box: Box, classes: string, props?: Props) => Node} */
export const rectangle = ({ left, top, width, height }, classes, props) =>
  h("rect", { x: left, y: top, width, height, class: classes, ...props });

/**
 * Text centered vertically on y. Classes "middle" and "end" align it; "halo" lifts it off marks.
 * @type {(x: number, y: number, content: import("./nodes.js").Child, classes?: string) => Node}
 */
export const text = (x, y, content, classes) =>
  h("text", { x, y, dy: "0.35em", class: classes }, content);

/** About how wide chart text is; views must lay out without a DOM to measure in. */
export const textWidth = (/** @type {string} */ words) =>
  6.8 * words.length -
  3.1 * (words.match(/[ filjrt.,:’()]/g)?.length ?? 0) +
  2.5 * (words.match(/[mwMWNDGHOQ%]/g)?.length ?? 0);

/**
 * Something to move by mouse, touch or arrow keys: a target of comfortable size around its look.
 * @param {number} x
 * @param {number} y
 * @param {string} label  Its accessible name.
 * @param {Gestures} on
 * @param {import("./nodes.js").Child} [look]
 */
export const handle = (x, y, label, on, look) =>
  h(
    "g",
    {
      class: "handle",
      tabindex: 0,
      role: "application",
      "aria-roledescription": "handle",
      "aria-label": label,
      on: { grip: true, ...on },
    },
    h("circle", { cx: x, cy: y, r: 15, class: "target" }),
    look,
  );

/** @type {Record<string, (x: number, y: number, classes: string) => Node>} */
const SWATCHES = {
  line: (x, y, classes) => segment(x - 8, y, x + 8, y, `line ${classes}`),
  dot: (x, y, classes) => dot(x, y, 4.5, classes),
  diamond: (x, y, classes) => diamond(x, y, 6, classes),
  cross: (x, y, classes) => cross(x, y, 4, classes),
  band: (x, y, classes) =>
    rectangle({ left: x - 8, top: y - 5, width: 16, height: 10 }, `band ${classes}`),
};

/**
 * A key that wraps to the width that it is given.
 * @param {Omit<Box, "height">} box
 * @param {([swatch: string, classes: string, label: string] | false)[]} entries
 *   A swatch is line, dot, diamond, cross or band.
 */
export function legend({ left, top, width }, entries) {
  const rowHeight = 18;
  let [x, y] = [left, top + rowHeight / 2];
  const marks = entries
    .filter((entry) => entry !== false)
    .map(([swatch, classes, label]) => {
      const length = 20 + textWidth(label);
      if (x > left && x + length > left + width) [x, y] = [left, y + rowHeight];
      const mark = [SWATCHES[swatch](x + 8, y, classes), text(x + 20, y, label)];
      x += length + 10;
      return mark;
    });
  return { node: h("g", { class: "legend" }, marks), height: y + rowHeight / 2 - top };
}
