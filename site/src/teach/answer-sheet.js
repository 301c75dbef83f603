/** One lesson's questions and worked answers for a seed. The build and the page both draw it. */

import { unbroken } from "../draw/format.js";
import { h } from "../draw/nodes.js";
import { KINDS } from "../exercises/card.js";
import { homeworkPath } from "../exercises/homework.js";

/**
 * @typedef {import("../draw/nodes.js").Child} Child
 * @typedef {ExerciseTitle & Posed & {solution: string}} Worked  `settings` show the answer.
 */

/** @type {(path: string, words: string, what: string) => Child} */
const linkToCopy = (path, words, what) =>
  h("span", {}, [
    h("a", { href: `../${path}` }, words, h("span", { class: "visually-hidden" }, `: ${what}`)),
    " ",
    h("button", { type: "button", "aria-label": `Copy the link: ${what}` }, "Copy"),
  ]);

/** @type {(lesson: string, worked: Worked) => string} */
function figurePath(lesson, { figure, settings }) {
  const entries = Object.entries(settings).map(([name, value]) => [
    `${figure}.${name}`,
    String(value),
  ]);
  return `${lesson}/?${new URLSearchParams(entries)}#${figure}`;
}

/** @type {(lesson: LessonExercises, seed: number, sheet: Worked[]) => Child} */
export const sheetMarkup = ({ lesson, title }, seed, sheet) => [
  h("p", { class: "sheet-links" }, [
    linkToCopy(homeworkPath(lesson, seed), `Homework link for all, seed ${seed}`, title),
  ]),
  h(
    "ol",
    {},
    sheet.map((worked) =>
      h("li", {}, [
        h("p", {}, h("strong", {}, worked.title), " ", h("small", {}, KINDS[worked.kind])),
        h("p", {}, unbroken(worked.question)),
        worked.options && h("p", {}, `Options: ${Object.values(worked.options).join(" · ")}`),
        h("p", { class: "sheet-answer" }, h("strong", {}, "Answer. "), unbroken(worked.solution)),
        h("p", { class: "sheet-links" }, [
          linkToCopy(homeworkPath(lesson, seed, worked.name), "Homework link", worked.title),
          " ",
          h("a", { href: `../${figurePath(lesson, worked)}` }, [
            "See it in the figure",
            h("span", { class: "visually-hidden" }, `: ${worked.title}`),
          ]),
        ]),
      ]),
    ),
  ),
];
