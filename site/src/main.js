/** Every page's one script: loads the elements that the page uses, then Python, then the cache. */

import { python } from "./engine/client.js";
import { prepareEmbed } from "./ui/embed.js";
import { preparePage } from "./ui/page.js";

import.meta.glob("../styles/*.css", { eager: true });

/** `<nn-figure>` is the default export of elements/figure.js, and so on. */
const ELEMENTS = /** @type {Record<string, () => Promise<{default: typeof HTMLElement}>>} */ (
  import.meta.glob("./elements/*.js")
);

/** @param {string} tag */
async function define(tag) {
  const load = ELEMENTS[`./elements/${tag.replace("nn-", "")}.js`];
  if (document.querySelector(tag)) customElements.define(tag, (await load()).default);
}

async function start() {
  // Figures come first, since other elements may use them.
  await define("nn-figure");
  const figures = /** @type {import("./elements/figure.js").default[]} */ ([
    ...document.querySelectorAll("nn-figure"),
  ]);
  const others = Object.keys(ELEMENTS)
    .map((path) => path.replace(/.*\/(.*)\.js/, "nn-$1"))
    .filter((tag) => tag !== "nn-figure");
  for (const tag of others) define(tag);

  const embedded = document.documentElement.classList.contains("embed");
  if (embedded) await prepareEmbed(figures[0]);
  else preparePage(figures);

  if (figures.length > 0) {
    // The runtime's megabytes must not compete with the first picture.
    await figures[0].draw();
    python.start();
    for (const figure of figures) figure.draw();
  }
  if (!embedded) (await import("./offline/register.js")).cacheSiteWhenQuiet(figures.length > 0);
}

start();
