/** Saving a drawing or a sample as a file. */

/** What a mark gets from the stylesheet, and must carry with it outside the page. */
const PAINT = [
  ...["fill", "fill-opacity", "opacity", "paint-order", "text-anchor"],
  ...["stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linejoin"],
  ...["font-size", "font-weight", "stroke-linecap"],
];

/** @type {(name: string, content: Blob) => void} */
export function saveFile(name, content) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(content),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {(columns: Columns) => (number | string | null)[][]} */
export const rowsOf = (columns) =>
  Array.from(Object.values(columns)[0], (_, i) => Object.values(columns).map((cells) => cells[i]));

/** For a figure's own columns of numbers, at full precision. */
export const sampleAsCsv = (/** @type {Columns} */ columns) =>
  new Blob([[Object.keys(columns), ...rowsOf(columns)].map((row) => `${row}\n`).join("")], {
    type: "text/csv",
  });

/** @typedef {Pick<import("./stage.js").Stage, "svg" | "scene">} Drawing */

/** The drawing as a file that stands alone, with any 3D scene inside it as an image. */
export function stageAsSvg(/** @type {Drawing} */ { svg, scene }) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((mark, i) => {
    const style = getComputedStyle(mark);
    for (const name of PAINT) copies[i].setAttribute(name, style.getPropertyValue(name));
  });
  if (scene?.visible) {
    const image = document.createElementNS(svg.namespaceURI, "image");
    for (const [name, value] of Object.entries(scene.snapshot())) {
      image.setAttribute(name, String(value));
    }
    copy.prepend(image);
  }
  const { width, height } = svg.viewBox.baseVal;
  const margin = 12;
  const [outerWidth, outerHeight] = [width, height].map((side) => Math.ceil(side) + 2 * margin);
  copy.setAttribute("viewBox", `${-margin} ${-margin} ${outerWidth} ${outerHeight}`);
  copy.setAttribute("width", String(outerWidth));
  copy.setAttribute("height", String(outerHeight));
  copy.setAttribute("font-family", "'Source Sans 3', Calibri, Carlito, Arial, sans-serif");
  copy.style.cssText = `background: ${paperColor(svg)}`;
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

/** @param {Drawing} drawing */
export async function stageAsPng(drawing) {
  const image = new Image();
  // A data: URL, because a sandboxed frame may not read back a canvas that a blob: URL was drawn on.
  image.src = `data:image/svg+xml,${encodeURIComponent(await stageAsSvg(drawing).text())}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** The panel's color in the current theme, which the marks' colors were chosen against. */
function paperColor(/** @type {SVGSVGElement} */ svg) {
  svg.style.setProperty("flood-color", "var(--panel)");
  return getComputedStyle(svg).floodColor;
}
