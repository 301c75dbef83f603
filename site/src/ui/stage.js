/** The drawing area: draws a view at its real size, and turns gestures on marks into changes. */

import { h, patch, propsOf } from "../draw/nodes.js";
import { listenForGestures } from "./gestures.js";

/** Chart text has this size in the drawing's own units; a larger font size zooms the drawing. */
const TEXT_SIZE = 13;

/** @template [Drawn=Frame] */
export class Stage {
  svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** @type {Canvas["scene"]} */
  scene;

  /** @type {Canvas} */
  #canvas = { width: 0, height: 0 };
  #notice = document.createElement("div");
  /** @type {View<Drawn> | undefined} */
  #view;
  /** @type {Drawn | undefined} */
  #frame;
  #element;

  /**
   * @param {HTMLElement} element  Has the class "stage", and gets its size from CSS.
   * @param {(changes: Values) => void} onChange
   * @param {() => Values} [newest]  The values last asked for.
   */
  constructor(element, onChange, newest = () => ({})) {
    this.#element = element;
    this.svg.classList.add("drawing");
    element.prepend(this.#notice, this.svg);
    listenForGestures(this.svg, {
      change: (changes) => {
        if (!changes) this.#draw();
        else onChange(typeof changes === "function" ? changes(newest()) : changes);
      },
      hover: (hover) => {
        if (hover === this.#canvas.hover) return;
        this.#canvas.hover = hover;
        this.#draw();
      },
    });
    new ResizeObserver(() => this.#measure() && this.#draw()).observe(this.svg);
  }

  /** @param {View<Drawn>} view */
  async use(view) {
    this.#explain(false);
    if (view.loadScene && !this.scene) {
      try {
        const { Scene } = await view.loadScene();
        this.scene = new Scene(this.#element, () => this.#draw());
      } catch (error) {
        // A failed import is a TypeError; Three.js throws a plain Error when WebGL is missing.
        this.#explain(
          error instanceof TypeError ? "The 3D code didn’t load" : "WebGL isn’t available",
        );
      }
    }
    this.#view = view;
    this.#measure();
    this.#draw();
  }

  /** @param {Drawn} frame */
  show(frame) {
    this.#frame = frame;
    this.#draw();
  }

  /** @param {string | false} cause */
  #explain(cause) {
    const words = `${cause}, so this is the view from above.`;
    patch(this.#notice, cause && h("p", { class: "notice", role: "status" }, words));
  }

  /** Returns whether the size has changed. */
  #measure() {
    const zoom = Number.parseFloat(getComputedStyle(this.#element).fontSize) / TEXT_SIZE;
    const box = this.svg.getBoundingClientRect();
    const [width, height] = [box.width / zoom, box.height / zoom];
    if (width === this.#canvas.width && height === this.#canvas.height) return false;
    Object.assign(this.#canvas, { width, height });
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.style.setProperty("--zoom", String(zoom));
    if (height > 0) this.#element.style.setProperty("--aspect", (width / height).toFixed(3));
    return true;
  }

  #draw() {
    if (!this.#view || this.#frame === undefined || !(this.#canvas.width > 0)) return;
    const wanted = Boolean(this.#view.loadScene);
    if (this.scene) {
      this.#explain(wanted && this.scene.lost && "The browser took WebGL away");
      this.scene.visible = wanted && !this.scene.lost;
    }
    const focused = this.svg.contains(document.activeElement) && document.activeElement;
    const name = focused && propsOf(focused)["aria-label"];
    const scene = this.scene?.visible ? this.scene : undefined;
    patch(this.svg, this.#view.draw(this.#frame, { ...this.#canvas, scene }));
    // Marks are reused by position, so the focused one may have moved to another element.
    if (name && document.activeElement?.getAttribute("aria-label") !== name) {
      const marks = [...this.svg.querySelectorAll("[tabindex]")];
      const same = marks.find((mark) => mark.getAttribute("aria-label") === name) ?? marks.at(-1);
      /** @type {SVGElement | undefined} */ (same)?.focus({ preventScroll: true });
    }
  }
}
