/** Native controls, derived from the parameters that a figure declares in Python. */

import { decimalsOf, fixed } from "../draw/format.js";
import { h, patch } from "../draw/nodes.js";
import { button } from "./button.js";
import { pointsIn } from "./point-list.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @param {Parameter[]} parameters */
export const defaultsOf = (parameters) =>
  Object.fromEntries(parameters.map((parameter) => [parameter.name, parameter.default]));

/** @type {(parameter: Parameter, values: Values) => number} */
function upperBound({ high }, values) {
  const bound = typeof high === "string" ? values[high] : high;
  return Number(bound) || pointsIn(String(bound)).length;
}

/** @type {(parameter: Parameter, values: Values) => boolean} */
const isIdle = ({ only_for }, values) => Boolean(only_for && values[only_for[0]] !== only_for[1]);

/** @type {(parameter: Parameter, value: Value) => string} */
const shown = ({ step }, value) => fixed(Number(value), decimalsOf(step));

/** How much of a slider's track is filled. */
const fill = (/** @type {number} */ value, /** @type {number} */ min, /** @type {number} */ max) =>
  ((value - min) / (max - min || 1)).toFixed(3);

/** @type {(parameter: Parameter, values: Values, id: string) => Child} */
function controlMarkup(parameter, values, id) {
  const { name, control, low = 0, step } = parameter;
  const value = values[name];
  const max = upperBound(parameter, values);
  const label = h("label", { for: id }, parameter.label);
  /** @type {(type: string, more?: object) => Child} */
  const number = (type, more) =>
    h("input", { type, id, name, min: low, max, step, value, ...more });
  const parts = {
    slider: () => [
      label,
      h("span", { class: "value", "aria-hidden": "true" }, shown(parameter, value)),
      number("range", { style: `--fill: ${fill(Number(value), low, max)}` }),
    ],
    seed: () => [label, number("number"), button("step", "New sample")],
    counter: () => [
      label,
      number("number"),
      h("div", {}, button("step", "Draw one"), button("play", "Play"), button("clear", "Clear")),
    ],
    checkbox: () => [h("input", { type: "checkbox", id, name, checked: value }), label],
    points: () => [h("input", { type: "hidden", name, value }), h("p", {}, parameter.label)],
    select: () => [
      label,
      h(
        "select",
        { id, name },
        Object.entries(parameter.options ?? {}).map(([option, words]) =>
          h("option", { value: option, selected: option === value }, words),
        ),
      ),
    ],
  };
  const idle = isIdle(parameter, values);
  const attributes = { class: `control ${control}`, "data-name": name, "data-idle": idle };
  return h("div", attributes, parts[control]());
}

/**
 * @param {Parameter[]} parameters
 * @param {string} prefix  Keeps ids apart when a page has several sets of controls.
 */
export function controlsMarkup(parameters, prefix) {
  const defaults = defaultsOf(parameters);
  const [open, folded] = [false, true].map((wanted) =>
    parameters
      .filter((parameter) => Boolean(parameter.folded) === wanted)
      .map((parameter) => controlMarkup(parameter, defaults, `${prefix}-${parameter.name}`)),
  );
  // Without autocomplete="off", a browser refills controls on reload behind the link's back.
  return h("form", { class: "controls", autocomplete: "off", novalidate: true }, [
    open,
    folded.length > 0 && h("details", {}, h("summary", {}, "More settings"), h("div", {}, folded)),
  ]);
}

/** Keeps the markup above and a set of values in step. */
export class Controls {
  /** @type {Values} */
  #values = {};
  #form;
  #parameters;

  /**
   * @param {HTMLFormElement} form
   * @param {Parameter[]} parameters
   * @param {(changes: Values) => void} onChange
   * @param {(counter: Parameter) => void} [onPlay]
   */
  constructor(form, parameters, onChange, onPlay) {
    this.#form = form;
    this.#parameters = parameters;
    form.addEventListener("submit", (event) => event.preventDefault());
    for (const parameter of parameters) {
      const { name, low = 0, step = 1 } = parameter;
      const input = this.#input(name);
      input.addEventListener("input", () => {
        if (input.type === "checkbox") onChange({ [name]: input.checked });
        else if (input.value !== "") onChange({ [name]: input.value });
      });
      input.addEventListener("blur", () => this.show(this.#values));
      /** @type {Record<string, () => void>} */
      const actions = {
        step: () => onChange({ [name]: Number(this.#values[name]) + step }),
        clear: () => onChange({ [name]: low }),
        play: () => onPlay?.(parameter),
      };
      for (const each of input.parentElement?.querySelectorAll("button") ?? []) {
        each.addEventListener("click", actions[each.name]);
      }
    }
  }

  /** @param {string} name */
  #input = (name) => /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));

  /** @param {Values} values  As asked for: they may not be valid yet. */
  show(values) {
    this.#values = values;
    for (const parameter of this.#parameters) {
      const input = this.#input(parameter.name);
      const value = String(values[parameter.name]);
      input.parentElement?.toggleAttribute("data-idle", isIdle(parameter, values));
      if (parameter.control === "checkbox") {
        input.checked = ["true", "1"].includes(value);
        continue;
      }
      // Writing what is already there would lay every control out again on each frame.
      const max = String(upperBound(parameter, values));
      if (parameter.high !== undefined && input.max !== max) input.max = max;
      if (input.value !== value) input.value = value;
      if (parameter.control === "slider") {
        const position = input.valueAsNumber;
        input.style.setProperty("--fill", fill(position, Number(input.min), Number(input.max)));
        patch(/** @type {Element} */ (input.previousElementSibling), shown(parameter, position));
      }
    }
  }

  /** @param {boolean} playing */
  showPlaying(playing) {
    const play = this.#form.querySelector("button[name=play]");
    if (play) play.textContent = playing ? "Pause" : "Play";
  }
}
