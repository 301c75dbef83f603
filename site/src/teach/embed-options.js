/** What an embed can hide, derived from its figure's declaration. */

import { h } from "../draw/nodes.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {(group: string, title: string, parts: {name: string, label: string}[]) => Child} */
const checklist = (group, title, parts) =>
  h("fieldset", { name: group }, [
    h("legend", {}, title),
    parts.map(({ name, label }) =>
      h("label", {}, h("input", { type: "checkbox", value: name, checked: true }), label),
    ),
    parts.length > 1 &&
      h("button", { type: "button", "aria-label": `${title}: all or none` }, "All or none"),
  ]);

/** @type {(declaration: Declaration) => Child} */
export const shownMarkup = ({ parameters, readouts }) => [
  // A point list's label is a whole instruction.
  checklist(
    "controls",
    "Controls to show",
    parameters.map((p) => (p.control === "points" ? { ...p, label: "Editing help" } : p)),
  ),
  checklist("readouts", "Readouts to show", readouts),
  checklist("actions", "Buttons to show", [
    { name: "actions", label: "Reset, Save and the rest" },
    { name: "python", label: "Python" },
  ]),
];

/** @param {Element} parent */
const boxesIn = (parent) => [...parent.querySelectorAll("input")];

/** @param {Element} fieldset */
export function toggleAll(fieldset) {
  const checked = !boxesIn(fieldset).every((box) => box.checked);
  for (const box of boxesIn(fieldset)) box.checked = checked;
}

/**
 * The value of an embed's `hide`: the unchecked names, or a group's name if all of it is unchecked.
 * @param {Element} parent
 */
export const hiddenParts = (parent) =>
  [...parent.querySelectorAll("fieldset")]
    .flatMap((group) => {
      const off = boxesIn(group).filter((box) => !box.checked);
      return off.length === boxesIn(group).length ? [group.name] : off.map((box) => box.value);
    })
    .join(",");
