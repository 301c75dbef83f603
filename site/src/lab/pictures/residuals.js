/** The held-out rows: predicted against observed, and residuals. Any of them can be chosen. */

import { boxBelow, columns, rows } from "../../draw/layout.js";
import { dot, segment, text } from "../../draw/marks.js";
import { h } from "../../draw/nodes.js";
import { plot } from "../../draw/plot.js";
import { amountsFor, counted } from "../format.js";
import { acrossAxis, extent, upAxis } from "./axes.js";
import { least } from "./errors.js";

/** @type {LabView["draw"]} */
export function draw(lab, canvas) {
  const { observed, predicted, residuals } = lab.results.fit;
  const whole = boxBelow(canvas);
  const [first, second] = (canvas.width > canvas.height ? columns : rows)(whole, [1, 1]);
  const domain = extent([observed, predicted]);
  const reach = Math.max(...extent([residuals]).map(Math.abs));
  const pixels = first.width - 50;
  const against = plot(
    first,
    acrossAxis("Observed", domain, pixels),
    upAxis("Predicted", domain, first.width),
  );
  const around = plot(
    second,
    acrossAxis("Predicted", extent([predicted]), pixels),
    upAxis("Residual: observed − predicted", [-reach, reach], second.width),
  );
  return [
    panel(lab, against, observed, predicted, "Observed and predicted", [
      segment(against.left, against.bottom, against.right, against.top, "line truth"),
    ]),
    panel(lab, around, predicted, residuals, "Residuals", [
      segment(around.left, around.y(0), around.right, around.y(0), "line truth"),
    ]),
  ];
}

/** @type {(lab: Lab, chart: import("../../draw/plot.js").Plot, xs: Numbers, ys: Numbers, name: string, perfect: import("../../draw/nodes.js").Child) => import("../../draw/nodes.js").Child} */
function panel({ work, results: { fit }, change }, chart, xs, ys, name, perfect) {
  const all = Array.from(xs, (_, i) => i);
  const chosen = fit.rows.indexOf(work.row);
  const worst = fit.rows.indexOf(fit.dominant);
  const choose = (/** @type {number} */ i) => change({ row: fit.rows[i] });
  /** @type {(x: number, y: number) => void} */
  const drag = (x, y) =>
    choose(least(all, (i) => Math.hypot(chart.x(xs[i]) - x, chart.y(ys[i]) - y)));
  /** @type {Gestures["nudge"]} */
  const nudge = (right, up) => {
    const along = right ? xs : ys;
    const order = all.toSorted((a, b) => along[a] - along[b]);
    // With none chosen, a key starts from the far end that it points to.
    const next = chosen < 0 ? (right + up) * all.length : order.indexOf(chosen) + right + up;
    choose(order[Math.max(0, Math.min(all.length - 1, next))]);
  };
  const [x, y] = chosen < 0 ? [0, 0] : [chart.x(xs[chosen]), chart.y(ys[chosen])];
  const onLeft = x > chart.right - 80;
  const { left, top, width, height } = chart;
  return h("g", {}, [
    chart.axes,
    h("rect", {
      ...{ x: left, y: top, width, height },
      class: "surface chooser",
      tabindex: 0,
      role: "application",
      "aria-label": `${name}. Arrow keys choose a row.`,
      on: { drag, nudge },
    }),
    chart.cloud(xs, ys, "data"),
    perfect,
    worst >= 0 && dot(chart.x(xs[worst]), chart.y(ys[worst]), 5, "neighbor hollow"),
    chosen >= 0 && [
      dot(x, y, 5.5, "query"),
      text(x + (onLeft ? -10 : 10), y, `Row ${work.row}`, `halo name ${onLeft ? "end" : ""}`),
    ],
  ]);
}

/** @type {LabView["describe"]} */
export function describe({ results }) {
  const { rows: numbers, residuals, rmse, mae } = results.fit;
  const amount = amountsFor(results);
  const worst = least([...numbers.keys()], (i) => -Math.abs(residuals[i]));
  return (
    `${counted(numbers.length, "row")}, each predicted without itself. A prediction misses by ` +
    `${amount(mae)} on average, and the RMSE is ${amount(rmse)}. The largest residual is ` +
    `${amount(residuals[worst])}, in row ${numbers[worst]}.`
  );
}

/** @type {LabView["tabulate"]} */
export function tabulate({ results }) {
  const { rows: numbers, observed, predicted, residuals } = results.fit;
  const amount = amountsFor(results);
  return {
    headings: ["Row", "Observed", "Predicted", "Residual"],
    rows: Array.from(numbers, (number, i) => [
      Number(number),
      ...[observed, predicted, residuals].map((values) => amount(values[i])),
    ]),
  };
}
