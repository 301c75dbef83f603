/** The 3D scene, the same neighbors seen from above, and the error against k. */

import { cursor } from "../draw/cursor.js";
import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { legend } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import { topView } from "../draw/top-view.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

export const loadScene = () => import("../scene/scene.js");

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const whole = boxBelow(canvas);
  const [main, side] = wide ? columns(whole, [7, 3], 18) : rows(whole, [whole.height - 100, 96], 4);
  const land = landscape(frame);
  if (!canvas.scene) return [withoutScene(land, main), errorCurve(frame, side)];

  const [above, below] = wide ? rows(side, [5, 4], 4) : [undefined, side];
  const key = legend({ left: main.left + 8, top: main.top + 6, width: main.width - 12 }, [
    main.width > 400 && ["dot", "data", "Data"],
    ["dot", "neighbor", "Neighbors"],
    ["dot", "query", "Query"],
    ["diamond", "estimate", "Prediction"],
    ["dot", "truth hollow", "Truth"],
  ]);
  return [
    h("g", { class: "night" }, canvas.scene.draw(land, main), key.node),
    errorCurve(frame, below),
    above && topView(land, above, "From above: near in X and Z", false),
  ];
}

/** @type {(frame: Frame) => Landscape} */
function landscape({ picture, sample, values, readouts }) {
  const domain = [-picture.edge, picture.edge];
  return {
    axes: {
      x: { domain, label: "X" },
      z: { domain, label: "Z" },
      y: { domain: [-3, 3], label: "y" },
    },
    points: /** @type {Landscape["points"]} */ (sample),
    neighbors: { rows: picture.neighbors, weights: picture.weights, radius: picture.radius },
    query: { x: values.qx, z: values.qz, prediction: readouts.prediction, truth: readouts.truth },
    queryStep: [0.05, 0.05],
    moveQuery: (x, z) => ({ qx: x, qz: z }),
    fitted: picture.fitted,
    actual: picture.actual,
  };
}

/** @type {(land: Landscape, box: Box) => Child} */
function withoutScene(land, box) {
  const key = legend(box, [
    ["dot", "data", "Data"],
    ["dot", "neighbor", "Neighbors"],
    ["dot", "query", "Query"],
    Boolean(land.fitted) && ["band", "estimate", "Fit (stronger is higher)"],
    Boolean(land.actual) && ["dot", "truth hollow", "Truth (larger is higher)"],
  ]);
  const rest = { ...box, top: box.top + key.height, height: box.height - key.height };
  return h("g", {}, key.node, topView(land, rest, "Z", true));
}

/** @type {(frame: Frame, box: Box) => Child} */
function errorCurve({ picture, values: { k, n }, readouts }, box) {
  const chart = plot(
    box,
    { domain: [1, n], label: "Neighbors k", log: true },
    {
      domain: [0, 1.2],
      label: "Grid RMSE against k",
      ticks: box.height > 130 ? [0, 0.5, 1] : [0, 1],
    },
  );
  const ks = Array.from({ length: n }, (_, i) => i + 1);
  const current = cursor(chart, { symbol: "k", value: k });
  return h("g", {}, [
    chart.axes,
    current.under,
    chart.clip(
      chart.line(ks, picture.rmse, "estimate"),
      chart.dots([k], [readouts.rmse], 4, "estimate"),
    ),
    current.over,
  ]);
}
