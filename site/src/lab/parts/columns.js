/** Choosing the target and the features. */

import { h } from "../../draw/nodes.js";
import { button } from "../../ui/button.js";
import { counted, whole } from "../format.js";
import { field, listener, notice, select } from "../markup.js";
import { REFIT } from "../steps.js";

/** @type {Record<string, string>} */
const USED_AS = { date: "dates", text: "categories" };

/** @type {(lab: Lab) => import("../../draw/nodes.js").Child} */
export function columns({ work, results: { read, choose }, problem, change }) {
  if (problem("read")) return null;
  if (!choose) return h("div", { role: "alert" }, notice(problem("choose")));
  /** @type {{name: string, kind: string}[]} */
  const all = read.columns;
  const numeric = all.filter(({ kind }) => kind === "number").map(({ name }) => name);
  const target = work.target && numeric.includes(work.target) ? work.target : choose.target;
  /** @type {string[]} */
  const chosen = work.features ?? choose.names;
  const reasons = new Map(choose.left_out);

  /** @param {string} name */
  const setTarget = (name) => {
    const others = work.features?.filter((feature) => feature !== name);
    change({ target: name, features: others?.length ? others : null, method: null, ...REFIT });
  };
  /** @param {string[]} features */
  const setFeatures = (features) => change({ features, method: null, ...REFIT });
  /** @param {{name: string, kind: string}} column */
  const chip = ({ name, kind }) => {
    const checked = chosen.includes(name);
    const remark = (!checked && reasons.get(name)) || USED_AS[kind];
    const onchange = () =>
      setFeatures(checked ? chosen.filter((other) => other !== name) : [...chosen, name]);
    return h("label", { class: "chip" }, [
      h("input", { type: "checkbox", name: "feature", value: name, checked, onchange }),
      h("span", {}, name),
      remark && h("small", {}, remark),
    ]);
  };
  const candidates = all.filter(({ name }) => name !== target);

  return [
    h("div", { class: "roles" }, [
      field(
        "Predict",
        select(
          "target",
          numeric.map((name) => [name]),
          target,
          setTarget,
        ),
      ),
      h("div", { class: "field", role: "group", "aria-label": "Features" }, [
        h("span", {}, "From"),
        h("div", { class: "chips" }, [
          candidates.map(chip),
          candidates.length > 6 &&
            button("toggle-features", chosen.length > 0 ? "Clear" : "Suggest", {
              class: "plain",
              onclick: () =>
                change({ features: chosen.length ? [] : null, method: null, ...REFIT }),
            }),
        ]),
      ]),
    ]),
    h("div", { role: "alert" }, notice(problem("choose"))),
    h("div", { class: "usage" }, [
      h("label", { class: "check" }, [
        h("input", {
          type: "checkbox",
          name: "standardize",
          checked: work.standardize,
          onchange: listener(({ checked }) => change({ standardize: checked, ...REFIT })),
        }),
        "Standardize the features",
      ]),
      choose.rows &&
        h("span", {}, [
          choose.dropped > 0
            ? `${whole(choose.rows)} rows used; `
            : `All ${whole(choose.rows)} rows used`,
          choose.dropped > 0 &&
            button("list-dropped", `${counted(choose.dropped, "row")} with gaps left out`, {
              class: "plain",
            }),
        ]),
    ]),
  ];
}
