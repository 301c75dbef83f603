/** The two bands around a fit, and their widths along x. */

import { boxBelow, NARROW, rows } from "../draw/layout.js";
import { cross, dot, legend, segment } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import { FEATURE, NOISY_RESPONSE, queryLine } from "../draw/wave.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    ["band", "estimate strong", wide ? "CI, for the mean" : "Mean (CI)"],
    ["band", "sampled edged", wide ? "PI, for new points" : "New (PI)"],
    ["line", "truth", "Truth"],
    wide && ["line", "estimate", "Fit"],
    wide && frame.values.fresh && ["dot", "sampled", "New point"],
    frame.values.fresh && ["cross", "ink", "Outside"],
  ]);
  const [upper, lower] = rows(boxBelow(canvas, key.height + 2), wide ? [2, 1] : [8, 5], 2);
  const right = wide ? 76 : 42;
  return [key.node, fit(frame, upper, right), widths(frame, lower, right)];
}

/** @type {(frame: Frame, box: Box, right: number) => Child} */
function fit({ picture, sample, values }, box, right) {
  const { grid, mean, fresh } = picture;
  const chart = plot(box, FEATURE, NOISY_RESPONSE, { left: 34, right });
  const query = queryLine(chart, values.x);
  const at = chart.x(values.x);
  const radius = box.width >= NARROW ? 3 : 2.3;
  /** @type {(band: Record<string, Numbers>, classes: string) => Child} */
  const interval = ({ lower, upper }, classes) =>
    segment(at, chart.y(lower[picture.at]), at, chart.y(upper[picture.at]), `line ${classes}`);
  const { x, y } = /** @type {Record<string, Numbers>} */ (sample);
  return h("g", {}, [
    chart.axes,
    query.under,
    chart.clip(
      chart.band(grid, picture.new.lower, picture.new.upper, "sampled pale"),
      chart.line(grid, picture.new.lower, "sampled hair"),
      chart.line(grid, picture.new.upper, "sampled hair"),
      chart.cloud(x, y, fresh ? "data faint" : "data"),
      chart.band(grid, mean.lower, mean.upper, "estimate strong"),
      chart.line(grid, picture.curve, "estimate thin"),
      chart.line(grid, picture.truth, "truth"),
      interval(picture.new, "sampled"),
      interval(mean, "estimate thick"),
      fresh &&
        Array.from(grid, (place, i) => {
          const [cx, cy] = [chart.x(place), chart.y(fresh.y[i])];
          return fresh.outside[i]
            ? cross(cx, cy, radius + 1, "ink")
            : dot(cx, cy, radius, "sampled");
        }),
    ),
    query.over,
  ]);
}

/** @type {(frame: Frame, box: Box, right: number) => Child} */
function widths({ picture, values }, box, right) {
  const { grid, floor, mean } = picture;
  const axis = { domain: [0, 2], label: "Width of each band", ticks: [0, 1, 2] };
  const chart = plot(box, FEATURE, axis, { left: 34, right });
  return h("g", {}, [
    chart.axes,
    queryLine(chart, values.x).under,
    chart.clip(
      chart.line(grid, floor, "truth"),
      chart.line(grid, picture.new.width, "sampled"),
      chart.line(grid, mean.width, "estimate"),
    ),
    chart.endLabels([
      [floor.at(-1), "truth", box.width >= NARROW ? "Noise alone" : "Noise"],
      [picture.new.width.at(-1), "sampled", "PI"],
      [mean.width.at(-1), "estimate", "CI"],
    ]),
  ]);
}
