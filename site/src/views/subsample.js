/** The sample with one subsample picked out, the weights by rank, and the mean of the draws. */

import { fixed } from "../draw/format.js";
import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { dot, legend, segment, text } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import { estimateMark, observations, queryLine, rankBars, wavePlot } from "../draw/wave.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    !wide && ["line", "truth", "Truth"],
    !wide && ["line", "estimate", "Exact BNN"],
    ["dot", "neighbor hollow", wide ? "In the last subsample" : "Drawn"],
    ["dot", "neighbor", wide ? "Its nearest row" : "Nearest drawn"],
    wide && ["diamond", "estimate", "Exact estimate"],
    ["dot", "sampled", "Average over draws"],
  ]);
  const [upper, lower] = rows(boxBelow(canvas, key.height + 2), [4, 3], 2);
  const [left, right] = wide ? columns(lower, [3, 2]) : [lower];
  return [
    key.node,
    fit(frame, upper, canvas.hover, wide),
    weights(frame, left, canvas.hover),
    right && trace(frame, right),
  ];
}

/** @type {(frame: Frame, box: Box, hover: number | undefined, wide: boolean) => Child} */
function fit({ picture, sample, values, readouts }, box, hover, wide) {
  const chart = wavePlot(box, wide ? 76 : undefined);
  const query = queryLine(chart, values.x);
  const members = new Set(picture.members);
  /** @param {number} row */
  const classesOf = (row) => {
    if (row === picture.winner) return "neighbor";
    return members.has(row) ? "neighbor hollow" : "data";
  };
  const at = chart.x(values.x);
  const won = values.draws > 0 && [sample.x, sample.y].map((c) => Number(c[picture.winner]));
  return h("g", {}, [
    chart.axes,
    query.under,
    chart.line(picture.grid, picture.truth, "truth"),
    chart.line(picture.grid, picture.estimate, "estimate"),
    won && segment(chart.x(won[0]), chart.y(won[1]), at, chart.y(won[1]), "line neighbor"),
    observations(chart, sample, hover, classesOf),
    estimateMark(chart, values.x, readouts.exact),
    won && dot(at, chart.y(readouts.sampled), 4, "sampled"),
    wide &&
      chart.endLabels([
        [picture.truth.at(-1), "truth", "Truth"],
        [picture.estimate.at(-1), "estimate", "Exact BNN"],
      ]),
    query.over,
  ]);
}

/** @type {(frame: Frame, box: Box, hover: number | undefined) => Child} */
function weights({ picture, values, readouts }, box, hover) {
  const most = 0.5;
  const label = "Exact weight (bars) and share of draws won (dots)";
  const axis = { domain: [0, most], label, ticks: [0, 0.25, most] };
  const { chart, node } = rankBars(box, picture.weights, axis, (rank) => ({
    lit: picture.order[rank] === hover,
    on: { hover: picture.order[rank] },
  }));
  const expected = chart.x(readouts["expected-rank"]);
  const shares = Array.from(picture.frequencies, (share) => Math.min(share, most));
  const ranks = shares.map((_, rank) => rank + 1);
  return h("g", {}, [
    node,
    segment(expected, chart.top + 14, expected, chart.bottom, "guide"),
    text(
      expected + 5,
      chart.top + 20,
      `Expected rank ${fixed(readouts["expected-rank"], 2)}`,
      "halo",
    ),
    values.draws > 0 && chart.dots(ranks, shares, 3.5, "sampled"),
  ]);
}

/** @type {(frame: Frame, box: Box) => Child} */
function trace({ picture, values }, box) {
  const { draws, gaps, most } = picture.trace;
  const chart = plot(
    box,
    { domain: [1, most], label: "Draws", log: true, ticks: [1, 10, 100, 1000] },
    { domain: [-0.4, 0.4], label: "Mean of draws − exact BNN", ticks: [-0.4, 0, 0.4] },
  );
  return h("g", {}, [
    chart.axes,
    chart.line([1, most], [0, 0], "estimate thin"),
    values.draws > 0
      ? chart.clip(
          chart.line(draws, gaps, "sampled"),
          chart.dots([values.draws], gaps.slice(-1), 3.5, "sampled"),
        )
      : text(chart.left + chart.width / 2, chart.y(0.2), "Press Play to draw", "middle"),
  ]);
}
