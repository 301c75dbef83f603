/** The small panel over a stage that shows loading, progress or a failure. */

import { h, patch } from "../draw/nodes.js";
import { button } from "./button.js";

/** @type {(element: Element, words: string, fraction?: number, cancel?: () => void) => void} */
export const showProgress = (element, words, fraction, cancel) =>
  patch(element, [
    h("span", {}, words),
    // Hidden from screen readers, which would read out every step inside a status region.
    h("progress", { value: fraction, "aria-hidden": "true" }),
    cancel && button("cancel", "Cancel", { onclick: cancel }),
  ]);

/** @type {(element: Element, words: string, retry: () => void) => void} */
export const showFailure = (element, words, retry) =>
  patch(element, [
    h("span", { class: "failure" }, words),
    button("retry", "Retry", { onclick: retry }),
  ]);

/** @param {Element} element */
export const clearStatus = (element) => element.replaceChildren();
