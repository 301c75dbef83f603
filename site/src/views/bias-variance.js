/** Fits to fresh noise around their mean, and bias², variance and their sum against k or s. */

import { h } from "../draw/nodes.js";
import { errorPlot, fitPlot, panels } from "../draw/noisy-wave.js";
import { estimateMark, queryLine } from "../draw/wave.js";

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const { keys, boxes } = panels(
    canvas,
    [
      ["line", "sampled thin", "Fits"],
      ["line", "estimate bold", "Mean fit"],
      ["line", "truth", "Truth"],
      ["dot", "data", "Last sample"],
    ],
    [
      ["line", "estimate", "Bias²"],
      ["line", "sampled dotted", "Variance"],
      ["line", "total bold", "Their sum"],
    ],
  );
  const { average, x } = frame.values;
  const { bias2, variance, error } = frame.picture.curves;
  const label = average ? "Squared error, averaged over x" : `Squared error at x = ${x.toFixed(2)}`;
  const errors = errorPlot(frame, boxes[1], { domain: [0, 0.12], label, ticks: [0, 0.05, 0.1] }, [
    [error, "total bold"],
    [bias2, "estimate"],
    [variance, "sampled dotted"],
  ]);
  return [keys, fits(frame, boxes[0]), errors.node];
}

/** @type {(frame: Frame, box: Box) => import("../draw/nodes.js").Child} */
function fits({ picture, sample, values }, box) {
  const chart = fitPlot(box);
  const query = queryLine(chart, values.x);
  const { grid, mean } = picture;
  /** @type {Numbers[]} */
  const curves = picture.fits;
  const opacity = Math.min(1, 1.3 / Math.sqrt(curves.length));
  return h("g", {}, [
    chart.axes,
    query.under,
    chart.clip(
      h(
        "g",
        { "stroke-opacity": opacity },
        curves.map((fit) => chart.line(grid, fit, "sampled thin")),
      ),
      chart.dots(
        /** @type {Numbers} */ (sample.x),
        /** @type {Numbers} */ (sample.y),
        2.2,
        "data bare",
      ),
      chart.line(grid, picture.truth, "truth"),
      chart.line(grid, mean, "estimate bold"),
    ),
    estimateMark(chart, values.x, mean[picture.at]),
    query.over,
  ]);
}
