/** The fit with and without one point, and training, leave-one-out and true error against k or s. */

import { diamond, dot, handle, segment } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { errorPlot, fitPlot, panels } from "../draw/noisy-wave.js";

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const { keys, boxes } = panels(
    canvas,
    [
      ["line", "estimate", "Fit"],
      ["line", "sampled dotted", "Fit without the point"],
      ["line", "truth", "Truth"],
    ],
    [
      ["line", "estimate", "Training"],
      ["line", "sampled bold", "Leave-one-out"],
      ["line", "truth", "True"],
      ["dot", "data hollow", "Least"],
    ],
  );
  const { curves, best } = frame.picture;
  const styles = Object.entries({ loo: "sampled bold", training: "estimate", true: "truth" });
  const { chart, node } = errorPlot(
    frame,
    boxes[1],
    {
      domain: [0, 0.4],
      label: "Mean squared error",
      ticks: boxes[1].height > 200 ? [0, 0.1, 0.2, 0.3, 0.4] : [0, 0.2, 0.4],
    },
    styles.map(([name, classes]) => [curves[name], classes]),
  );
  const least = styles.map(([name, classes]) =>
    chart.dots([best[name]], [curves[name][best[name] - 1]], 6, `${classes} ring strong`),
  );
  return [keys, fits(frame, boxes[0]), node, h("g", {}, least)];
}

/** @type {(frame: Frame, box: Box) => import("../draw/nodes.js").Child} */
function fits({ picture, sample, values: { point } }, box) {
  const chart = fitPlot(box);
  const [xs, ys] = /** @type {Numbers[]} */ ([sample.x, sample.y]);
  const places = Array.from(/** @type {Numbers} */ (picture.order), (row) => [
    chart.x(xs[row]),
    Math.max(chart.top, Math.min(chart.bottom, chart.y(ys[row]))),
  ]);
  /** @type {Gestures["drag"]} */
  const drag = (x, y) => {
    const distances = places.map(([a, b]) => Math.hypot(a - x, b - y));
    return { point: distances.indexOf(Math.min(...distances)) + 1 };
  };
  const [x, y] = places[point - 1];
  return h("g", {}, [
    chart.axes,
    chart.surface({ drag }),
    chart.clip(
      chart.line(picture.grid, picture.truth, "truth"),
      chart.line(picture.grid, picture.without, "sampled dotted"),
      chart.line(picture.grid, picture.fit, "estimate"),
      chart.dots(xs, ys, 3, "data"),
      segment(x, y, x, chart.y(picture.left_out), "rule"),
      diamond(x, chart.y(picture.left_out), 7, "sampled"),
      diamond(x, chart.y(picture.own), 7, "estimate"),
    ),
    handle(
      x,
      y,
      "The point left out. Arrow keys choose another.",
      { drag, nudge: (right) => ({ point: point + right }) },
      dot(x, y, 4.5, "query"),
    ),
  ]);
}
