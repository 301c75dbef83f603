/** The comparison: each method's error, and the choice of one and of its k or s. */

import { fixed } from "../../draw/format.js";
import { h } from "../../draw/nodes.js";
import { button } from "../../ui/button.js";
import { amountsFor } from "../format.js";
import { listener, notice } from "../markup.js";

/** @typedef {(lab: Lab) => import("../../draw/nodes.js").Child} Part */

/** @type {(lab: Lab) => string} */
export const chosenMethod = ({ work, results }) => work.method ?? results.compare.best;

/** The chosen method's scores: under an override, those of the fit, once it has arrived. */
const scoresOf = (/** @type {Lab} */ { results: { fit } }, /** @type {PerFigure} */ tuned) =>
  fit?.method === tuned.method ? fit : tuned;

/** @type {Part} */
export const verdict = ({ results: { compare } }) =>
  h("p", { class: "verdict", "data-say": compare.verdict }, compare.verdict);

/** @type {Part} */
export function methods(lab) {
  const { compare, choose } = lab.results;
  const amount = amountsFor(lab.results, 3);
  /** @type {PerFigure[]} */
  const all = compare.methods.map((/** @type {PerFigure} */ tuned) => scoresOf(lab, tuned));
  const largest = Math.max(...all.map(({ rmse }) => rmse));
  /** @type {(name: string, value: number | null, text: string) => import("../../draw/nodes.js").Child} */
  const number = (name, value, text) =>
    h("data", { class: name, value: String(value ?? "") }, text);

  const rows = all.map(({ method, label, setting, tuned, rmse, r2 }) => {
    const checked = method === chosenMethod(lab);
    const onchange = () => lab.change({ method, value: null });
    const byHand = setting && !tuned;
    const say = checked && `${label}${setting && `, ${setting}`}: error ${amount(rmse)}.`;
    return h("tr", { "data-method": method, "data-say": say }, [
      h("th", { scope: "row" }, [
        h("label", {}, [
          h("input", { type: "radio", name: "method", value: method, checked, onchange }),
          h("span", {}, [
            h("span", {}, label),
            method === compare.best && !byHand && h("mark", {}, "best"),
            " ",
            h("small", {}, setting, byHand && ", set by you"),
          ]),
        ]),
      ]),
      h("td", {}, [
        h("span", { class: "meter", style: `--share: ${(rmse / largest || 0).toFixed(3)}` }),
        number("rmse", rmse, amount(rmse)),
      ]),
      h("td", {}, number("r2", r2, fixed(r2, r2 > 0.99 ? 4 : 2))),
    ]);
  });
  const headings = ["Method", "Error (RMSE)", "R²"].map((name) => h("th", { scope: "col" }, name));
  return h("table", { class: "methods" }, [
    h("caption", { class: "visually-hidden" }, `Held-out errors in predicting ${choose.target}`),
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows),
  ]);
}

/** The method whose curve is on show: the chosen one or, if that has none, the best that has. */
export function curveMethod(/** @type {Lab} */ lab) {
  /** @type {PerFigure[]} */
  const tunable = lab.results.compare.methods.filter((/** @type {PerFigure} */ m) => m.parameter);
  const chosen = tunable.find(({ method }) => method === chosenMethod(lab));
  const method = chosen ?? tunable.reduce((best, each) => (each.rmse < best.rmse ? each : best));
  return { ...method, inUse: [(chosen && lab.work.value) || method.value].flat() };
}

/** @type {Part} */
export function errorsCaption(lab) {
  const { method, parameter, inUse } = curveMethod(lab);
  const inputs = parameter
    .split(", ")
    .map((/** @type {string} */ name, /** @type {number} */ i) => {
      const onchange = listener((input) => {
        const values = inUse.with(i, Math.round(input.valueAsNumber));
        const value = values.length > 1 ? values : values[0];
        lab.change({ method, value: input.value === "" ? null : value });
      });
      const bounds = { min: 1, max: lab.results.choose.rows };
      return h("label", {}, [
        name,
        h("input", { type: "number", name, ...bounds, value: inUse[i], onchange }),
      ]);
    });
  const onclick = () => lab.change({ value: null });
  return [inputs, button("tune", "Use tuned", { onclick, disabled: lab.work.value === null })];
}

/** @type {Part} */
export function methodNotes({ results: { compare, fit }, problem, change }) {
  const show = () => {
    change({ row: fit.dominant });
    document.querySelector("[data-picture=residuals]")?.scrollIntoView({ block: "center" });
  };
  const overridden = fit?.setting && !fit.tuned;
  return [
    h("div", { role: "alert" }, notice(problem("fit"))),
    notice(fit?.warning ?? "", button("show-dominant", "Show the row", { onclick: show })),
    h("p", { class: "fine" }, [
      compare.notes.join(" "),
      overridden && " A value picked by its error makes that error look a little too good.",
    ]),
  ];
}
