/** The neighbors along the one feature that matters, all the distances, and the error against d. */

import { cursor } from "../draw/cursor.js";
import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { dot, legend, rectangle } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import { estimateMark, queryLine, wavePlot } from "../draw/wave.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    ["dot", "neighbor", wide ? "Nearest in all d features" : "Neighbors"],
    ["line", "estimate", "k-NN"],
    ["line", "truth", "Truth"],
    ["line", "data dotted", wide ? "Error of always predicting the mean" : "Mean’s error"],
  ]);
  const [upper, lower] = rows(boxBelow(canvas, key.height + 2), [4, 3], 2);
  const [left, right] = columns(lower, [1, 1], wide ? 22 : 4);
  return [key.node, fit(frame, upper), distances(frame, left), errorCurve(frame, right)];
}

/** @type {(frame: Frame, box: Box) => Child} */
function fit({ picture, sample, values, readouts }, box) {
  const chart = wavePlot(box);
  const query = queryLine(chart, values.x);
  const { x, y } = /** @type {Record<string, Numbers>} */ (sample);
  return h("g", {}, [
    chart.axes,
    query.under,
    chart.cloud(x, y, "data"),
    chart.line(picture.grid, picture.truth, "truth"),
    chart.line(picture.grid, picture.curve, "estimate"),
    h(
      "g",
      {},
      Array.from(picture.neighbors, (row) =>
        dot(chart.x(x[row]), chart.y(y[row]), 4.5, "neighbor"),
      ),
    ),
    estimateMark(chart, values.x, readouts.prediction),
    query.over,
  ]);
}

/** @type {(frame: Frame, box: Box) => Child} */
function distances({ picture: { histogram } }, box) {
  const { width, all, neighbors } = histogram;
  const most = 0.36;
  const chart = plot(
    box,
    { domain: [0, width * all.length], label: "Distance ÷ mean", ticks: [0, 1, 2] },
    { domain: [0, most], label: "Share of rows", ticks: [0, 0.15, 0.3] },
  );
  /** @type {(shares: Numbers, classes: string) => Child} */
  const bars = (shares, classes) =>
    Array.from(shares, (share, bin) => {
      // A single neighbor among thousands of rows must still show.
      const top = Math.min(chart.y(Math.min(share, most)), chart.bottom - 2);
      const bar = { left: chart.x(bin * width), width: 0.88 * (chart.x(width) - chart.x(0)) };
      return share > 0 && rectangle({ ...bar, top, height: chart.bottom - top }, classes);
    });
  return h("g", {}, chart.axes, bars(all, "bar data"), bars(neighbors, "bar neighbor"));
}

/** @type {(frame: Frame, box: Box) => Child} */
function errorCurve({ picture: { errors, flat }, values: { d }, readouts }, box) {
  const chart = plot(
    box,
    { domain: [1, errors.length], label: "Features d", log: true, ticks: [1, 3, 10, 50] },
    { domain: [0, 0.7], label: "RMSE against d", ticks: [0, 0.3, 0.6] },
  );
  const { under, over } = cursor(chart, { symbol: "d", value: d });
  const ds = Array.from(errors, (_, i) => i + 1);
  return h("g", {}, [
    chart.axes,
    under,
    chart.line([1, errors.length], [flat, flat], "data dotted"),
    chart.clip(chart.line(ds, errors, "estimate"), chart.dots([d], [readouts.rmse], 4, "estimate")),
    over,
  ]);
}
