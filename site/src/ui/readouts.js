/** A figure's numbers: rounded to read, and in full in `data-value`. */

import { fixed } from "../draw/format.js";
import { h, patch } from "../draw/nodes.js";

/** @type {(readouts: Readout[], numbers: Frame["readouts"]) => import("../draw/nodes.js").Node} */
export const readoutsMarkup = (readouts, numbers) =>
  h(
    "div",
    { class: "readouts" },
    readouts.map(({ name, label, digits, role }) =>
      h("label", { class: `readout ${role ?? ""}`.trim(), "data-name": name }, [
        h("span", {}, label),
        // An output announces every change unless told not to; the description speaks for them all.
        h(
          "output",
          { name, "data-value": numbers[name]?.toString(), "aria-live": "off" },
          fixed(numbers[name], digits),
        ),
      ]),
    ),
  );

/**
 * @param {Element} parent
 * @param {Readout[]} readouts
 * @param {Frame["readouts"] | null} numbers  Null withholds them.
 */
export function showReadouts(parent, readouts, numbers) {
  for (const { name, digits } of readouts) {
    const output = /** @type {HTMLElement} */ (parent.querySelector(`output[name="${name}"]`));
    const value = numbers?.[name];
    patch(output, numbers ? fixed(value, digits) : "…");
    if (typeof value === "number") output.dataset.value = String(value);
    else delete output.dataset.value;
  }
}
