/** Axes and marks for a user's columns, whatever their size, kind and name. */

import { scaleLinear, scaleUtc } from "d3-scale";
import { significant } from "../../draw/format.js";
import { textWidth } from "../../draw/marks.js";

/** @typedef {import("../../draw/plot.js").Axis} Axis */

const DAY_MS = 86_400_000;
const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 12,
});

/** @type {(words: string, width: number) => string} */
export function shortened(words, width) {
  const letters = [...words];
  const room = Math.max(2, Math.floor(width / textWidth("n")));
  // Names that begin alike, such as "Question 11" and "Question 12", differ at the end.
  const end = Math.floor(room / 3);
  return letters.length <= room
    ? words
    : letters.toSpliced(room - 1 - end, letters.length - room + 1, "…").join("");
}

/** The least and the greatest of all finite values, with a margin, and never of zero length. */
export function extent(/** @type {Iterable<number>[]} */ series, margin = 0.04) {
  let [low, high] = [Infinity, -Infinity];
  for (const values of series) {
    for (const value of values) {
      if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
  }
  const pad = high > low ? margin * (high - low) : Math.abs(low) / 10 || 1;
  return [low - pad, high + pad];
}

/** @param {number} value */
function tickText(value) {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) {
    return Number(value.toPrecision(12)).toExponential().replace("+", "").replaceAll("-", "−");
  }
  return size >= 1e4 ? COMPACT.format(value).replace("-", "−") : significant(value, 12);
}

/** Leaves out ticks until their labels have room. */
function spaced(/** @type {Axis & {ticks: number[]}} */ axis, /** @type {number} */ pixels) {
  const [low, high] = axis.domain;
  const widest = Math.max(...axis.ticks.map((tick) => textWidth(axis.format?.(tick) ?? "")));
  const apart = (pixels * (axis.ticks[1] - axis.ticks[0])) / (high - low);
  const every = Math.ceil((widest + 8) / apart) || 1;
  return { ...axis, ticks: axis.ticks.filter((_, i) => i % every === 0) };
}

/** @type {(label: string, domain: number[], pixels: number) => Axis} */
export const upAxis = (label, domain, pixels) => ({
  domain,
  label: shortened(label, pixels),
  format: tickText,
});

/** @type {(label: string, domain: number[], pixels: number) => Axis} */
export function acrossAxis(label, domain, pixels) {
  const ticks = scaleLinear(domain, [0, 1]).ticks(Math.max(3, pixels / 70));
  return spaced({ ...upAxis(label, domain, pixels), ticks }, pixels);
}

/** @type {(feature: Feature, pixels: number, margin?: number) => Axis} */
export function featureAxis({ name, kind, levels, low, high }, pixels, margin) {
  const label = shortened(name, pixels);
  if (kind === "text") {
    const room = (pixels / levels.length < 34 ? 62 : pixels / levels.length) - 9;
    const format = (/** @type {number} */ level) => shortened(levels[level], room);
    const domain = [-0.5, levels.length - 0.5];
    return spaced({ domain, label, format, ticks: [...levels.keys()] }, pixels);
  }
  const domain = extent([[low, high]], margin);
  if (kind === "number") return acrossAxis(name, domain, pixels);

  const dates = scaleUtc(
    domain.map((days) => days * DAY_MS),
    [0, 1],
  ).ticks(Math.max(4, pixels / 90));
  const written = dates.map((date) => date.toISOString());
  // As little of the ISO form as tells the ticks apart: years, months, days or times.
  const end = ["-01-01T00:00", "-01T00:00", "T00:00"].find((ending) =>
    written.every((text) => text.slice(0, 16).endsWith(ending)),
  );
  /** @param {number} days */
  const format = (days) => {
    const text = new Date(Math.round(days * DAY_MS)).toISOString();
    return end ? text.slice(0, 16 - end.length) : text.slice(5, 16).replace("T", " ");
  };
  return spaced({ domain, label, format, ticks: dates.map((date) => +date / DAY_MS) }, pixels);
}

/** How far an arrow key moves along a feature: a round step, of which 20 to 200 span its range. */
export function stepOf(/** @type {Feature} */ { kind, low, high }) {
  if (kind === "text") return 1;
  const step = 10 ** Math.floor(Math.log10((high - low || 1) / 20));
  return kind === "date" && high - low > 5 ? Math.max(1, step) : step;
}

/** A dragged value, on a round step and within the data. */
export function snapped(/** @type {Feature} */ feature, /** @type {number} */ value) {
  const step = stepOf(feature);
  const [low, high] =
    feature.kind === "text" ? [0, feature.levels.length - 1] : [feature.low, feature.high];
  return Math.max(low, Math.min(high, Number((Math.round(value / step) * step).toPrecision(15))));
}

/**
 * Spreads the rows of each category across its place, by multiples of the golden ratio.
 * @type {(feature: Feature, values: Numbers, rows: Numbers) => Numbers}
 */
export const fanned = ({ kind }, values, rows) =>
  kind === "text"
    ? Array.from(values, (level, i) => level + 0.6 * (((rows[i] * 0.618034) % 1) - 0.5))
    : values;

/** Round values for an axis of this height: at least two, since one alone gives no scale. */
export function ticksUp(/** @type {number[]} */ domain, /** @type {number} */ pixels) {
  const [few, more] = [Math.max(2, Math.floor(pixels / 36)), 4].map((count) =>
    scaleLinear(domain, [0, 1]).ticks(count),
  );
  return few.length > 1 ? few : more.filter((_, i) => more.length < 4 || i % 2 === 0);
}

/** A place along a feature, for a picture's table. */
export function valueText(/** @type {Feature} */ feature, /** @type {number} */ value) {
  if (feature.kind === "text") return feature.levels[value];
  if (feature.kind === "date") {
    return new Date(value * DAY_MS).toISOString().slice(0, 16).replace("T", " ");
  }
  const fine = stepOf(feature) / 100;
  return significant(Math.round(value / fine) * fine, 15);
}
