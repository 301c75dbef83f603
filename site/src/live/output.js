/** Shows what the reader's code prints. */

/** @param {import("./printer.js").Piece} piece */
const span = ({ kind, text }) =>
  Object.assign(document.createElement("span"), {
    className: `live-${kind}-text`,
    textContent: text,
  });

export class Output {
  #element;
  #end = document.createElement("span");
  #following = true;
  #scrolling = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    // The newest lines stay in view, until the reader scrolls up.
    let top = 0;
    element.addEventListener("scroll", () => {
      const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 8;
      this.#following = atEnd || (this.#following && element.scrollTop >= top);
      top = element.scrollTop;
    });
    new ResizeObserver(() => this.#follow()).observe(element);
  }

  clear() {
    this.#element.replaceChildren();
    this.#following = true;
  }

  /** @param {import("./printer.js").Printed} printed */
  add(printed) {
    if ("piece" in printed) this.#element.append(span(printed.piece));
    else {
      const gap = Object.assign(document.createElement("span"), {
        className: "live-gap",
        textContent: `${printed.omitted.toLocaleString("en-US")} characters are left out here.`,
      });
      this.#end.replaceChildren(printed.omitted > 0 ? gap : "", ...printed.end.map(span));
      this.#element.append(this.#end);
    }
    this.#follow();
  }

  #follow() {
    this.#scrolling ||= requestAnimationFrame(() => {
      this.#scrolling = 0;
      if (this.#following) this.#element.scrollTop = this.#element.scrollHeight;
    });
  }
}
