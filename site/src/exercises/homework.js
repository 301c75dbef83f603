/** A link that fixes a lesson's exercises, or one of them, and the seed. */

import { SITE_ROOT } from "../ui/links.js";

/** @type {(lesson: string, seed: number, name?: string) => string} Relative to the home page. */
export const homeworkPath = (lesson, seed, name) =>
  `${lesson}/?${name ? `exercise=${name}&` : ""}exercise.seed=${seed}`;

/** @type {typeof homeworkPath} */
export const homeworkLink = (...parts) => new URL(homeworkPath(...parts), SITE_ROOT).href;

/** What this page's address asks for, unchecked. */
export function readHomework() {
  const query = new URLSearchParams(location.search);
  return { name: query.get("exercise")?.toLowerCase(), seed: query.get("exercise.seed") };
}
