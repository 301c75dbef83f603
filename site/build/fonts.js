/** Cuts the fonts down to the characters that the site uses, so they don't hold up the first picture. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";
import { cached, digest, filesUnder, MODULES, PROJECT, readText, SITE, write } from "./files.js";

const SERIF = "@fontsource-variable/source-serif-4";
const SANS = "@fontsource-variable/source-sans-3";
const MATH = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";

const TEXT_FACES = [
  { family: "Neighborlab Serif", source: SERIF, style: "normal", low: 400, high: 400 },
  { family: "Neighborlab Serif", source: SERIF, style: "italic", low: 400, high: 400 },
  { family: "Neighborlab Serif", source: SERIF, style: "normal", low: 600, high: 600 },
  { family: "Neighborlab Sans", source: SANS, style: "normal", low: 400, high: 600 },
];

/** @type {(first: number, last: number) => string} */
const span = (first, last) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));

/** @param {string} text */
const distinct = (text) => [...new Set(text)].sort().join("");

/** MathML sets a one-letter name in italics by swapping in a letter from the mathematical alphabets. */
const mathItalics = (/** @type {string} */ text) =>
  [..."ℎ", ...span(0x1d434, 0x1d467), ...span(0x1d6e2, 0x1d71b)]
    .filter((letter) => text.includes(letter.normalize("NFKC")))
    .join("");

/** @type {(ranges: string, letter: string) => boolean} */
const inRanges = (ranges, letter) =>
  ranges.split(",").some((range) => {
    const [first, last = first] = range.replace("U+", "").split("-");
    const point = letter.codePointAt(0) ?? 0;
    return point >= Number.parseInt(first, 16) && point <= Number.parseInt(last, 16);
  });

/**
 * Writes the fonts and their stylesheet. `first` lists the fonts that every page starts with.
 * @param {string} out
 * @param {string} html  All pages' content.
 */
export async function buildFonts(out, html) {
  const sources = [join(SITE, "src"), join(PROJECT, "py")].flatMap((folder) =>
    filesUnder(folder)
      .filter((name) => /\.(js|py)$/.test(name))
      .map((name) => readText(folder, name)),
  );
  const letters = distinct(span(0x20, 0x7e) + html + sources.join(""));
  const formulas = (html.match(/<math.*?<\/math>/gs) ?? []).join("").replace(/<[^>]*>/g, "");

  /** @type {string[]} */
  const first = [];
  /** @type {(file: string, text: string, face: string, options: object) => Promise<string>} */
  async function fontFace(file, text, face, options) {
    const font = readFileSync(join(MODULES, file));
    const name = `font-${digest(font, text, JSON.stringify(options))}.woff2`;
    const cut = () => subsetFont(font, text, options);
    write(join(out, "assets", name), await cached(name, cut));
    if (/[a-z]/.test(text) && !/italic|600 600/.test(face)) first.push(`assets/${name}`);
    const points = [...text].map((letter) => `U+${letter.codePointAt(0)?.toString(16)}`);
    return `@font-face{${face};font-display:swap;src:url(${name});unicode-range:${points}}`;
  }

  // The mathematical font also supplies the signs that the text fonts lack. Browsers take its
  // layout rules only if it has a space.
  const signs = [...letters].filter((letter) => letter >= "\u2190").join("");
  const mathLetters = distinct(` 0123456789${formulas}${mathItalics(formulas)}${signs}`);
  const rules = [await fontFace(MATH, mathLetters, 'font-family:"Neighborlab Math"', {})];
  for (const { family, source, style, low, high } of TEXT_FACES) {
    const ranges = JSON.parse(readText(MODULES, source, "unicode.json"));
    const face = `font-family:"${family}";font-style:${style};font-weight:${low} ${high}`;
    const options = {
      variationAxes: { wght: low === high ? low : { min: low, max: high } },
      keepFeatures: ["kern", "liga", "tnum", "mark", "ccmp"],
    };
    for (const script of ["greek", "latin-ext", "latin"]) {
      const text = [...letters].filter((letter) => inRanges(ranges[script], letter)).join("");
      const file = `${source}/files/${source.split("/")[1]}-${script}-wght-${style}.woff2`;
      if (text) rules.push(await fontFace(file, text, face, options));
    }
  }
  const css = rules.join("\n");
  const path = `assets/fonts-${digest(css)}.css`;
  write(join(out, path), css);
  return { stylesheet: path, first };
}
