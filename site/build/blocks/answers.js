/** `{{answers}}`: homework links and worked answers, computed here for the default seed. */

import { h, json } from "../../src/draw/nodes.js";
import { sheetMarkup } from "../../src/teach/answer-sheet.js";
import { course, defaultSeed } from "./exercises.js";

/** @type {(argument: string, context: import("../pages.js").BlockContext) => unknown} */
export default function answers(_, context) {
  const [lessons, seed] = [course(context), defaultSeed(context)];
  const sheets = lessons.map((own) => {
    const { lesson, title } = own;
    const sheet = context.call("exercises:answer_sheet", { lesson, seed }).result;
    return h("details", { "data-lesson": lesson }, [
      h("summary", {}, title),
      h("div", {}, sheetMarkup(own, seed, sheet)),
    ]);
  });
  return h("nn-answers", {}, [
    h("form", { autocomplete: "off", novalidate: true }, [
      h("label", { for: "answers-seed" }, "Seed"),
      h("input", { type: "text", inputmode: "numeric", id: "answers-seed", value: seed }),
      h("button", { type: "submit", class: "primary" }, "Use this seed"),
      h("div", { role: "status" }),
    ]),
    sheets,
    json(lessons),
  ]);
}
