/** Both base curves and their combination, the signed weights, and the line extended to zero. */

import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { diamond, dot, legend, rectangle, text } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import {
  estimateMark,
  observations,
  queryLine,
  rankBars,
  WAVE_RESPONSE,
  wavePlot,
} from "../draw/wave.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const { s1, s2 } = frame.values;
  const key = legend(boxBelow(canvas), [
    ["line", "estimate dotted", `BNN, s₁ = ${s1}`],
    ["line", "estimate thin", `BNN, s₂ = ${s2}`],
    ["line", "estimate bold", "Two-scale"],
    ["line", "truth", "Truth"],
    ["band", "data", "Range of the responses"],
  ]);
  const body = boxBelow(canvas, key.height + 2);
  const [first, second] =
    canvas.width >= NARROW ? columns(body, [5, 3], 22) : rows(body, [1, 1], 0);
  const [fitBox, weightsBox, lineBox] =
    canvas.width >= NARROW
      ? [...rows(first, [8, 5], 2), second]
      : [first, ...columns(second, [1, 1], 4)];

  const { order, weights } = frame.picture;
  const axis = { domain: [-0.1, 0.4], label: "Two-scale weight", ticks: [0, 0.2, 0.4] };
  const bars = rankBars(weightsBox, weights, axis, (rank) => ({
    lit: order[rank] === canvas.hover,
    on: { hover: order[rank] },
  }));
  return [key.node, fit(frame, fitBox, canvas.hover), bars.node, extrapolation(frame, lineBox)];
}

/** @type {(frame: Frame, box: Box, hover: number | undefined) => Child} */
function fit({ picture, sample, values, readouts }, box, hover) {
  const chart = wavePlot(box);
  const query = queryLine(chart, values.x);
  const [bottom, top] = picture.range.map(chart.y);
  return h("g", {}, [
    rectangle({ left: chart.left, width: chart.width, top, height: bottom - top }, "band data"),
    chart.axes,
    query.under,
    chart.clip(
      chart.line(picture.grid, picture.truth, "truth"),
      chart.line(picture.grid, picture.wide, "estimate dotted"),
      chart.line(picture.grid, picture.narrow, "estimate thin"),
      chart.line(picture.grid, picture.combined, "estimate bold"),
    ),
    observations(chart, sample, hover),
    chart.clip(estimateMark(chart, values.x, readouts.prediction)),
    query.over,
  ]);
}

/** @type {(frame: Frame, box: Box) => Child} */
function extrapolation({ picture, values: { s1, s2 }, readouts }, box) {
  const { bias, estimate } = picture.scales;
  // 1/s² spans three decades, so the axis is laid out in units of the smaller scale's.
  const far = bias[s1 - 1];
  const format = (/** @type {number} */ tick) => (tick === 0 ? "0" : `1/${s1}²`);
  const chart = plot(
    box,
    { domain: [-0.06 * far, 1.2 * far], label: "1/s² (bias grows →)", ticks: [0, far], format },
    { ...WAVE_RESPONSE, label: "Estimate at the query" },
  );
  const zero = [chart.x(0), chart.y(readouts.prediction)];
  const truthIsAbove = readouts.truth > estimate[s1 - 1];
  const side = truthIsAbove ? 1 : -1;
  /** @type {(s: number, name: string) => Child} */
  const scale = (s, name) => {
    const [x, y] = [chart.x(bias[s - 1]), chart.y(estimate[s - 1])];
    return [
      dot(x, y, 5, "estimate hollow"),
      text(x, y + 15 * side, name, "middle halo name estimate"),
    ];
  };
  return h("g", {}, [
    chart.axes,
    chart.clip(
      chart.line([0, 0], WAVE_RESPONSE.domain, "guide"),
      chart.line([-far, 2 * far], [readouts.truth, readouts.truth], "truth"),
      chart.dots(bias, estimate, 2, "estimate faint"),
      chart.line([far, 0], [estimate[s1 - 1], readouts.prediction], "estimate thin"),
      scale(s1, "s₁"),
      scale(s2, "s₂"),
      diamond(zero[0], zero[1], 7, "estimate"),
    ),
    text(chart.right, chart.y(readouts.truth) - 10 * side, "Truth", "end halo name truth"),
  ]);
}
