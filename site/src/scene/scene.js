/** A WebGL canvas under part of a stage's SVG. It renders only when asked to draw. */

import { WebGLRenderer } from "three";
import { rectangle } from "../draw/marks.js";
import { h, patch } from "../draw/nodes.js";
import { Orbit } from "./orbit.js";
import { axisLabels, queryMarks } from "./overlay.js";
import { pixelScale } from "./shapes.js";
import { createWorld } from "./world.js";

export class Scene {
  /** True while the browser has taken the WebGL context away. */
  lost = false;

  // Printing reads the canvas long after it was drawn.
  #renderer = new WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  #orbit = new Orbit();
  #element = Object.assign(document.createElement("div"), { className: "scene night" });
  #buttons = Object.assign(document.createElement("div"), { className: "scene-buttons night" });
  /** @type {Box} */
  #box = { left: 0, top: 0, width: 1, height: 1 };
  #pendingRender = 0;
  #stage;
  #redraw;
  #world;

  /**
   * Throws where there is no WebGL.
   * @param {HTMLElement} stage
   * @param {() => void} redraw  Asks the stage to draw its view again.
   */
  constructor(stage, redraw) {
    this.#stage = stage;
    this.#redraw = redraw;
    const canvas = this.#renderer.domElement;
    canvas.setAttribute("aria-hidden", "true");
    this.#element.append(canvas);
    stage.prepend(this.#element);
    stage.append(this.#buttons);
    this.#world = createWorld((role) => {
      canvas.style.color = `var(--${role})`;
      return getComputedStyle(canvas).color;
    });
    for (const type of ["webglcontextlost", "webglcontextrestored"]) {
      canvas.addEventListener(type, () => {
        this.lost = type === "webglcontextlost";
        redraw();
      });
    }
  }

  get visible() {
    return !this.#element.hidden;
  }

  set visible(visible) {
    this.#element.hidden = !visible;
    this.#buttons.hidden = !visible;
  }

  /**
   * Shows a landscape in a box of the drawing, and returns the SVG marks that go over it.
   * @param {Landscape} land
   * @param {Box} box
   * @returns {import("../draw/nodes.js").Child}
   */
  draw(land, box) {
    const orbit = this.#orbit;
    this.#place(box);
    orbit.aim(box);
    this.#world.update(land);
    // Several changes can arrive within one display frame; only the last needs pixels.
    this.#pendingRender ||= requestAnimationFrame(() => this.#render());
    this.#drawButtons();

    const { left, top, width, height } = box;
    const clip = { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` };
    return h("svg", { ...clip, on: { zoom: (factor) => orbit.zoom(factor) } }, [
      rectangle(box, "surface orbit", {
        tabindex: 0,
        role: "application",
        "aria-label": "3D view. Arrow keys turn it; plus and minus zoom.",
        on: {
          drag: (_x, _y, { dx, dy }) => orbit.rotate(-dx / 150, dy / 150),
          nudge: (right, up) => orbit.rotate(-right / 10, -up / 10),
          keys: {
            "+": () => orbit.zoom(1.2),
            "=": () => orbit.zoom(1.2),
            "-": () => orbit.zoom(1 / 1.2),
          },
        },
      }),
      axisLabels(land.axes, orbit, box),
      queryMarks(land, orbit),
    ]);
  }

  /** The attributes of an SVG image that shows the picture as it is now. */
  snapshot() {
    this.#render();
    const { left, top, width, height } = this.#box;
    return { x: left, y: top, width, height, href: this.#renderer.domElement.toDataURL() };
  }

  #render() {
    this.#pendingRender = 0;
    this.#renderer.render(this.#world.scene, this.#orbit.camera);
  }

  /** @param {Box} box */
  #place(box) {
    const drawing = /** @type {SVGSVGElement} */ (this.#stage.querySelector(":scope > svg"));
    const whole = drawing.viewBox.baseVal;
    const scale = Number(drawing.style.getPropertyValue("--zoom")) * Math.min(devicePixelRatio, 2);
    const [width, height] = [box.width, box.height].map((side) => Math.round(side * scale));
    const canvas = this.#renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) {
      this.#renderer.setSize(width, height, false);
    }
    pixelScale.value = scale * Math.min(1.15, 0.45 + box.height / 700);
    this.#box = box;
    const percent = (/** @type {number} */ share) => `${100 * share}%`;
    const place = {
      left: percent(box.left / whole.width),
      top: percent(box.top / whole.height),
      width: percent(box.width / whole.width),
      height: percent(box.height / whole.height),
    };
    for (const { style } of [this.#element, this.#buttons]) Object.assign(style, place);
  }

  #drawButtons() {
    const orbit = this.#orbit;
    /** @type {(name: string, label: string, look: string, act: () => void) => import("../draw/nodes.js").Node} */
    const button = (name, label, look, act) => {
      const onclick = () => {
        act();
        this.#redraw();
      };
      return h(
        "button",
        { type: "button", name, "aria-label": label, title: label, onclick },
        look,
      );
    };
    const other = orbit.overhead ? "Side" : "Top";
    patch(this.#buttons, [
      button("overhead", `${other} view`, other, () => orbit.toggleOverhead()),
      button("turn", "Turn the view", "↻", () => orbit.rotate(Math.PI / 6, 0)),
      button("zoom-out", "Zoom out", "−", () => orbit.zoom(1 / 1.2)),
      button("zoom-in", "Zoom in", "+", () => orbit.zoom(1.2)),
    ]);
  }
}
