/** The rows and weights behind one prediction. */

import { h } from "../../draw/nodes.js";
import { rowsMarkup } from "../../ui/table.js";
import { counted, share } from "../format.js";

/** @type {(lab: Lab) => import("../../draw/nodes.js").Child} */
export function behind({ results: { choose, point } }) {
  const title = point.row ? `The rows behind row ${point.row}` : "The rows behind the prediction";
  const heading = h("h3", {}, title);
  if (!point.behind) return [heading, h("p", { class: "fine" }, "There is no prediction here.")];

  /** @type {{rows: Numbers, weights: Numbers, cells: string[][], others: number, other_weight: number}} */
  const { rows, weights, cells, others, other_weight } = point.behind;
  const names = choose.features.map((/** @type {Feature} */ { name }) => name);
  const lines = cells.map((values, i) => [
    rows[i],
    h("span", { class: `weight ${weights[i] < 0 ? "negative" : "neighbor"}` }, [
      h("span", {
        class: "meter",
        style: `--share: ${Math.abs(weights[i] / weights[0]).toFixed(3)}`,
      }),
      h("data", { value: String(weights[i]) }, share(weights[i], weights[0])),
    ]),
    ...values,
  ]);
  const rest = share(other_weight, Math.max(Math.abs(other_weight), Math.abs(weights[0])));
  return [
    heading,
    rowsMarkup(title, ["Row", "Weight", choose.target, ...names], lines),
    h("p", { class: "fine" }, [
      "The prediction is their weighted sum.",
      others > 0 && ` The weight of ${counted(others, "more row")} comes to ${rest}.`,
    ]),
  ];
}
