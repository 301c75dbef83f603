/** The apartments as we would plot them and as the distance sees them, and each unit's error. */

import { fixed } from "../draw/format.js";
import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { dot, handle, legend, rectangle, text } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

const LARGEST_ERROR = 400;

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    ["dot", "data", wide ? "Apartments, sized by rent" : "Sized by rent"],
    ["dot", "neighbor", "Neighbors"],
    ["dot", "query", "Query"],
  ]);
  const body = boxBelow(canvas, key.height + 2);
  const [main, side] = wide ? columns(body, [2, 1], 26) : rows(body, [5, 3], 2);
  const [seenBox, errorBox] = wide ? rows(side, [3, 2], 12) : columns(side, [1, 1], 8);
  return [key.node, map(frame, main), toScale(frame, seenBox), errors(frame, errorBox)];
}

/**
 * The apartments and the query's neighborhood, under any two scales.
 * @param {Frame} frame
 * @param {(area: number) => number} x
 * @param {(commute: number) => number} y
 * @param {(row: number) => number} radius
 * @returns {Child}
 */
function cloud({ picture: { points, neighbors, reach }, values }, x, y, radius) {
  const chosen = new Set(neighbors);
  /** @type {(row: number, classes: string) => Child} */
  const mark = (row, classes) =>
    dot(x(points.area[row]), y(points.commute[row]), radius(row), classes);
  return [
    h("ellipse", {
      cx: x(values.area),
      cy: y(values.commute),
      rx: x(reach[0]) - x(0),
      ry: y(0) - y(reach[1]),
      class: "band neighbor edged",
    }),
    Array.from(points.area, (_, row) => !chosen.has(row) && mark(row, "data bare faint")),
    Array.from(neighbors, (row) => mark(row, "neighbor bare")),
  ];
}

/** @type {(frame: Frame, box: Box) => Child} */
function map(frame, box) {
  const { domain, perKilometer, points } = frame.picture;
  const { area, commute, unit } = frame.values;
  const chart = plot(
    box,
    { domain: domain.area, label: "Floor area (m²)" },
    {
      domain: domain.commute,
      label: `Commute (${unit})`,
      ticks: [0, 5, 10],
      format: (km) => (km * perKilometer).toLocaleString("en-US"),
    },
    { left: 46 },
  );
  /** @type {Gestures["drag"]} */
  const drag = (x, y) => ({ area: chart.x.invert(x), commute: chart.y.invert(y) });
  /** @type {Gestures["nudge"]} */
  const nudge = (right, up) => ({ area: area + right, commute: commute + 0.1 * up });
  const size = Math.min(1, 0.35 + box.height / 600);
  const [x, y] = [chart.x(area), chart.y(commute)];
  return h("g", {}, [
    chart.axes,
    chart.surface({ drag }),
    chart.clip(cloud(frame, chart.x, chart.y, (row) => size * (0.5 + points.rent[row] / 340))),
    handle(x, y, "Query. Arrow keys move it.", { drag, nudge }, dot(x, y, 6.5 * size, "query")),
  ]);
}

/**
 * One unit of either feature is the same length here, so the neighborhood is a circle.
 * @type {(frame: Frame, box: Box) => Child}
 */
function toScale(frame, box) {
  const { domain, sides } = frame.picture;
  const side = Math.max(1, Math.min(box.width - 2, box.height - 42));
  const [left, top] = [box.left + 1, box.top + 24];
  /** @type {(value: number, range: number[]) => number} */
  const fromMiddle = (value, [low, high]) => (value - low) / (high - low) - 0.5;
  const x = (/** @type {number} */ v) => side * (0.5 + sides[0] * fromMiddle(v, domain.area));
  const y = (/** @type {number} */ v) => side * (0.5 - sides[1] * fromMiddle(v, domain.commute));
  const frameBox = { x: left, y: top, width: side, height: side };
  return h("g", {}, [
    text(box.left, box.top + 9, "What the distance sees", "title"),
    rectangle({ left, top, width: side, height: side }, "frame"),
    text(left, top + side + 11, "Area →, commute ↑"),
    h(
      "svg",
      { ...frameBox, viewBox: `0 0 ${side} ${side}` },
      cloud(frame, x, y, () => 0.8 + side / 200),
    ),
  ]);
}

/** @type {(frame: Frame, box: Box) => Child} */
function errors({ picture }, box) {
  const entries = Object.entries(picture.errors);
  const slot = (box.height - 24) / entries.length;
  const [left, room] = [box.left + 84, Math.max(1, box.width - 84 - 26)];
  const height = Math.min(16, 0.7 * slot);
  return h("g", {}, [
    text(box.left, box.top + 9, "Grid RMSE by unit", "title"),
    entries.map(([unit, error], i) => {
      const y = box.top + 22 + (i + 0.5) * slot;
      const width = room * Math.min(1, error / LARGEST_ERROR);
      const inUse = unit === picture.inUse;
      const words = inUse ? "name estimate" : "";
      return [
        text(left - 6, y, unit, `end ${words}`),
        rectangle(
          { left, top: y - height / 2, width, height },
          inUse ? "bar estimate" : "bar data faint",
        ),
        text(left + width + 4, y, fixed(error, 0), words),
      ];
    }),
  ]);
}
