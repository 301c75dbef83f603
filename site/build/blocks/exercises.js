/** `{{exercises}}`: the lesson's exercises, posed for the default seed so that they read on paper. */

import { h, json } from "../../src/draw/nodes.js";
import { cardMarkup } from "../../src/exercises/card.js";
import { button } from "../../src/ui/button.js";
import figure from "./figure.js";

/** @typedef {import("../../src/draw/nodes.js").Node} Node */

/**
 * The lessons that have exercises, in order.
 * @type {(context: import("../pages.js").BlockContext) => LessonExercises[]}
 */
export const course = ({ pages, call }) =>
  pages
    .filter(({ markdown }) => markdown.includes("{{exercises}}"))
    .map(({ path, title, lesson: number }) => {
      const lesson = path.slice(0, -1);
      const exercises = call("exercises:declare", { lesson }).result;
      return { lesson, title: `Lesson ${number}: ${title}`, exercises };
    });

/** @type {(context: import("../pages.js").BlockContext) => number} */
export const defaultSeed = ({ call }) => call("exercises:read_seed", {}).result.seed;

/**
 * A figure's markup for a second use on the page: with ids of its own, and without the data that
 * the first already carries.
 * @type {(node: Node) => Node}
 */
function secondCopy({ tag, props, children }) {
  const [id, labeled] = [props.id, props.for].map((name) => name && `exercise-${name}`);
  return h(
    tag === "nn-figure" ? "nn-exercise-figure" : tag,
    { ...props, id, for: labeled },
    children.map((child) => {
      if (typeof child === "string") return child;
      return !["script", "noscript"].includes(child.tag) && secondCopy(child);
    }),
  );
}

/** @type {(argument: string, context: import("../pages.js").BlockContext) => Promise<unknown>} */
export default async function exercises(_, context) {
  const lessons = course(context);
  const lesson = context.page.path.slice(0, -1);
  const own = lessons.find((other) => other.lesson === lesson)?.exercises ?? [];
  const seed = defaultSeed(context);
  const cards = own.map((exercise, i) => {
    const posed = context.call("exercises:pose", { lesson, name: exercise.name, seed }).result;
    return cardMarkup(exercise, i + 1, seed, posed);
  });
  const templates = [];
  for (const name of new Set(own.map((exercise) => exercise.figure))) {
    templates.push(h("template", { "data-figure": name }, secondCopy(await figure(name, context))));
  }
  return [
    h("h2", { id: "exercises" }, "Exercises"),
    h("nn-exercises", { class: "wide", lesson }, [
      h("div", { class: "exercise-notes", role: "status" }),
      h("ol", {}, cards),
      h("div", { class: "exercise-bar" }, [
        h("span", { class: "exercise-seed" }, `Seed ${seed}`),
        button("new-sample", "New sample"),
        button("save-progress", "Save a summary"),
        button("reset-progress", "Reset progress"),
      ]),
      h("p", { class: "exercise-storage", role: "status" }),
      h("noscript", {}, "Checking an answer needs JavaScript. ", [
        h("a", { href: "../teach/#answers" }, "The worked answers"),
        " don’t.",
      ]),
      templates,
      json({ lessons, seed }),
    ]),
  ];
}
