/** The fit without each row, the change that each row makes, and the standard error they add to. */

import { cursor } from "../draw/cursor.js";
import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { cross, diamond, legend } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import { estimateMark, observations, queryLine, rankBars, wavePlot } from "../draw/wave.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    ["line", "estimate", wide ? "BNN on all rows" : "All rows"],
    ["cross", "ink", wide ? "Dropped row" : "Dropped"],
    ["line", "sampled", "Without it"],
    ["line", "sampled hair faint", "Without another row"],
    ["line", "truth", "Truth"],
  ]);
  const [upper, lower] = rows(boxBelow(canvas, key.height + 2), [4, 3], 2);
  const [left, right] = columns(lower, wide ? [4, 3] : [1, 1], wide ? 22 : 4);
  return [
    key.node,
    fit(frame, upper, canvas.hover),
    changes(frame, left, canvas.hover, wide),
    total(frame, right, wide),
  ];
}

/** @type {(frame: Frame, box: Box, hover: number | undefined) => Child} */
function fit({ picture, sample, values, readouts }, box, hover) {
  const { grid, refits, order } = picture;
  const chart = wavePlot(box);
  const query = queryLine(chart, values.x);
  const dropped = order[values.rank - 1];
  const [x, y] = [Number(sample.x[dropped]), Number(sample.y[dropped])];
  return h("g", {}, [
    chart.axes,
    query.under,
    chart.line(grid, picture.truth, "truth"),
    refits.map((/** @type {Numbers} */ refit) => chart.line(grid, refit, "sampled hair faint")),
    chart.line(grid, refits[dropped], "sampled"),
    chart.line(grid, picture.estimate, "estimate"),
    observations(
      chart,
      sample,
      hover,
      (row) => (row === dropped ? "data gone" : "data"),
      (row) => ({ rank: order.indexOf(row) + 1 }),
    ),
    cross(chart.x(x), chart.y(y), 5, "ink"),
    estimateMark(chart, values.x, readouts.estimate),
    diamond(chart.x(values.x), chart.y(readouts.without), 5.5, "sampled"),
    query.over,
  ]);
}

/** @type {(frame: Frame, box: Box, hover: number | undefined, wide: boolean) => Child} */
function changes({ picture, values }, box, hover, wide) {
  const label = wide ? "Change in the estimate without each row" : "Change without it";
  const axis = { domain: [-0.2, 0.2], label, ticks: [-0.2, 0, 0.2] };
  return rankBars(box, picture.changes, axis, (rank) => ({
    classes: rank === values.rank - 1 ? "sampled" : "sampled faint",
    lit: picture.order[rank] === hover,
    on: { hover: picture.order[rank], click: () => ({ rank: rank + 1 }) },
  })).node;
}

/** @type {(frame: Frame, box: Box, wide: boolean) => Child} */
function total({ picture: { running }, values: { rank } }, box, wide) {
  const n = running.length;
  const chart = plot(
    box,
    { domain: [0, n], label: "Ranks counted", ticks: wide ? [0, 6, 12, 18, n] : [0, 12, n] },
    { domain: [0, 0.3], label: "Standard error so far", ticks: [0, 0.1, 0.2, 0.3] },
  );
  const { under, over } = cursor(chart, { symbol: "rank", value: rank });
  const heights = [0, ...running];
  const ranks = heights.map((_, i) => i);
  return h("g", {}, [
    chart.axes,
    under,
    chart.clip(
      chart.line(ranks, heights, "sampled thin faint"),
      chart.line(ranks.slice(0, rank + 1), heights, "sampled"),
      chart.dots([rank], [heights[rank]], 4, "sampled"),
    ),
    over,
  ]);
}
