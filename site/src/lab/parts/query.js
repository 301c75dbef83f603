/** The point being predicted: its features' values, and its prediction with both intervals. */

import { h } from "../../draw/nodes.js";
import { button } from "../../ui/button.js";
import { amountsFor, interval, whole } from "../format.js";
import { field, listener, notice, select } from "../markup.js";
import { hasSurface, SLICES, slicedFeatures } from "../steps.js";

/**
 * @typedef {import("../../draw/nodes.js").Child} Child
 * @typedef {(lab: Lab) => Child} Part
 */

/**
 * Changes some features of the query. From a held-out row, the others keep that row's values.
 * @type {(lab: Lab, entries: Work["query"]) => void}
 */
export function moveQuery({ work, results: { choose, point }, change }, entries) {
  /** @type {Feature[]} */
  const features = choose.features;
  const query = new Map(
    work.row === null ? work.query : features.map(({ name }, i) => [name, point.values[i]]),
  );
  for (const [name, value] of entries) query.set(name, value);
  // A category is kept by name, since its position changes with the rows in use.
  for (const { name, kind, levels } of features) {
    const value = query.get(name);
    if (kind === "text" && typeof value === "number") query.set(name, levels[value]);
  }
  change({ query: [...query], row: null });
}

/** @type {(lab: Lab) => string} */
export function describePoint({ results }) {
  const { choose, point } = results;
  const amount = amountsFor(results);
  if (!point.behind) return `There is no prediction: ${point.note}.`;
  const predicted = `${choose.target} is predicted to be ${amount(point.prediction)}`;
  if (point.row) {
    return `For row ${point.row}, held out, ${predicted}; it is ${amount(point.observed)}.`;
  }
  const mean = interval(amount, point.mean_low, point.mean_high);
  return `At the query, ${predicted}; its mean is likely within ${mean}. ${point.note}`.trim();
}

/** @type {Part} */
export function query(lab) {
  const { choose, point } = lab.results;
  const typed = new Map(lab.work.row === null ? lab.work.query : []);
  const fields = /** @type {Feature[]} */ (choose.features).map(({ name, kind, levels }, i) => {
    const entry = typed.get(name);
    const text = typeof entry === "string" ? entry : point.texts[i];
    const set = (/** @type {string} */ value) => moveQuery(lab, [[name, value]]);
    const options = (levels.includes(text) ? levels : [text, ...levels]).map((level) => [level]);
    return field(
      name,
      kind === "text"
        ? select("query", options, text, set)
        : h("input", {
            type: "text",
            name: "query",
            autocomplete: "off",
            value: text,
            oninput: listener(({ value }) => set(value)),
          }),
    );
  });
  return [
    h("div", { class: "answer", "data-say": describePoint(lab) }, readouts(lab)),
    h("div", { class: "fields", role: "group", "aria-label": "Values to predict for" }, fields),
    notice(point.note && `${point.note[0].toUpperCase()}${point.note.slice(1)}`),
  ];
}

/** @type {Part} */
function readouts({ results }) {
  const { choose, point } = results;
  const amount = amountsFor(results);
  /** @type {(name: string) => Child} */
  const output = (name) =>
    h(
      "output",
      { name: name.replace("_", "-"), "data-value": point[name]?.toString(), "aria-live": "off" },
      amount(point[name]),
    );
  /** @type {(label: string, value: Child, classes?: string) => Child} */
  const line = (label, value, classes) =>
    h("p", { class: classes }, h("span", {}, label), " ", h("strong", {}, value));
  /** @type {(kind: string) => Child} */
  const range = (kind) =>
    Number.isFinite(point[`${kind}_low`])
      ? [output(`${kind}_low`), " to ", output(`${kind}_high`)]
      : point.behind
        ? "too few rows"
        : "–";
  const title = point.row ? `Row ${point.row}, predicted without it` : `Predicted ${choose.target}`;
  return [
    line(title, output("prediction"), "headline estimate"),
    point.row
      ? [line("Observed", output("observed")), line("Residual", output("residual"))]
      : [line("Mean, 95%", range("mean")), line("New row, 95%", range("new"))],
  ];
}

/** @type {Part} */
export function fitCaption({ work, results: { choose }, change }) {
  const { features, points, rows } = choose;
  const sliced = features.length > 1 && !hasSurface(features);
  const shown = slicedFeatures(features, work.page);
  const pages = Math.ceil(features.length / SLICES);
  /** @type {(by: number, look: string, label: string) => Child} */
  const turn = (by, look, label) =>
    button("turn-page", look, {
      "aria-label": label,
      onclick: () => change({ page: (shown[0] / SLICES + by + pages) % pages }),
    });
  return [
    pages > 1 &&
      h("span", { class: "pages" }, [
        turn(-1, "‹", "Previous features"),
        `Features ${shown[0] + 1}–${shown[0] + shown.length} of ${features.length}`,
        turn(1, "›", "Next features"),
      ]),
    h("span", {}, [
      sliced ? "Each panel varies one feature and holds the rest." : "Drag the white marker.",
      points.y.length < rows && ` ${whole(points.y.length)} of ${whole(rows)} rows are drawn.`,
    ]),
  ];
}

/** @type {Part} */
export const residualsCaption = ({ results: { choose, fit } }) =>
  h("span", {}, [
    "Choose a point to see why.",
    fit.rows.length < choose.rows &&
      ` ${whole(fit.rows.length)} of ${whole(choose.rows)} rows are drawn.`,
  ]);
