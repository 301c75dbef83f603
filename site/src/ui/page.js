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
    }
  });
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
