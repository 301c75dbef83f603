/** The work on one exercise: posing it, checking answers, and showing how it ends. */

import { unbroken } from "../draw/format.js";
import { h, patch } from "../draw/nodes.js";
import { python } from "../engine/client.js";
import { ACTIONS } from "../ui/actions.js";
import { copy } from "../ui/dialog.js";
import { showFailure, showProgress } from "../ui/status.js";
import { fieldMarkup } from "./card.js";
import { placeFigure } from "./figure.js";
import { homeworkLink } from "./homework.js";

/** @typedef {import("./figure.js").ExerciseFigure} ExerciseFigure */

/** The card's `data-step` is "loading", "asking", "retrying" or "ended" while it is open. */
export class Attempt {
  /** @type {{posed: Posed, figure: ExerciseFigure, seed: number} | undefined} */
  #open;
  /** Drops the answers that are on their way when the card is closed or posed again. */
  #canceler = new AbortController();
  #busy = false;
  #lesson;
  #progress;

  /**
   * @param {HTMLElement} card
   * @param {string} lesson
   * @param {ExerciseTitle} exercise
   * @param {import("./progress.js").Progress} progress
   */
  constructor(card, lesson, exercise, progress) {
    this.card = card;
    this.exercise = exercise;
    this.id = `${lesson}/${exercise.name}`;
    this.#lesson = lesson;
    this.#progress = progress;
    card.addEventListener("submit", (event) => {
      event.preventDefault();
      if (card.dataset.step !== "ended") this.#run(() => this.#check());
    });
    card.addEventListener("held", () => this.#explainHold());
    this.#part(".exercise-answer").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#press(target);
    });
  }

  /** @type {(selector: string) => HTMLElement} */
  #part = (selector) => /** @type {HTMLElement} */ (this.card.querySelector(selector));

  /** @type {(job: string, seed: number, more?: object) => Promise<any>} */
  #call(job, seed, more) {
    const keywords = { lesson: this.#lesson, name: this.exercise.name, seed, ...more };
    return python.call(`exercises:${job}`, keywords, { signal: this.#canceler.signal });
  }

  /** Writes the question for a seed, without opening the card. */
  async pose(/** @type {number} */ seed) {
    /** @type {Posed} */
    const posed = await this.#call("pose", seed);
    this.#part(".exercise-question").textContent = unbroken(posed.question);
    this.#part(".exercise-question").dataset.seed = String(seed);
    this.#part(".exercise-hint span").textContent = posed.hint;
    this.#part(".exercise-field").replaceChildren();
    patch(this.#part(".exercise-field"), fieldMarkup(this.exercise.name, posed));
    return posed;
  }

  /**
   * @param {() => Promise<number>} findSeed
   * @param {boolean} [scroll]  Whether to bring the card into view.
   */
  open(findSeed, scroll = true) {
    this.close();
    this.#enter("loading");
    showProgress(this.#part(".exercise-feedback"), "Waiting for Python");
    return this.#run(async () => {
      const { signal } = this.#canceler;
      const seed = await findSeed();
      signal.throwIfAborted();
      const posed = await this.pose(seed);
      this.#enter("asking");
      const place = this.#part(".exercise-place");
      const figure = placeFigure(this.exercise.figure, place, posed.settings);
      figure.offer(posed.controls, posed.kind === "target");
      this.#open = { posed, figure, seed };
      this.#part(".exercise-feedback").replaceChildren();
      if (scroll) this.card.scrollIntoView({ block: "nearest" });
    });
  }

  close() {
    this.#canceler.abort();
    this.#canceler = new AbortController();
    this.#open = undefined;
    this.#busy = false;
    this.#enter(undefined);
  }

  /** @param {string | undefined} step */
  #enter(step) {
    if (step) this.card.dataset.step = step;
    else delete this.card.dataset.step;
    this.#part("[name=open]").setAttribute("aria-expanded", String(Boolean(step)));
  }

  /** Runs one job at a time, so that a double click is one try, and reports its failure. */
  async #run(/** @type {() => Promise<void>} */ job) {
    if (this.#busy) return;
    const { signal } = this.#canceler;
    this.#busy = true;
    try {
      await job();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (signal.aborted) return;
      if (python.state === "ready") this.#say("note", "", message);
      else showFailure(this.#part(".exercise-feedback"), message, () => this.#run(job));
    }
    if (!signal.aborted) this.#busy = false;
  }

  /** @param {HTMLButtonElement} button */
  #press(button) {
    if (!this.#open) return;
    const { figure, seed } = this.#open;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      hint: () => {
        this.#progress.record(this.id, seed, { hint: true });
        this.#say("note", "Hint.", this.#open?.posed.hint ?? "");
      },
      "give-up": () =>
        this.#run(async () => {
          await this.#end(seed, "note", "The answer.");
          this.#progress.record(this.id, seed, { outcome: "shown" });
        }),
      again: async () => {
        await this.open(async () => seed);
        this.#part("[name=open]").focus();
      },
      table: () => ACTIONS["show-data"](figure, button),
      "copy-homework": () => copy(homeworkLink(this.#lesson, seed, this.exercise.name), button),
    };
    actions[button.name]?.();
  }

  async #check() {
    if (!this.#open) return;
    const { posed, figure, seed } = this.#open;
    const form = /** @type {HTMLFormElement} */ (this.#part(".exercise-answer"));
    const given = posed.kind === "target" ? figure.values : new FormData(form).get("answer");
    const { right, answer, explanation } = await this.#call("check", seed, { answer: given });
    if (right) {
      this.#progress.record(this.id, seed, { answer, outcome: "solved" });
      // A target can have many solutions, and the reader's own stays on show.
      await this.#end(seed, "right", "Right.", "", posed.kind !== "target");
    } else if (posed.kind === "prediction") {
      this.#progress.record(this.id, seed, { answer, outcome: "revealed" });
      await this.#end(seed, "wrong", "Not this time.", `You chose “${answer}.” ${explanation}`);
    } else {
      this.#progress.record(this.id, seed, { answer });
      this.#enter("retrying");
      this.#say("wrong", "Not yet.", explanation);
    }
  }

  /** @type {(seed: number, tone: string, lead: string, why?: string, move?: boolean) => Promise<void>} */
  async #end(seed, tone, lead, why = "", move = true) {
    const { solution, settings } = await this.#call("solve", seed);
    if (!this.#open) return;
    const { posed, figure } = this.#open;
    if (move) figure.load(settings);
    figure.offer(posed.controls, true);
    this.#enter("ended");
    this.#say(tone, lead, ...(why ? [why, solution] : [solution]));
    // The button that had the focus is gone.
    this.#part(".exercise-feedback").focus({ preventScroll: true });
  }

  #explainHold() {
    if (!this.#open || this.card.dataset.step === "ended") return;
    const words =
      this.#open.posed.kind === "target"
        ? "In this exercise that stays where it is. Use the controls that you see."
        : "The figure holds still until you have answered.";
    if (this.#part(".exercise-feedback").textContent !== words) this.#say("note", "", words);
  }

  /** @type {(tone: string, lead: string, ...paragraphs: string[]) => void} */
  #say(tone, lead, ...paragraphs) {
    const feedback = this.#part(".exercise-feedback");
    // New elements each time, so that a screen reader repeats the same verdict on another try.
    feedback.replaceChildren();
    const lines = paragraphs.map((words, i) =>
      h("p", {}, i === 0 && lead && [h("strong", {}, lead), " "], unbroken(words)),
    );
    patch(feedback, h("div", { class: tone }, lines));
    if (lead) feedback.scrollIntoView({ block: "nearest" });
  }
}
