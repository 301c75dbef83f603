/** What a figure does differently inside a course page's iframe. */

/**
 * Resolves once the figure is seen or touched, so that unseen embeds cost almost nothing.
 * @param {import("../elements/figure.js").default} figure
 */
export function prepareEmbed(figure) {
  hideParts(figure, new URLSearchParams(location.search).get("hide") ?? "");
  reportHeight(figure);
  return new Promise((resolve) => {
    new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) resolve(undefined);
    }).observe(figure);
    for (const type of ["pointerdown", "focusin", "input"]) figure.addEventListener(type, resolve);
  });
}

/**
 * @param {HTMLElement} figure
 * @param {string} list  Names of controls and readouts, or "controls", "readouts" and "actions".
 */
function hideParts(figure, list) {
  const names = list.toLowerCase().split(/[\s,]+/);
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...figure.querySelectorAll(selector)]);
  const known = new Set([""]);
  for (const part of all("[data-name], .controls, .readouts, .actions")) {
    const name = part.dataset.name ?? part.className;
    known.add(name);
    part.hidden = names.includes(name);
  }
  for (const group of all("details, .controls, .readouts")) {
    group.hidden ||= !group.querySelector("[data-name]:not([hidden])");
  }
  const unknown = names.filter((name) => !known.has(name));
  if (unknown.length > 0) {
    const textContent = `There is nothing named “${unknown.join(", ").slice(0, 60)}” to hide.`;
    figure.append(Object.assign(document.createElement("p"), { className: "notice", textContent }));
  }
}

/**
 * Tells the host page the height that suits the figure at this width, whatever the frame's is now.
 * @param {HTMLElement} figure
 */
function reportHeight(figure) {
  let reported = 0;
  const report = () => {
    figure.classList.add("natural");
    const height = Math.ceil(figure.getBoundingClientRect().height);
    figure.classList.remove("natural");
    if (height === reported || height === 0 || document.fullscreenElement) return;
    reported = height;
    // The subject is the one that Canvas listens for; resize.js listens for it too.
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  };
  const observer = new ResizeObserver(report);
  for (const part of [figure, ...figure.querySelectorAll(".controls, .notes")]) {
    observer.observe(part);
  }
  // resize.js asks when it starts, in case it missed the first report.
  addEventListener("message", ({ data }) => {
    if (data?.subject !== "neighborlab.height") return;
    reported = 0;
    report();
  });
}
