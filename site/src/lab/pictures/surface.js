/** The fit over two features, as a surface in 3D or, without WebGL, from above. */

import { boxBelow } from "../../draw/layout.js";
import { legend } from "../../draw/marks.js";
import { h } from "../../draw/nodes.js";
import { topView } from "../../draw/top-view.js";
import { amountsFor, interval } from "../format.js";
import { describePoint, moveQuery } from "../parts/query.js";
import { extent, featureAxis, snapped, stepOf, upAxis, valueText } from "./axes.js";

export const loadScene = () => import("../../scene/scene.js");

/** @type {(lab: Lab) => Numbers[]} */
const heightsOf = ({ results }) => results.shape?.surface ?? [];

/** @type {LabView["draw"]} */
export function draw(lab, canvas) {
  const land = landscape(lab, Math.min(canvas.width, canvas.height));
  const inset = canvas.scene ? 8 : 0;
  const key = legend({ left: inset, top: inset, width: canvas.width - 2 * inset }, [
    ["dot", "data", "Data"],
    ["dot", "neighbor", "Heaviest rows"],
    ["dot", "query", "Query"],
    Boolean(canvas.scene) && ["diamond", "estimate", "Prediction"],
    ["band", "estimate", canvas.scene ? "Fit" : "Fit (stronger is higher)"],
  ]);
  if (canvas.scene)
    return h("g", { class: "night" }, canvas.scene.draw(land, boxBelow(canvas)), key.node);
  return h("g", {}, key.node, topView(land, boxBelow(canvas, key.height), land.axes.z.label, true));
}

/** @type {(lab: Lab, side: number) => Landscape} */
function landscape(lab, side) {
  const { choose, point } = lab.results;
  /** @type {Feature[]} */
  const [first, second] = choose.features;
  const { points } = choose;
  const { values = [[], []], y = [], weights = [] } = point.behind ?? {};
  // The scene has no mark for a negative weight; the table of rows lists those too.
  const near = [...weights.keys()].filter((i) => weights[i] > 0);
  /** @type {(neighbors: Numbers, others: Numbers) => number[]} */
  const joined = (neighbors, others) => [...near.map((i) => neighbors[i]), ...others];
  /** @type {(range: {low: number, high: number}, value: number) => number} */
  const within = ({ low, high }, value) => Math.max(low, Math.min(high, value));
  const domain = extent([[points.low, points.high], ...heightsOf(lab)]);
  return {
    axes: {
      x: featureAxis(first, 0.65 * side, 0),
      z: featureAxis(second, 0.65 * side, 0),
      y: upAxis(choose.target, domain, 0.8 * side),
    },
    points: {
      x: joined(values[0], points.values[0]),
      z: joined(values[1], points.values[1]),
      y: joined(y, points.y),
    },
    neighbors: { rows: [...near.keys()], weights: near.map((i) => weights[i]) },
    query: {
      x: within(first, point.values[0]),
      z: within(second, point.values[1]),
      prediction: within({ low: domain[0], high: domain[1] }, point.prediction ?? domain[0]),
    },
    queryStep: [stepOf(first), stepOf(second)],
    moveQuery: (x, z) =>
      moveQuery(lab, [
        [first.name, snapped(first, x)],
        [second.name, snapped(second, z)],
      ]),
    fitted: lab.results.shape?.surface,
  };
}

/** @type {LabView["describe"]} */
export function describe(lab) {
  const { choose, fit, shape } = lab.results;
  const [low, high] = extent(heightsOf(lab), 0);
  const range = shape ? `, from ${interval(amountsFor(lab.results), low, high)}` : "";
  const over = choose.features.map((/** @type {Feature} */ { name }) => name).join(" and ");
  return `The ${fit.label} fit of ${choose.target} as a surface over ${over}${range}. ${describePoint(lab)}`;
}

/** Every third line of the grid. */
export function tabulate(/** @type {Lab} */ lab) {
  const amount = amountsFor(lab.results);
  const heights = heightsOf(lab);
  /** @type {Feature[]} */
  const [first, second] = lab.results.choose.features;
  const lines = [...heights.keys()].filter((i) => i % 3 === 0);
  /** @type {(feature: Feature, i: number) => string} */
  const at = (feature, i) =>
    valueText(feature, feature.low + ((feature.high - feature.low) * i) / (heights.length - 1));
  return {
    headings: [first.name, second.name, "Fit"],
    rows: lines.flatMap((i) =>
      lines.map((j) => [at(first, i), at(second, j), amount(heights[j][i])]),
    ),
  };
}
