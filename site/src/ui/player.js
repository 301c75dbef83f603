/** Play: raises a counter, slowly enough to follow at first and then ever faster. */

export class Player {
  #timer = 0;
  /** @type {Parameter | undefined} */
  #counter;
  #figure;
  #onToggle;

  /**
   * @param {import("../elements/figure.js").default} figure
   * @param {(playing: boolean) => void} onToggle
   */
  constructor(figure, onToggle) {
    this.#figure = figure;
    this.#onToggle = onToggle;
    // The next step waits for the last one's frame, so a slow machine never falls behind.
    figure.addEventListener("frame", () => this.#schedule());
  }

  /** @param {Parameter} counter */
  toggle(counter) {
    if (this.#counter) return this.pause();
    this.#counter = counter;
    this.#onToggle(true);
    const atEnd = this.#count >= Number(counter.high);
    this.#figure.set({ [counter.name]: atEnd ? Number(counter.low) : this.#count + 1 });
  }

  pause() {
    clearTimeout(this.#timer);
    this.#counter = undefined;
    this.#onToggle(false);
  }

  get playing() {
    return Boolean(this.#counter);
  }

  get #count() {
    return Number(this.#figure.values[this.#counter?.name ?? ""]);
  }

  #schedule() {
    const counter = this.#counter;
    if (!counter) return;
    if (this.#count >= Number(counter.high)) return this.pause();
    clearTimeout(this.#timer);
    const step = () => this.#figure.set({ [counter.name]: Math.floor(1.02 * this.#count) + 1 });
    this.#timer = window.setTimeout(step, Math.max(40, 400 / (1 + this.#count / 3)));
  }
}
