/** What a whole page has and an embed doesn't: the theme button and "try this" links. */

import { readSettings } from "./links.js";

/** @param {import("../elements/figure.js").default[]} figures */
export function preparePage(figures) {
  prepareThemeButton();

  // A link that is only a query string sets a figure on this page, without loading the page again.
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='?']");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) {
      return;
    }
    for (const [name, settings] of readSettings(link.search)) {
      const figure = figures.find(({ id }) => id === name);
      if (!figure) continue;
      event.preventDefault();
      figure.load(settings);
      figure.tabIndex = -1;
      figure.focus({ preventScroll: true });
      figure.scrollIntoView({ block: "nearest" });
      offerWayBack(link, figure);
    }
  });
}

/**
 * A "try this" link can be screens away from its figure, so the reader's place is kept.
 * @param {HTMLElement} link
 * @param {HTMLElement} figure
 */
function offerWayBack(link, figure) {
  document.querySelector(".way-back")?.remove();
  const [from, to] = [link, figure].map((element) => element.getBoundingClientRect());
  if (Math.max(from.bottom, to.bottom) - Math.min(from.top, to.top) < innerHeight - 24) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "way-back primary",
    textContent: `${from.top > to.top ? "↓" : "↑"} Back to the text`,
    onclick() {
      link.focus({ preventScroll: true });
      link.scrollIntoView({ block: "center" });
    },
  });
  figure.after(button);
  let hasLeft = false;
  const observer = new IntersectionObserver((entries) => {
    for (const { isIntersecting } of entries) {
      if (isIntersecting && hasLeft) {
        button.remove();
        observer.disconnect();
      }
      hasLeft ||= !isIntersecting;
    }
  });
  observer.observe(link);
}

function prepareThemeButton() {
  const button = /** @type {HTMLElement} */ (document.querySelector("button[name=theme]"));
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", String(isDark()));
  show();
  system.addEventListener("change", show);
  button.addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    show();
    try {
      localStorage.setItem("neighborlab.theme", dataset.theme);
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  });
}
