/**
 * `<nn-embed-builder>`: writes an embed's code. The preview is the embed itself, and its Python
 * repairs the values, so this page needs none of its own.
 */

import { h, patch } from "../draw/nodes.js";
import { hiddenParts, shownMarkup, toggleAll } from "../teach/embed-options.js";
import { Controls, controlsMarkup, defaultsOf } from "../ui/controls.js";
import { copy } from "../ui/dialog.js";
import { embedAddress, embedCode, linkEntries } from "../ui/links.js";

export default class EmbedBuilder extends HTMLElement {
  /** @type {(selector: string) => HTMLInputElement} */
  #part = (selector) => /** @type {HTMLInputElement} */ (this.querySelector(selector));
  /** @type {Record<string, Declaration>} */
  #declarations = JSON.parse(this.#part(":scope > script").textContent ?? "");
  /** @type {Values} */
  #values = {};
  /** @type {Controls | undefined} */
  #controls;
  /** @type {import("./figure.js").default | undefined} The preview's figure, once it has a frame. */
  #figure;

  connectedCallback() {
    this.#part("#builder-figure").onchange = () => this.#choose();
    this.#part("#builder-theme").onchange = () => this.#preview();
    this.#part("#builder-height").oninput = () => this.#write();
    this.#part("#builder-height").onchange = () => {
      this.#part("#builder-height").value = String(this.#height);
    };
    const shown = this.#part(".builder-shown");
    shown.onchange = () => this.#preview();
    shown.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement && target.parentElement)) return;
      toggleAll(target.parentElement);
      this.#preview();
    };
    const [code, address] = [this.#part("[name=copy-code]"), this.#part("[name=copy-address]")];
    code.onclick = () => copy(this.#part("textarea").value, code);
    address.onclick = () => copy(this.#address, address);
    this.#choose();
  }

  get #declaration() {
    return this.#declarations[this.#part("#builder-figure").value];
  }

  get #height() {
    const { value, defaultValue, min, max } = this.#part("#builder-height");
    return Math.round(Math.min(Number(max), Math.max(Number(min), Number(value || defaultValue))));
  }

  get #entries() {
    /** @type {[string, string][]} */
    const own = [
      ["hide", hiddenParts(this.#part(".builder-shown"))],
      ["theme", this.#part("#builder-theme").value],
    ];
    return [...linkEntries(this.#declaration, this.#values), ...own.filter(([, value]) => value)];
  }

  get #address() {
    return embedAddress(this.#declaration.name, this.#entries).href;
  }

  #choose() {
    const { parameters } = this.#declaration;
    const [settings, shown] = [this.#part(".builder-settings"), this.#part(".builder-shown")];
    // Emptied first, since reused inputs would keep the last figure's values and listeners.
    for (const part of [settings, shown]) part.replaceChildren();
    patch(settings, controlsMarkup(parameters, "builder-setting"));
    patch(shown, shownMarkup(this.#declaration));
    const form = /** @type {HTMLFormElement} */ (settings.firstElementChild);
    this.#controls = new Controls(form, parameters, (changes) => {
      this.#figure?.set(changes);
      this.#take(this.#figure?.values ?? { ...this.#values, ...changes });
    });
    this.#take(defaultsOf(parameters));
    this.#preview();
  }

  /** @param {Values} values */
  #take(values) {
    this.#values = values;
    this.#controls?.show(values);
    this.#write();
  }

  #write() {
    this.#part("textarea").value = embedCode(this.#declaration, this.#entries, this.#height);
    this.#part(".builder-preview").style.height = `${this.#height}px`;
  }

  /** A new frame each time: a new address in the old one would add to the browser's history. */
  #preview() {
    this.#figure = undefined;
    this.#write();
    const opened = this.#values;
    const onload = async () => {
      const inside = frame.contentWindow;
      await inside?.customElements.whenDefined("nn-figure");
      const figure = /** @type {import("./figure.js").default} */ (
        inside?.document.querySelector("nn-figure")
      );
      if (!frame.isConnected) return;
      this.#figure = figure;
      if (this.#values !== opened) figure.set(this.#values);
      // Dragging in the preview sets the embed too. Input counts even before Python is up.
      for (const type of ["frame", "input"]) {
        figure.addEventListener(type, () => this.#take(figure.values));
      }
    };
    const place = this.#part(".builder-preview");
    place.replaceChildren();
    const title = `Preview: ${this.#declaration.title}`;
    const allow = "fullscreen; clipboard-write";
    patch(place, h("iframe", { title, allow, loading: "lazy", src: this.#address, onload }));
    const frame = /** @type {HTMLIFrameElement} */ (place.firstElementChild);
  }
}
