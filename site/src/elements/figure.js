/** `<nn-figure>`: sends its values to Python, and shows the frame that comes back. */

import { h, patch } from "../draw/nodes.js";
import { python } from "../engine/client.js";
import { decode } from "../engine/wire.js";
import { ACTIONS } from "../ui/actions.js";
import { Controls, defaultsOf } from "../ui/controls.js";
import { pageLink, readSettings, rememberInAddress } from "../ui/links.js";
import { Player } from "../ui/player.js";
import { showReadouts } from "../ui/readouts.js";
import { Stage } from "../ui/stage.js";
import { clearStatus, showFailure, showProgress } from "../ui/status.js";
import { warmUp } from "../ui/warm-up.js";

const VIEWS = /** @type {Record<string, () => Promise<View>>} */ (
  import.meta.glob("../views/*.js")
);

/** How long a figure must rest before a screen reader is told what it shows. */
const ANNOUNCE_AFTER_MS = 900;

/**
 * @typedef {{progress?: number, streaming?: boolean, canceler: AbortController}} Job
 * @typedef {{done: number, values: Values, frame: Frame}} Interim  See figures/figure.py.
 */

/** Fires "frame" each time that what it shows matches its controls. */
export default class FigureElement extends HTMLElement {
  /** @type {(selector: string) => HTMLElement} */
  #part = (selector) => /** @type {HTMLElement} */ (this.querySelector(selector));
  #built = JSON.parse(this.#part(":scope > script").textContent ?? "");

