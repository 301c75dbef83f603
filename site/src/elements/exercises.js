/** `<nn-exercises>`: a lesson's exercises, one open at a time, with the seed and the progress. */

import { h, patch } from "../draw/nodes.js";
import { python } from "../engine/client.js";
import { Attempt } from "../exercises/attempt.js";
import { readHomework } from "../exercises/homework.js";
import { OUTCOMES, Progress } from "../exercises/progress.js";
import { summary } from "../exercises/summary.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { saveFile } from "../ui/save.js";

export default class ExercisesElement extends HTMLElement {
  /** @type {(selector: string) => HTMLElement} */
  #part = (selector) => /** @type {HTMLElement} */ (this.querySelector(selector));
  /** @type {{lessons: LessonExercises[], seed: number}} */
  #built = JSON.parse(this.#part(":scope > script").textContent ?? "");
  #homework = readHomework();
  #progress = new Progress();
  #seed = this.#built.seed;
  /** The lesson's first figure that has a seed: its sample is the reader's own. */
  #sampled = /** @type {import("./figure.js").default[]} */ ([
    ...document.querySelectorAll("nn-figure"),
  ]).find(({ values }) => "seed" in values);
  /** @type {Attempt[]} */
  #attempts = [];
  /** @type {Set<string>} What was wrong with the link. */
  #notes = new Set();

  connectedCallback() {
    const lesson = this.getAttribute("lesson") ?? "";
    const own = this.#built.lessons.find((other) => other.lesson === lesson)?.exercises ?? [];
    this.#attempts = own.map((exercise) => {
      const card = this.#part(`[data-exercise="${exercise.name}"]`);
      return new Attempt(card, lesson, exercise, this.#progress);
    });
    for (const [i, attempt] of this.#attempts.entries()) {
      attempt.card.querySelector("[name=open]")?.addEventListener("click", () => {
        if (attempt.card.dataset.step) attempt.close();
        else this.#open(attempt);
      });
      attempt.card.querySelector("[name=next]")?.addEventListener("click", () => {
        this.#open(this.#attempts[i + 1]);
      });
    }
    this.#part("[name=new-sample]").hidden = this.#homework.seed !== null || !this.#sampled;
    this.#part("[name=new-sample]").onclick = () => {
      this.#sampled?.set({ seed: (this.#seed + 1) % 2 ** 32 });
    };
    this.#part("[name=save-progress]").onclick = () => {
      const text = summary(this.#built.lessons, this.#progress.results);
      saveFile("neighborlab-exercises.txt", new Blob([text], { type: "text/plain;charset=utf-8" }));
    };
    this.#part("[name=reset-progress]").onclick = () => this.#confirmReset();
    this.#progress.addEventListener("change", () => this.#showProgress());
    this.#sampled?.addEventListener("frame", () => this.#followSample());
    this.#showProgress();
    this.#openHomework();
  }

  async #openHomework() {
    const { name, seed } = this.#homework;
    if (!name && seed === null) return;
    const asked = this.#attempts.find(({ exercise }) => exercise.name === name);
    if (name && !asked) this.#note(`This lesson has no exercise “${name.slice(0, 24)}”.`);
    const opened = asked ?? this.#attempts[0];
    await this.#open(opened);
    if (this.#notes.size > 0) this.#part(".exercise-notes").scrollIntoView();
    // The closed ones show on paper, where they should have the link's seed too.
    if (this.#seed === this.#built.seed) return;
    const closed = this.#attempts.filter(({ card }) => !card.dataset.step);
    await Promise.allSettled(closed.map((attempt) => attempt.pose(this.#seed)));
  }

  /** @param {Attempt} attempt */
  #open(attempt) {
    for (const other of this.#attempts) if (other !== attempt) other.close();
    const opening = attempt.open(() => this.#findSeed());
    /** @type {HTMLElement} */ (attempt.card.querySelector("[name=open]")).focus();
    return opening;
  }

  /** The link's seed if it has one, and otherwise that of the reader's sample in the lesson. */
  async #findSeed() {
    const given = this.#homework.seed ?? this.#sampled?.values.seed;
    const { seed, notes } = await python.call("exercises:read_seed", { given });
    if (this.#homework.seed !== null && notes.length > 0) this.#note(notes[0]);
    this.#seed = seed;
    this.#showProgress();
    return seed;
  }

  #followSample() {
    const seed = this.#sampled?.frame.values.seed;
    if (this.#homework.seed !== null || seed === this.#seed) return;
    this.#seed = seed;
    this.#showProgress();
    this.#attempts.find(({ card }) => card.dataset.step)?.open(async () => seed, false);
  }

  /** @param {string} words */
  #note(words) {
    const all = ["The link was repaired.", ...this.#notes.add(words)].join(" ");
    patch(this.#part(".exercise-notes"), h("p", { class: "notice" }, all));
  }

  #showProgress() {
    const fixed = this.#homework.seed === null ? "" : ", set by the link";
    this.#part(".exercise-seed").textContent = `Seed ${this.#seed}${fixed}`;
    for (const { card, id } of this.#attempts) {
      const { outcome } = this.#progress.find(id, this.#seed) ?? {};
      card.dataset.outcome = outcome ?? "";
      patch(
        /** @type {Element} */ (card.querySelector(".exercise-outcome")),
        outcome && OUTCOMES[outcome],
      );
    }
    const { trouble } = this.#progress;
    const warning = trouble && `${trouble} Save a summary before you leave the page.`;
    patch(this.#part(".exercise-storage"), warning);
  }

  #confirmReset() {
    const onclick = () => {
      for (const attempt of this.#attempts) attempt.close();
      this.#progress.reset();
      dialog.close();
    };
    const dialog = openDialog(
      "Reset your progress?",
      h("p", {}, "This forgets your results in every lesson. Summaries that you saved are kept."),
      button("forget", "Forget them", { class: "primary", onclick }),
    );
  }
}
