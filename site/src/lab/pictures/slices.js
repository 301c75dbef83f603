/** The fit with its bands along one feature: the whole curve, or a panel for each of several. */

import { boxBelow, columns, NARROW, rows } from "../../draw/layout.js";
import { diamond, dot, handle, legend, segment, text } from "../../draw/marks.js";
import { h } from "../../draw/nodes.js";
import { plot } from "../../draw/plot.js";
import { amountsFor, interval } from "../format.js";
import { describePoint, moveQuery } from "../parts/query.js";
import { slicedFeatures } from "../steps.js";
import {
  extent,
  fanned,
  featureAxis,
  shortened,
  snapped,
  stepOf,
  ticksUp,
  upAxis,
  valueText,
} from "./axes.js";

/**
 * @typedef {import("../../draw/nodes.js").Child} Child
 * @typedef {import("../../draw/plot.js").Plot} Plot
 * @typedef {{feature: number} & Record<"x" | "prediction" | "mean_low" | "mean_high" | "new_low" | "new_high", Numbers>} Slice
 */

/** @type {(lab: Lab) => Slice[]} */
const slicesOf = ({ results }) => (results.shape ?? results.slices)?.slices ?? [];

/** @type {(lab: Lab) => number[]} The weights of the rows to mark. Small panels have room for few. */
const marked = ({ results: { choose, point } }) =>
  [...(point.behind?.weights ?? [])].slice(0, choose.features.length > 1 ? 12 : undefined);

/** @type {LabView["draw"]} */
export function draw(lab, canvas) {
  const { choose } = lab.results;
  const shown = slicedFeatures(choose.features, lab.work.page);
  const single = choose.features.length === 1;
  const key = legend({ left: 0, top: single ? 0 : 20, width: canvas.width }, [
    ["dot", "data", "Data"],
    ["dot", "neighbor", "Heaviest rows"],
    marked(lab).some((weight) => weight < 0) && ["dot", "negative hollow", "Negative weight"],
    ["line", "estimate", "Fit"],
    ["band", "estimate", "Mean, 95%"],
    ["line", "estimate dotted", "New row, 95%"],
  ]);
  // Panels share one title, so they give back the room that each keeps for its own.
  const top = key.height + (single ? 4 : 6);
  const across = Math.min(shown.length, canvas.width < NARROW || shown.length === 4 ? 2 : 3);
  const bands = rows(boxBelow(canvas, top), Array(Math.ceil(shown.length / across)).fill(1), -12);
  const boxes = bands.flatMap((band) => columns(band, Array(across).fill(1), 4));
  const domain = extent([[choose.points.low, choose.points.high]], 0.12);
  return [
    key.node,
    !single && text(0, 9, shortened(choose.target, canvas.width), "title"),
    shown.map((at, i) => {
      const { width, height } = boxes[i];
      const ticks = ticksUp(domain, height - 58);
      const yAxis = { ...upAxis(single ? choose.target : "", domain, width), ticks };
      const chart = plot(boxes[i], featureAxis(choose.features[at], width - 50), yAxis, {
        right: single ? 20 : 8,
      });
      return panel(lab, chart, at);
    }),
  ];
}

/** @type {(lab: Lab, chart: Plot, at: number) => Child} */
function panel(lab, chart, at) {
  const { choose, point } = lab.results;
  /** @type {Feature} */
  const feature = choose.features[at];
  const slice = slicesOf(lab).find((each) => each.feature === at);
  const single = choose.features.length === 1;
  const categories = feature.kind === "text";
  const move = (/** @type {number} */ to) => moveQuery(lab, [[feature.name, snapped(feature, to)]]);
  const drag = (/** @type {number} */ x) => move(chart.x.invert(x));
  const nudge = (/** @type {number} */ right) => move(point.values[at] + right * stepOf(feature));
  const x = Math.max(chart.left, Math.min(chart.right, chart.x(point.values[at])));
  const { values, y, weights } = point.behind ?? {};
  const places = values && fanned(feature, values[at], point.behind.rows);
  const neighbors = marked(lab).map((weight, i) => {
    const radius = (single ? 1.3 : 1) * (1.6 + 2.2 * Math.sqrt(Math.abs(weight / weights[0])));
    const classes = weight < 0 ? "negative hollow" : "neighbor";
    return dot(chart.x(places[i]), chart.y(y[i]), radius, classes);
  });
  return h("g", { class: "slice" }, [
    chart.axes,
    chart.surface({ drag }),
    chart.cloud(
      fanned(feature, choose.points.values[at], choose.points.rows),
      choose.points.y,
      single ? "data" : "data faint",
    ),
    segment(x, chart.top, x, chart.bottom, "guide"),
    chart.clip(
      h("g", {}, neighbors.reverse()),
      h(
        "g",
        { class: !lab.isFresh(single ? "shape" : "slices") && "outdated" },
        slice && (categories ? steps(slice, chart) : curve(slice, chart)),
      ),
      point.behind && diamond(chart.x(point.values[at]), chart.y(point.prediction), 7, "estimate"),
    ),
    handle(
      x,
      chart.bottom,
      `Query: ${feature.name}. Arrow keys move it.`,
      { drag, nudge },
      dot(x, chart.bottom, 5, "query"),
    ),
  ]);
}

/** @type {(slice: Slice, chart: Plot) => Child} */
const curve = (slice, chart) => [
  chart.band(slice.x, slice.mean_low, slice.mean_high, "estimate"),
  [slice.new_low, slice.new_high].map((edge) => chart.line(slice.x, edge, "estimate dotted")),
  chart.line(slice.x, slice.prediction, "estimate"),
];

/** The same marks as a curve's, but level within each category. */
const steps = (/** @type {Slice} */ slice, /** @type {Plot} */ chart) =>
  Array.from(slice.x, (level, i) => {
    const series = Object.entries(slice).map(([name, values]) => [
      name,
      Array(2).fill(/** @type {Numbers} */ (values)[i]),
    ]);
    return curve({ ...Object.fromEntries(series), x: [level - 0.38, level + 0.38] }, chart);
  });

/** @type {LabView["describe"]} */
export function describe(lab) {
  const { choose, fit } = lab.results;
  const amount = amountsFor(lab.results);
  const ranges = slicesOf(lab).map(({ feature, prediction }) => {
    const range = interval(amount, Math.min(...prediction), Math.max(...prediction));
    return `Along ${choose.features[feature].name}, it ranges from ${range}.`;
  });
  const held = choose.features.length > 1 ? ", with the other features held at the query" : "";
  return [`The ${fit.label} fit of ${choose.target}${held}.`, ...ranges, describePoint(lab)].join(
    " ",
  );
}

/** @type {LabView["tabulate"]} */
export function tabulate(lab) {
  const amount = amountsFor(lab.results);
  const lines = slicesOf(lab).flatMap((slice) => {
    /** @type {Feature} */
    const feature = lab.results.choose.features[slice.feature];
    return Array.from(slice.x, (x, i) => [
      feature.name,
      valueText(feature, x),
      amount(slice.prediction[i]),
      interval(amount, slice.mean_low[i], slice.mean_high[i]),
      interval(amount, slice.new_low[i], slice.new_high[i]),
    ]);
  });
  return { headings: ["Feature", "Value", "Fit", "Mean, 95%", "New row, 95%"], rows: lines };
}
