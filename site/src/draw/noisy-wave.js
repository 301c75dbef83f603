/** The two panels that the figures on bias, variance and leave-one-out error share. */

import { cursor } from "./cursor.js";
import { boxBelow, columns, NARROW, rows } from "./layout.js";
import { legend } from "./marks.js";
import { h } from "./nodes.js";
import { plot } from "./plot.js";

/** @typedef {Parameters<typeof legend>[1]} Entries */

/**
 * Boxes for the fit and for the errors, each under its own legend.
 * @type {(canvas: Canvas, ...legends: Entries[]) => {keys: import("./nodes.js").Child, boxes: Box[]}}
 */
export function panels(canvas, ...legends) {
  const whole = boxBelow(canvas);
  const parts = canvas.width >= NARROW ? columns(whole, [6, 5], 22) : rows(whole, [1, 1], 2);
  const keys = parts.map((part, i) => legend(part, legends[i]));
  const height = Math.max(...keys.map((key) => key.height)) + 2;
  return {
    keys: keys.map((key) => key.node),
    boxes: parts.map((part) => ({ ...part, top: part.top + height, height: part.height - height })),
  };
}

const RESPONSE = { domain: [-1.2, 1.6], label: "Response y", ticks: [-1, 0, 1] };

/** @param {Box} box */
export const fitPlot = (box) => plot(box, { domain: [0, 1], label: "Feature x" }, RESPONSE);

/**
 * Errors against k or s, with a dot on each curve at the current one.
 * @param {Frame} frame
 * @param {Box} box
 * @param {import("./plot.js").Axis} axis
 * @param {[errors: Numbers, classes: string][]} curves
 */
export function errorPlot({ picture, values: { n } }, box, axis, curves) {
  const { symbol, size } = picture.setting;
  const label = symbol === "k" ? "Neighbors k (smoother →)" : "Subsample size s (← smoother)";
  const chart = plot(box, { domain: [1, n], label, log: true }, axis);
  const sizes = Array.from({ length: n }, (_, i) => i + 1);
  const { under, over } = cursor(chart, { symbol, value: size });
  const marks = chart.clip(
    curves.map(([errors, classes]) => chart.line(sizes, errors, classes)),
    curves.map(([errors, classes]) => chart.dots([size], [errors[size - 1]], 4, classes)),
  );
  return { chart, node: h("g", {}, chart.axes, under, marks, over) };
}
