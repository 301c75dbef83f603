/** An average and a local line at one query, and the bias and noise of each along x. */

import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { cross, diamond, dot, legend, segment } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import { FEATURE, queryLine, wavePlot } from "../draw/wave.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

const AVERAGE = "estimate dotted bold";

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    ["line", AVERAGE, wide ? "Average (BNN)" : "Average"],
    ["line", "estimate", "Local line"],
    ["line", "truth", "Truth"],
    ["dot", "neighbor", wide ? "Rows, sized by weight" : "Weighted rows"],
    ["cross", "ink", "Their center"],
    ["line", "neighbor", "Their line"],
  ]);
  const [upper, lower] = rows(boxBelow(canvas, key.height + 2), wide ? [7, 4] : [3, 2], 2);
  const [left, right] = columns(lower, [1, 1], wide ? 22 : 4);
  const bias = { domain: [-0.6, 0.6], label: "Exact bias", ticks: [-0.5, 0, 0.5] };
  const noise = { domain: [0, 1], label: "Std. deviation ÷ σ", ticks: [0, 0.5, 1] };
  return [
    key.node,
    fit(frame, upper),
    alongX(frame, left, "bias", bias),
    alongX(frame, right, "noise", noise),
  ];
}

/** @type {(frame: Frame, box: Box) => Child} */
function fit({ picture, sample, values: { x }, readouts }, box) {
  const chart = wavePlot(box);
  const query = queryLine(chart, x);
  const { center, average, line } = readouts;
  const size = Math.min(1, 0.4 + box.width / 1000);
  const weighted = Array.from(picture.order, (row, rank) => {
    const radius = 22 * size * Math.sqrt(picture.weights[rank]);
    const [cx, cy] = [chart.x(Number(sample.x[row])), chart.y(Number(sample.y[row]))];
    return radius > 1.9 * size
      ? dot(cx, cy, radius, "neighbor soft")
      : dot(cx, cy, 2.4 * size, "data bare");
  });
  const ends = [Math.min(x, center) - 0.12, Math.max(x, center) + 0.12];
  const heights = ends.map((end) => line + picture.slope * (end - x));
  const at = chart.x(x);
  return h("g", {}, [
    chart.axes,
    query.under,
    chart.clip(
      weighted.reverse(),
      chart.line(picture.grid, picture.truth, "truth"),
      chart.line(picture.grid, picture.average.curve, AVERAGE),
      chart.line(picture.grid, picture.line.curve, "estimate"),
      chart.line(ends, heights, "neighbor bold"),
      segment(chart.x(center), chart.y(average), at, chart.y(average), "line neighbor thin"),
      cross(chart.x(center), chart.y(average), 4.5, "ink"),
      diamond(at, chart.y(average), 5, "estimate hollow"),
      diamond(at, chart.y(line), 6.5, "estimate"),
    ),
    query.over,
  ]);
}

/** @type {(frame: Frame, box: Box, quantity: string, axis: import("../draw/plot.js").Axis) => Child} */
function alongX({ picture, values }, box, quantity, axis) {
  const chart = plot(box, FEATURE, axis);
  return h("g", {}, [
    chart.axes,
    queryLine(chart, values.x).under,
    chart.clip(
      chart.line(picture.grid, picture.average[quantity], AVERAGE),
      chart.line(picture.grid, picture.line[quantity], "estimate"),
    ),
  ]);
}
