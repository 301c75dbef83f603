/** One exercise's markup. The build writes it closed, and the page fills in the rest on opening. */

import { unbroken } from "../draw/format.js";
import { h } from "../draw/nodes.js";
import { button } from "../ui/button.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

export const KINDS = {
  prediction: "Predict, then reveal",
  target: "Reach a target",
  calculation: "Work out a number",
};

/** @type {(exercise: ExerciseTitle, number: number, seed: number, posed: Posed) => Child} */
export function cardMarkup({ name, title }, number, seed, posed) {
  const id = `exercise-${name}-work`;
  const submit = posed.kind === "prediction" ? "Reveal" : "Check";
  return h("li", { class: "exercise", "data-exercise": name, "data-kind": posed.kind }, [
    h("div", { class: "exercise-head" }, [
      h("h3", { id: `${id}-title` }, [
        h("span", { class: "exercise-number" }, number),
        " ",
        h("span", {}, title, " ", h("small", {}, KINDS[posed.kind])),
      ]),
      h("span", { class: "exercise-outcome", id: `${id}-outcome` }),
      // It lies over the heading, which stays where the button means nothing: on paper.
      h("button", {
        type: "button",
        name: "open",
        "aria-expanded": "false",
        "aria-controls": id,
        "aria-labelledby": `${id}-title ${id}-outcome`,
      }),
    ]),
    h("div", { class: "exercise-work", id }, [
      h("p", { class: "exercise-question", "data-seed": seed }, unbroken(posed.question)),
      h("div", { class: "exercise-place" }),
      h("form", { class: "exercise-answer", autocomplete: "off", novalidate: true }, [
        h("div", { class: "exercise-field" }, fieldMarkup(name, posed)),
        h("div", { class: "exercise-buttons" }, [
          h("button", { type: "submit", name: "check", class: "primary" }, submit),
          button("hint", "Hint"),
          button("give-up", "Show the answer"),
        ]),
        h("div", { class: "exercise-feedback", role: "status", tabindex: -1 }),
        h("p", { class: "exercise-hint" }, h("strong", {}, "Hint. "), h("span", {}, posed.hint)),
        h("div", { class: "exercise-links" }, [
          button("next", "Next exercise", { class: "primary" }),
          button("again", "Start again"),
          button("table", "Table"),
          button("copy-homework", "Copy link"),
        ]),
      ]),
    ]),
  ]);
}

/** @type {(name: string, posed: Posed) => Child} */
export function fieldMarkup(name, { options, label }) {
  if (options) {
    const choices = Object.entries(options).map(([value, words]) =>
      h("label", {}, h("input", { type: "radio", name: "answer", value }), words),
    );
    const legend = h("legend", { class: "visually-hidden" }, "Your prediction");
    return h("fieldset", {}, legend, choices);
  }
  const id = `exercise-${name}-answer`;
  // Plain text: a number field refuses fractions, and a phone's decimal keypad has no minus sign.
  const input = h("input", { type: "text", id, name: "answer", spellcheck: "false" });
  return label && [h("label", { for: id }, label), input];
}
