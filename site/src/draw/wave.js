/** What the figures with one feature share. `hover` is a row of the sample. */

import { fixed } from "./format.js";
import { diamond, dot, handle, rectangle, segment, text } from "./marks.js";
import { h } from "./nodes.js";
import { plot } from "./plot.js";

/** @typedef {import("./plot.js").Plot} Plot */

export const FEATURE = { domain: [0, 1], label: "Feature x" };
export const WAVE_RESPONSE = { domain: [-0.85, 1.25], label: "Response y" };
/** For the wave with uneven noise, which scatters farther. */
export const NOISY_RESPONSE = { domain: [-1.5, 1.5], label: "Response y", ticks: [-1, 0, 1] };

/** @type {(box: Box, right?: number) => Plot} */
export const wavePlot = (box, right) => plot(box, FEATURE, WAVE_RESPONSE, { right });

/**
 * The query as a line, with a handle on the axis. Dragging anywhere in the plot moves it too.
 * @param {Plot} chart
 * @param {number} x  The value of the parameter "x", which steps by 0.01.
 */
export function queryLine(chart, x) {
  const drag = (/** @type {number} */ at) => ({ x: chart.x.invert(at).toFixed(2) });
  const nudge = (/** @type {number} */ right) => ({ x: x + 0.01 * right });
  return {
    under: h("g", {}, [
      chart.surface({ drag }),
      segment(chart.x(x), chart.top, chart.x(x), chart.bottom, "guide"),
    ]),
    over: handle(
      chart.x(x),
      chart.bottom - 4,
      "Query. Arrow keys move it.",
      { drag, nudge },
      dot(chart.x(x), chart.bottom - 4, 6.5, "query"),
    ),
  };
}

/**
 * @param {Plot} chart
 * @param {Columns} sample
 * @param {number | undefined} hover
 * @param {(row: number) => string} [classesOf]
 * @param {(row: number) => Change} [pick]  What pressing a row does.
 */
export const observations = (chart, sample, hover, classesOf = () => "data", pick = undefined) =>
  h(
    "g",
    { class: "observations" },
    Array.from(sample.x, (x, row) => {
      const [cx, cy] = [chart.x(Number(x)), chart.y(Number(sample.y[row]))];
      const classes = classesOf(row);
      return h(
        "g",
        { class: row === hover && "lit", on: { hover: row, click: pick && (() => pick(row)) } },
        [
          h("circle", { cx, cy, r: 10, class: "reach" }),
          dot(cx, cy, classes.includes("neighbor") ? 5.5 : 3.5, classes),
        ],
      );
    }),
  );

/** @type {(chart: Plot, x: number, estimate: number) => import("./nodes.js").Child} */
export const estimateMark = (chart, x, estimate) =>
  diamond(chart.x(x), chart.y(estimate), 7, "estimate");

/**
 * Weights as bars by rank. The axis holds still, so a bar that runs off it is cut and labeled.
 * @param {Box} box
 * @param {Numbers} weights
 * @param {import("./plot.js").Axis} axis
 * @param {(rank: number) => {lit?: boolean, classes?: string, on?: Gestures}} styleOf  From rank 0.
 */
export function rankBars(box, weights, axis, styleOf) {
  const n = weights.length;
  const every = [1, 2, 5, 10].find((step) => (box.width / n) * step > 34) ?? 20;
  const ticks = Array.from(weights, (_, i) => i + 1).filter((i) => i === 1 || i % every === 0);
  if (every === 2) ticks.splice(1, 1);
  const chart = plot(box, { domain: [0.4, n + 0.6], label: "Distance rank", ticks }, axis);
  const [least, most] = axis.domain;
  const slot = chart.x(2) - chart.x(1);
  const bars = Array.from(weights, (weight, rank) => {
    const { lit, classes = weight < -1e-9 ? "negative" : "estimate", on } = styleOf(rank);
    const shown = Math.max(least, Math.min(most, weight));
    const [left, end, zero] = [chart.x(rank + 0.5), chart.y(shown), chart.y(0)];
    const bar = { top: Math.min(end, zero), height: Math.abs(end - zero) };
    const cut = end + Math.sign(weight) * 7;
    return h("g", { class: lit && "lit", on }, [
      rectangle({ left, width: slot, top: chart.top, height: chart.height }, "reach"),
      rectangle({ ...bar, left: left + 0.14 * slot, width: 0.72 * slot }, `bar ${classes}`),
      shown !== weight && segment(left, cut + 2, left + slot, cut - 2, "cut"),
    ]);
  });
  const beyond = [...weights].flatMap((weight, rank) =>
    weight > most + 1e-9 || weight < least ? [{ weight, rank }] : [],
  );
  // Neighboring bars can both run off, and there is room to label only the first on each side.
  const labels = [1, -1].map((sign) => {
    const first = beyond.find(({ weight }) => Math.sign(weight) === sign);
    const y = sign > 0 ? chart.top + 6 : chart.bottom - 7;
    return first && text(chart.x(first.rank + 1.5) + 2, y, fixed(first.weight, 2), "halo");
  });
  return { chart, node: h("g", { class: "rank-bars" }, chart.axes, bars, labels) };
}
