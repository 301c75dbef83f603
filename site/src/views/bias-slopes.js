/** Bias against s on log–log axes over the theory's slopes, with the hill and the total error. */

import { cursor } from "../draw/cursor.js";
import { powerOfTen } from "../draw/format.js";
import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { dot, legend } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";

/**
 * @typedef {import("../draw/nodes.js").Child} Child
 * @typedef {import("../draw/plot.js").Plot} Plot
 */

/** BNN, then two-scale. */
const LINES = ["estimate thin", "estimate bold"];

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const [bnn, twoScale] = frame.picture.slopes;
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    ["line", LINES[0], wide ? "BNN at scale s" : "BNN"],
    ["line", LINES[1], wide ? "Two-scale at s/2 and s" : "Two-scale"],
    ["line", "truth", `${wide ? "Theory’s slopes" : "Theory"}: ${bnn}, ${twoScale}`],
  ]);
  const body = boxBelow(canvas, key.height + 2);
  const [main, side] = wide ? columns(body, [5, 3], 22) : rows(body, [3, 2], 0);
  const [hillBox, errorBox] = wide ? rows(side, [2, 3], 4) : columns(side, [1, 1], 4);
  return [key.node, bias(frame, main), hill(frame, hillBox), error(frame, errorBox)];
}

/** @type {(frame: Frame) => import("../draw/plot.js").Axis} */
const scaleAxis = ({ picture }) => ({
  domain: picture.ends,
  label: "Scale s",
  log: true,
  format: powerOfTen,
  ticks: [10, 100, 1000, 10000],
});

/** @type {(frame: Frame, chart: Plot) => ReturnType<typeof cursor>} */
const scaleCursor = ({ values: { s } }, chart) =>
  cursor(chart, {
    symbol: "s",
    value: s,
    moveTo: (value) => ({ s: 2 * Math.round(value / 2) }),
    nudge: (right) => ({ s: s + 2 * right }),
  });

/** @type {(frame: Frame, chart: Plot, curves: Numbers[], current: Numbers) => Child} */
const both = ({ picture, values: { s } }, chart, curves, current) => [
  LINES.map((line, i) => chart.line(picture.scales, curves[i], line)),
  chart.dots([s], [current[0]], 4, "estimate hollow"),
  chart.dots([s], [current[1]], 4.5, "estimate"),
];

/** @type {(frame: Frame, box: Box) => Child} */
function bias(frame, box) {
  const { picture, readouts } = frame;
  const chart = plot(box, scaleAxis(frame), {
    domain: [1e-6, 2],
    label: "Size of the bias",
    log: true,
    format: powerOfTen,
  });
  const { under, over } = scaleCursor(frame, chart);
  const current = [readouts["bnn-bias"], readouts["two-scale-bias"]].map(Math.abs);
  return h("g", {}, [
    chart.axes,
    under,
    chart.clip(
      LINES.map((_, i) => chart.line(picture.ends, picture.theory[i], "truth faint")),
      both(frame, chart, picture.bias, current),
    ),
    over,
  ]);
}

/** @type {(frame: Frame, box: Box) => Child} */
function error(frame, box) {
  const label = box.width > 200 ? "RMSE: bias and noise together" : "RMSE, with noise";
  const axis = { domain: [0.01, 1.5], label, log: true, ticks: [0.01, 0.1, 1] };
  const chart = plot(box, scaleAxis(frame), axis);
  const { error, errors } = frame.picture;
  const curves = chart.clip(both(frame, chart, error, errors));
  return h("g", {}, chart.axes, scaleCursor(frame, chart).under, curves);
}

/** @type {(frame: Frame, box: Box) => Child} */
function hill({ picture: { section } }, box) {
  const chart = plot(
    box,
    { domain: [-1, 1], label: "x₁ (gray: the data)", ticks: [-1, 0, 1] },
    { domain: [-0.9, 1.15], label: "The hill μ", ticks: [0, 1] },
  );
  const floor = Array.from(section.x, () => -0.9);
  const rise = Array.from(section.density, (/** @type {number} */ share) => 0.35 * share - 0.9);
  return h("g", {}, [
    chart.band(section.x, floor, rise, "data density"),
    chart.axes,
    chart.line(section.x, section.height, "truth"),
    dot(chart.x(0), chart.y(1), 3.5, "estimate"),
  ]);
}
