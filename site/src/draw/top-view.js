/** A landscape from above, where the neighbors are plainly the points inside a circle. */

import { dot, handle, rectangle, segment, text } from "./marks.js";
import { h } from "./nodes.js";
import { plot } from "./plot.js";
import { weightLabels } from "./weight-labels.js";

/** @typedef {import("./nodes.js").Child} Child */

/**
 * @param {Landscape} land
 * @param {Box} box
 * @param {string} title
 * @param {boolean} detailed  Adds weights and surfaces, for when there is no 3D scene to show them.
 * @returns {Child}
 */
export function topView(land, box, title, detailed) {
  const { axes, points, neighbors, query, queryStep, moveQuery } = land;
  const side = Math.max(20, Math.min(box.width - 46, box.height - 58));
  const left = box.left + (detailed ? (box.width - side - 46) / 2 : 0);
  const square = { left, top: box.top, width: side + 46, height: side + 58 };
  const chart = plot(square, axes.x, { ...axes.z, label: title }, { left: 34 });
  /** @param {number} row */
  const place = (row) => [chart.x(points.x[row]), chart.y(points.z[row])];
  /** @type {Gestures["drag"]} */
  const drag = (x, y) => moveQuery(chart.x.invert(x), chart.y.invert(y));
  const size = detailed ? 1.6 : 1;
  const [x, y] = query ? [chart.x(query.x), chart.y(query.z)] : [0, 0];
  const chosen = Array.from(neighbors?.rows ?? [], place);

  return h("g", { class: "top-view" }, [
    chart.axes,
    !detailed && text(left + 2, chart.top + side / 2, axes.z.label),
    chart.surface({ drag }),
    h("g", {}, detailed && surfaces(land, chart)),
    chart.clip(
      neighbors?.radius !== undefined &&
        h("circle", {
          cx: x,
          cy: y,
          r: chart.x(neighbors.radius) - chart.x(0),
          class: "band neighbor edged",
        }),
    ),
    chart.dots(points.x, points.z, 1.8 * size, "data bare"),
    h("g", {}, detailed && chosen.map(([a, b]) => segment(x, y, a, b, "line neighbor hair"))),
    h(
      "g",
      {},
      chosen.map(([a, b]) => dot(a, b, 2.6 * size, "neighbor bare")),
    ),
    h("g", {}, detailed && neighbors && weightLabels(neighbors, place, [[x, y]])),
    query &&
      handle(
        x,
        y,
        "Query, from above. Arrow keys move it.",
        {
          drag,
          nudge: (right, up) =>
            moveQuery(query.x + right * queryStep[0], query.z + up * queryStep[1]),
        },
        dot(x, y, 4 * size, "query"),
      ),
  ]);
}

/** @type {(land: Landscape, chart: import("./plot.js").Plot) => Child} */
function surfaces({ axes, fitted, actual }, chart) {
  const [low, high] = axes.y.domain;
  const level = (/** @type {number} */ y) =>
    Math.max(0, Math.min(1, 0.5 + (2 * (y - (low + high) / 2)) / (high - low)));
  /** @type {(heights: Numbers[], every: number, mark: (x: number, y: number, level: number, cell: number) => Child) => Child} */
  const cells = (heights, every, mark) => {
    const cell = chart.width / (heights.length - 1);
    return heights.map((row, j) =>
      Array.from(row, (height, i) =>
        i % every || j % every
          ? []
          : mark(chart.left + i * cell, chart.bottom - j * cell, level(height), cell),
      ),
    );
  };
  return [
    fitted &&
      cells(fitted, 1, (x, y, strength, cell) =>
        rectangle(
          { left: x - cell / 2, top: y - cell / 2, width: cell, height: cell },
          "cell estimate",
          {
            "fill-opacity": 0.6 * strength,
          },
        ),
      ),
    actual &&
      cells(actual, 3, (x, y, strength, cell) => dot(x, y, 1 + strength * cell, "truth ring")),
  ];
}
