/** A figure's Python panel. This module and all that it needs load when the first one is opened. */

import styles from "../../styles/on-demand/live.css?inline";
import { h, patch } from "../draw/nodes.js";
import { showProgress } from "../ui/status.js";
import { createEditor } from "./editor.js";
import { Edits } from "./edits.js";
import { bar, consent, hint, skeleton } from "./markup.js";
import { Output } from "./output.js";
import * as session from "./session.js";

/** @typedef {import("../elements/figure.js").default} Figure */

document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));

/** In an embed there is no room below the figure, so the panel covers it. */
const COVERS = document.documentElement.classList.contains("embed");

/** @type {WeakMap<Figure, Panel>} */
const panels = new WeakMap();

/** @type {(figure: Figure, button: HTMLElement) => void} */
export function togglePanel(figure, button) {
  const panel = panels.get(figure) ?? new Panel(figure, button);
  panels.set(figure, panel);
  panel.toggle();
}

class Panel {
  #element = Object.assign(document.createElement("section"), { className: "live", hidden: true });
  /** @type {(selector: string) => HTMLElement} */
  #part = (selector) => /** @type {HTMLElement} */ (this.#element.querySelector(selector));
  #figure;
  #button;
  #edits;
  #editor;
  #output;

  /** @type {string | undefined} Unknown until the figure has a frame for its values. */
  #figureCode;
  /** @type {string | undefined} The code that the output comes from. */
  #ran;
  #running = false;
  #outcome = { words: "", failed: false };
  /** @type {string | undefined} */
  #deleted;
  /** @type {((allowed: boolean) => void) | undefined} */
  #answer;

  /**
   * @param {Figure} figure
   * @param {HTMLElement} button
   */
  constructor(figure, button) {
    this.#figure = figure;
    this.#button = button;
    const element = this.#element;
    element.id = `${figure.id}-python`;
    element.setAttribute("aria-label", `Python: ${figure.declaration.title}`);
    button.setAttribute("aria-controls", element.id);
    patch(element, skeleton(element.id));
    figure.append(element);

    this.#edits = new Edits(figure.declaration.name);
    this.#output = new Output(this.#part(".live-output"));
    this.#editor = createEditor(this.#part(".live-editor"), {
      label: "Python code",
      describedBy: `${element.id}-hint`,
      onEdit: (code) => this.#edit(code),
      onRun: () => this.#run(),
    });

    element.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#actions[target.name]();
    });
    element.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLSelectElement)) return;
      this.#edits.show(Number(target.value));
      this.#show();
    });
    addEventListener("beforeunload", (event) => this.#edits.saved || event.preventDefault());
    figure.addEventListener("frame", () => this.#follow(figure.frame));
    figure.currentFrame().then((frame) => this.#follow(frame));
  }

  /** @type {Record<string, () => void>} What the buttons do, by name. */
  #actions = {
    run: () => this.#run(),
    stop: () => session.stop(this.#listener),
    close: () => this.toggle(),
    allow: () => this.#decide(true),
    decline: () => this.#decide(false),
    "delete-edit": () => {
      this.#deleted = this.#edits.code;
      this.#edits.remove();
      this.#show();
    },
    "restore-edit": () => {
      this.#edits.write(this.#deleted ?? "");
      this.#deleted = undefined;
      this.#show();
    },
  };

  toggle() {
    const open = Boolean(this.#element.hidden);
    this.#element.hidden = !open;
    this.#button.setAttribute("aria-expanded", String(open));
    this.#figure.querySelector(".figure-body")?.toggleAttribute("inert", open && COVERS);
    if (!open) {
      session.stop(this.#listener);
      return this.#button.focus();
    }
    session.prepare();
    this.#show();
    this.#part("[name=run]").focus({ preventScroll: true });
    this.#greet();
  }

  /** @param {Frame} frame */
  #follow({ code }) {
    const isFirst = this.#figureCode === undefined;
    this.#figureCode = code.trimEnd();
    if (this.#element.hidden) return;
    this.#show();
    if (isFirst) this.#greet();
  }

  /** Opening runs the figure's own code. An edit, which might never end, waits for Run. */
  #greet() {
    // scrollIntoView would move the course page around an embed too.
    if (COVERS) scrollTo(0, 0);
    else requestAnimationFrame(() => this.#element.scrollIntoView({ block: "nearest" }));
    if (this.#figureCode && !this.#edits.shown && !session.isBusy()) this.#run();
  }

  /** @param {string} code */
  #edit(code) {
    // Undoing an edit to the last letter makes the code follow the figure again.
    if (code === this.#figureCode) this.#edits.remove();
    else this.#edits.write(code);
    this.#show();
  }

  #run() {
    this.#ran = this.#editor.code;
    this.#output.clear();
    session.run(this.#ran, this.#listener);
    this.#running = true;
    this.#show();
  }

  /** @type {import("./session.js").Listener} */
  #listener = {
    onLoading: (fraction) => showProgress(this.#part(".live-status"), "Loading Python", fraction),
    onRunning: () => showProgress(this.#part(".live-status"), "Running"),
    onPrinted: (printed) => this.#output.add(printed),
    onAsk: (request) =>
      new Promise((resolve) => {
        this.#answer = resolve;
        patch(this.#part(".live-consent"), consent(request, this.#element.id));
        patch(this.#part(".live-status"), "Waiting for your answer.");
        // The question takes the focus, and not its button: a key meant for the code mustn't agree.
        this.#part(".live-consent > *").focus();
      }),
    onEnd: (words, failed) => {
      this.#decide(false);
      this.#running = false;
      this.#outcome = { words, failed };
      this.#show();
    },
  };

  /** @param {boolean} allowed */
  #decide(allowed) {
    const question = this.#part(".live-consent");
    if (question.contains(document.activeElement)) this.#part("[name=run]").focus();
    question.replaceChildren();
    if (allowed) showProgress(this.#part(".live-status"), "Installing and running");
    else this.#listener.onRunning();
    this.#answer?.(allowed);
    this.#answer = undefined;
  }

  #show() {
    const edits = this.#edits;
    this.#editor.code = edits.code ?? this.#figureCode ?? "";
    patch(this.#part(".live-bar"), bar(this.#running, edits, this.#deleted !== undefined));
    /** @type {HTMLSelectElement} */ (this.#part("select")).value = String(edits.shown);
    patch(this.#part(".live-hint"), hint(edits));

    const stale = this.#ran !== undefined && this.#ran !== this.#editor.code;
    this.#element.toggleAttribute("data-outdated", stale);
    this.#element.dataset.run = this.#running ? "running" : "idle";
    if (this.#running) return;
    const { words, failed } = this.#outcome;
    const status = stale ? "The code has changed since this output." : words;
    patch(
      this.#part(".live-status"),
      h("span", { class: failed && !stale && "live-failed" }, status),
    );
  }
}
