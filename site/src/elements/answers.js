/** `<nn-answers>`: works the exercises out again for the seed that a teacher types. */

import { patch } from "../draw/nodes.js";
import { python } from "../engine/client.js";
import { sheetMarkup } from "../teach/answer-sheet.js";
import { copy } from "../ui/dialog.js";
import { showFailure, showProgress } from "../ui/status.js";

export default class AnswersElement extends HTMLElement {
  /** @type {(selector: string) => HTMLInputElement} */
  #part = (selector) => /** @type {HTMLInputElement} */ (this.querySelector(selector));
  /** @type {LessonExercises[]} */
  #lessons = JSON.parse(this.#part(":scope > script").textContent ?? "");
  #canceler = new AbortController();
  /** The seed, as typed, that the sheets show or are about to. */
  #asked = this.#part("#answers-seed").value;

  connectedCallback() {
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#compute();
    });
    // Otherwise a teacher who types a seed and goes straight to Copy would get the old one.
    this.#part("#answers-seed").onblur = () => {
      if (this.#part("#answers-seed").value !== this.#asked) this.#compute();
    };
    this.addEventListener("click", ({ target }) => {
      const link = target instanceof HTMLButtonElement && target.previousElementSibling;
      if (link instanceof HTMLAnchorElement) copy(link.href, /** @type {HTMLElement} */ (target));
    });
  }

  async #compute() {
    this.#canceler.abort();
    this.#canceler = new AbortController();
    const { signal } = this.#canceler;
    const [input, status] = [this.#part("#answers-seed"), this.#part("[role=status]")];
    this.#asked = input.value;
    for (const sheet of this.querySelectorAll("details > div")) sheet.replaceChildren();
    showProgress(status, "Working out the answers");
    try {
      const given = input.value;
      const { seed, notes } = await python.call("exercises:read_seed", { given }, { signal });
      for (const [i, own] of this.#lessons.entries()) {
        const { lesson } = own;
        showProgress(status, "Working out the answers", i / this.#lessons.length);
        const sheet = await python.call("exercises:answer_sheet", { lesson, seed }, { signal });
        patch(this.#part(`[data-lesson="${lesson}"] > div`), sheetMarkup(own, seed, sheet));
      }
      status.textContent = [...notes, `The links and answers are for seed ${seed}.`].join(" ");
    } catch (error) {
      if (signal.aborted) return;
      showFailure(status, /** @type {Error} */ (error).message, () => this.#compute());
    }
  }
}
