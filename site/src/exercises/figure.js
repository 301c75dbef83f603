/** A lesson's figure once more, beside a question, with only some of its controls. */

import FigureElement from "../elements/figure.js";

/** Fires "held" when the reader tries to move what the exercise holds still. */
export class ExerciseFigure extends FigureElement {
  /** @type {string[]} */
  #movable = [];
  #connected = false;

  /** It moves from one exercise to the next, and is set up only once. */
  connectedCallback() {
    if (this.#connected) return;
    this.#connected = true;
    super.connectedCallback();
    this.querySelector(".description")?.classList.add("visually-hidden");
  }

  /** @param {Values} changes */
  set(changes) {
    const allowed = Object.entries(changes).filter(([name]) => this.#movable.includes(name));
    if (allowed.length > 0) super.set(Object.fromEntries(allowed));
    else this.dispatchEvent(new Event("held", { bubbles: true }));
  }

  /**
   * @param {string[]} names  The controls to show.
   * @param {boolean} movable
   */
  offer(names, movable) {
    this.#movable = movable ? names : [];
    for (const control of this.querySelectorAll(".control")) {
      control.toggleAttribute("hidden", !names.includes(control.getAttribute("data-name") ?? ""));
      for (const input of control.querySelectorAll("input, select, button")) {
        input.toggleAttribute("disabled", !movable);
      }
    }
    for (const folded of this.querySelectorAll("details")) {
      folded.open = true;
      folded.hidden = !folded.querySelector(".control:not([hidden])");
    }
  }
}

customElements.define("nn-exercise-figure", ExerciseFigure);

/** @type {Map<string, ExerciseFigure>} One of each, since a browser has few WebGL contexts. */
const made = new Map();

/**
 * Puts the named figure into `place`, at the given settings.
 * @type {(name: string, place: Element, settings: Values) => ExerciseFigure}
 */
export function placeFigure(name, place, settings) {
  const figure = made.get(name) ?? fromTemplate(name);
  made.set(name, figure);
  if (figure.parentElement !== place) place.replaceChildren(figure);
  // The last exercise's picture and numbers are withheld until this one's arrive.
  figure.toggleAttribute("data-stale", true);
  figure.load(settings);
  figure.draw();
  return figure;
}

/** The copy becomes an ExerciseFigure when it enters the page. */
function fromTemplate(/** @type {string} */ name) {
  const { content } = /** @type {HTMLTemplateElement} */ (
    document.querySelector(`template[data-figure="${name}"]`)
  );
  const data = /** @type {Element} */ (
    document.querySelector(`nn-figure[figure="${name}"] > script`)
  );
  const figure = /** @type {ExerciseFigure} */ (content.children[0].cloneNode(true));
  figure.append(data.cloneNode(true));
  return figure;
}