  /** @type {Declaration} */
  declaration = this.#built.declaration;
  /** @type {Frame} The frame on show; at first the default one, which the build computed. */
  frame = decode(Uint8Array.from(atob(this.#built.preview), (c) => c.charCodeAt(0)).buffer).result;
  stage = new Stage(
    this.#part(".stage"),
    (changes) => this.set(changes),
    () => this.values,
  );

  #controls = new Controls(
    /** @type {HTMLFormElement} */ (this.#part(".controls")),
    this.declaration.parameters,
    (changes) => this.set(changes),
    (counter) => this.#player.toggle(counter),
  );
  #player = new Player(this, (playing) => this.#controls.showPlaying(playing));

  /** @type {Values} What is asked for, in the order of asking. Replaced, never changed in place. */
  #request = {};
  /** The request that `frame` answers. */
  #answered = this.#request;
  /** Whether to tell the reader about repairs, as we do for a link's values. */
  #fromLink = false;
  /** @type {Job | undefined} */
  #job;
  #failure = "";
  #announcement = 0;
  #warming = new AbortController();
  /** @type {Promise<void> | undefined} */
  #drawn;

  connectedCallback() {
    warmUp(this, this.declaration.name, this.#warming.signal);
    const settings = readSettings(location.search).get(this.declaration.name);
    if (settings) this.#ask(settings, true);
    else this.#controls.show(this.values);
    python.addEventListener("change", () => this.#sync());
    this.#part(".actions").addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.name === "reset") this.load({});
      else ACTIONS[target.name](this, target);
    });
    this.#part("[name=full-screen]").hidden = !document.fullscreenEnabled;
  }

  /** Every parameter's value, as the controls show it. */
  get values() {
    return { ...defaultsOf(this.declaration.parameters), ...this.#request };
  }

  /** Draws the first picture. */
  draw() {
    this.#drawn ??= VIEWS[`../views/${this.declaration.name}.js`]().then(
      (view) => {
        this.stage.show(this.frame);
        return this.stage.use(view);
      },
      () => {
        // A browser remembers a failed import until the page is loaded again.
        this.#failure = "This figure’s script could not be fetched.";
        this.#retry = () => location.replace(Object.assign(pageLink(), { hash: "" }));
        this.#sync();
      },
    );
    return this.#drawn;
  }

  /** @param {Values} changes  Some parameters' new values. */
  set(changes) {
    const cleared = this.declaration.parameters
      .filter(({ cleared_by }) => cleared_by?.some((name) => name in changes))
      .map(({ name, low }) => [name, low]);
    if (cleared.length > 0) this.#player.pause();
    const newest = { ...Object.fromEntries(cleared), ...changes };
    const older = Object.entries(this.#request).filter(([name]) => !(name in newest));
    this.#ask({ ...Object.fromEntries(older), ...newest }, false);
  }

  /** @param {Values} settings  As in a link: the parameters left out go back to their defaults. */
  load(settings) {
    this.#player.pause();
    this.#ask({ ...settings }, true);
  }

  /** @returns {Promise<Frame>} The frame for the current values, as soon as there is one. */
  async currentFrame() {
    await this.draw();
    if (this.#answered !== this.#request) {
      await new Promise((resolve) => this.addEventListener("frame", resolve, { once: true }));
    }
    return this.frame;
  }

  /** @type {(request: Values, fromLink: boolean) => void} */
  #ask(request, fromLink) {
    this.#warming.abort();
    this.#request = request;
    // Input that comes before a link's values have been checked doesn't silence their notes.
    this.#fromLink ||= fromLink;
    this.#controls.show(this.values);
    if (this.#job?.progress !== undefined) this.#job.canceler.abort();
    if (this.#retry === this.#restart) this.#failure = "";
    rememberInAddress();
    this.#sync();
  }

  #restart = () => {
    this.#failure = "";
    python.start();
    this.#sync();
  };
  #retry = this.#restart;

  /** Settles for the frame on show. Where frames stream, that keeps the work done so far. */
  #cancel = () => {
    this.load(this.frame.values);
    // The button is about to go, and the keyboard's place must not go with it.
    this.tabIndex = -1;
    this.focus({ preventScroll: true });
  };

  /** Asks Python for the newest request unless an answer is on its way, and shows the state. */
  #sync() {
    const behind = this.#answered !== this.#request;
    const failure = python.state === "failed" ? python.failure : this.#failure;
    const running = python.state === "ready";
    if (behind && running && !failure && !this.#job) this.#compute();

    const progress = this.#job?.progress;
    const waiting = progress !== undefined && !this.#job?.streaming;
    const stale = behind && (!running || Boolean(failure) || waiting);
    if (stale) showReadouts(this, this.declaration.readouts, null);
    this.toggleAttribute("data-stale", stale || (behind && this.hasAttribute("data-stale")));
    if (failure) this.dataset.state = "error";
    else if (!running) this.dataset.state = "preview";
    else this.dataset.state = behind ? "busy" : "ready";

    const status = this.#part(".status");
    if (failure) showFailure(status, `${failure} Your settings are kept.`, this.#retry);
    else if (python.state === "loading") showProgress(status, "Loading Python", python.loaded);
    else if (progress === undefined || this.#player.playing) clearStatus(status);
    else showProgress(status, "Computing", progress, this.#cancel);
  }

  async #compute() {
    const request = this.#request;
    /** @type {Job} */
    const job = { canceler: new AbortController() };
    this.#job = job;
    const { signal } = job.canceler;
    /** @param {number | Interim} progress */
    const onProgress = (progress) => {
      if (typeof progress === "number") job.progress = progress;
      else {
        Object.assign(job, { progress: progress.done, streaming: true });
        this.#paint({ ...progress.frame, values: progress.values, notes: [] });
      }
      if (request !== this.#request) job.canceler.abort();
      this.#sync();
    };
    try {
      const keywords = { name: this.declaration.name, request };
      const frame = await python.call("figures:render", keywords, { signal, onProgress });
      await this.draw();
      this.#show(frame, request);
    } catch (error) {
      if (!signal.aborted && python.state === "ready" && request === this.#request) {
        this.#failure = `This figure could not be computed: ${/** @type {Error} */ (error).message}.`;
      }
    }
    this.#job = undefined;
    this.#sync();
    if (this.dataset.state === "ready") this.dispatchEvent(new Event("frame", { bubbles: true }));
  }

  /** @param {Frame} frame */
  #paint(frame) {
    this.frame = frame;
    this.stage.show(frame);
    this.removeAttribute("data-stale");
    showReadouts(this, this.declaration.readouts, frame.readouts);
    patch(this.#part(".description span"), frame.description);
  }

  /** @type {(frame: Frame, request: Values) => void} */
  #show(frame, request) {
    this.#paint(frame);
    if (request !== this.#request) return;

    this.#request = frame.values;
    this.#answered = frame.values;
    this.#controls.show(frame.values);
    rememberInAddress();
    const notes = this.#fromLink ? frame.notes.slice(0, 6).join(" ") : "";
    patch(
      this.#part(".notes"),
      notes && h("p", { class: "notice" }, `The link was repaired. ${notes}`),
    );
    this.#fromLink = false;
    clearTimeout(this.#announcement);
    this.#announcement = window.setTimeout(() => {
      this.#part(".announcer").textContent = this.frame.description;
    }, ANNOUNCE_AFTER_MS);
  }
}
