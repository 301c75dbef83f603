/** Progress as plain text, to hand in. */

import { OUTCOMES } from "./progress.js";

/** @param {string | number} time */
const minute = (time) => `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** @param {Result} result */
function resultLines({ seed, outcome, tries, hint, answer, time }) {
  const effort = `${tries} ${tries === 1 ? "try" : "tries"}, ${hint ? "with the" : "no"} hint`;
  const line = `   Seed ${seed}: ${OUTCOMES[outcome]} (${effort}), ${minute(time)}`;
  return answer ? [line, `   Last answer: ${answer}`] : [line];
}

/** @type {(lessons: LessonExercises[], results: Result[]) => string} */
export function summary(lessons, results) {
  const sections = lessons.map(({ lesson, title, exercises }) => {
    const own = exercises.map(({ name }) =>
      results.filter(({ exercise }) => exercise === `${lesson}/${name}`),
    );
    if (own.flat().length === 0) return `${title}\nNot started`;
    const solved = own.filter((found) => found.some(({ outcome }) => outcome === "solved"));
    const lines = exercises.flatMap((exercise, i) => [
      `${i + 1}. ${exercise.title}`,
      ...(own[i].length > 0 ? own[i].flatMap(resultLines) : ["   Not started"]),
    ]);
    return [title, `Solved ${solved.length} of ${exercises.length}`, ...lines].join("\n");
  });
  return `${[`Neighborlab exercises, saved ${minute(Date.now())}`, ...sections].join("\n\n")}\n`;
}
