/** Small pieces of markup that the lab's parts share. */

import { h, patch, propsOf } from "../draw/nodes.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {(name: string, options: string[][], chosen: string, pick: (value: string) => void) => Child} */
export const select = (name, options, chosen, pick) =>
  h(
    "select",
    { name, onchange: listener(({ value }) => pick(value)) },
    options.map(([value, label = value]) =>
      h("option", { value, selected: value === chosen }, label),
    ),
  );

/** @type {(label: Child, control: Child) => Child} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(act: (input: HTMLInputElement) => void) => (event: Event) => void} */
export const listener = (act) => (event) => act(/** @type {HTMLInputElement} */ (event.target));

/** @type {(words: string, ...more: Child[]) => Child} */
export const notice = (words, ...more) =>
  words && h("div", { class: "notice" }, h("span", {}, words), more);

/** Patches a part that has controls, whose state no longer follows their attributes once used. */
export function patchControls(/** @type {Element} */ parent, /** @type {Child} */ content) {
  patch(parent, content);
  for (const option of parent.querySelectorAll("option")) option.selected = option.defaultSelected;
  for (const input of parent.querySelectorAll("input")) {
    if (["checkbox", "radio"].includes(input.type)) input.checked = input.defaultChecked;
    // What is being typed stands until the reader commits it.
    else if (input !== document.activeElement || shown.get(input) !== propsOf(input).value) {
      if (input.value !== input.defaultValue) input.value = input.defaultValue;
    }
    shown.set(input, propsOf(input).value);
  }
}

/** @type {WeakMap<Element, unknown>} */
const shown = new WeakMap();
