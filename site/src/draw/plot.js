/** A pair of named axes in a box, and marks placed by data values. */

import { scaleLinear, scaleLog } from "d3-scale";
import { area, line } from "d3-shape";
import { significant } from "./format.js";
import { dot, rectangle, segment, text, textWidth } from "./marks.js";
import { h } from "./nodes.js";

/**
 * @typedef {import("./nodes.js").Child} Child
 *
 * @typedef {object} Axis
 * @property {Iterable<number>} domain
 * @property {string} label
 * @property {boolean} [log]
 * @property {number[]} [ticks]
 * @property {(value: number) => string} [format]
 */

/** @type {(axis: Axis, range: number[]) => import("d3-scale").ScaleContinuousNumeric<number, number>} */
const scaleFor = ({ domain, log }, range) =>
  log ? scaleLog(domain, range) : scaleLinear(domain, range);

/** @type {(axis: Axis, pixels: number, spacing: number) => [value: number, label: string][]} */
function ticksFor(axis, pixels, spacing) {
  const room = Math.max(2, Math.floor(pixels / spacing));
  // Asked for many more ticks than a log axis has digits, D3 spaces them linearly.
  const [low, high] = axis.domain;
  const count = axis.log ? Math.abs(Math.log10(high / low)) + 4 : room;
  let ticks = axis.ticks ?? scaleFor(axis, [0, 1]).ticks(count);
  if (axis.log && !axis.ticks) {
    const [round, powers] = [/^[125]e/, /^1e/].map((start) =>
      ticks.filter((tick) => start.test(tick.toExponential(6).replace(/\.0+/, ""))),
    );
    const every = Math.ceil(powers.length / (room + 1));
    ticks = round.length <= room + 2 ? round : powers.filter((_, i) => i % every === 0);
  }
  return ticks.map((tick) => [tick, (axis.format ?? significant)(tick)]);
}

/** @typedef {ReturnType<typeof plot>} Plot */

/**
 * The y axis is named above the plot, where the name reads horizontally and serves as a title.
 * @param {Box} box
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @param {{left?: number, right?: number}} [margins]  `right` makes room for `endLabels`.
 */
export function plot(box, xAxis, yAxis, margins = {}) {
  const top = box.top + 24;
  const bottom = Math.max(top + 1, box.top + box.height - 34);
  const yTicks = ticksFor(yAxis, bottom - top, 36);
  const widest = Math.max(...yTicks.map(([, label]) => textWidth(label)));
  const left = box.left + (margins.left ?? Math.max(34, widest + 10));
  const right = Math.max(left + 1, box.left + box.width - (margins.right ?? 12));
  const x = scaleFor(xAxis, [left, right]);
  const y = scaleFor(yAxis, [bottom, top]);
  const inner = { left, top, width: right - left, height: bottom - top };

  /** @type {(xs: Numbers, ...series: Numbers[]) => number[][]} */
  function points(xs, ...series) {
    const placed = [];
    for (let i = 0; i < xs.length; i++) {
      const point = [x(xs[i])];
      for (const ys of series) point.push(y(ys[i]));
      placed.push(point);
    }
    return placed;
  }
  const isDrawable = (/** @type {number[]} */ point) => point.every(Number.isFinite);

  return {
    x,
    y,
    ...inner,
    right,
    bottom,

    axes: h("g", { class: "axes", "aria-hidden": "true" }, [
      yTicks.map(([tick, label]) => [
        segment(left, y(tick), right, y(tick), tick === 0 ? "zero" : "grid"),
        text(left - 6, y(tick), label, "tick end"),
      ]),
      segment(left, bottom, right, bottom, "axis"),
      ticksFor(xAxis, right - left, 64).map(([tick, label]) => [
        segment(x(tick), bottom, x(tick), bottom + 3, "axis"),
        text(x(tick), bottom + 11, label, "tick middle"),
      ]),
      text((left + right) / 2, bottom + 26, xAxis.label, "middle"),
      text(box.left, box.top + 9, yAxis.label, "title"),
    ]),

    /** @type {(xs: Numbers, ys: Numbers, classes: string) => Child} */
    line: (xs, ys, classes) =>
      h("path", {
        class: `line ${classes}`,
        d: line().digits(1).defined(isDrawable)(/** @type {[number, number][]} */ (points(xs, ys))),
      }),

    /** @type {(xs: Numbers, lower: Numbers, upper: Numbers, classes: string) => Child} */
    band: (xs, lower, upper, classes) =>
      h("path", {
        class: `band ${classes}`,
        d: area(
          (/** @type {number[]} */ p) => p[0],
          (p) => p[1],
          (p) => p[2],
        )
          .digits(1)
          .defined(isDrawable)(points(xs, lower, upper)),
      }),

    /** @type {(xs: Numbers, ys: Numbers, r: number, classes: string) => Child} */
    dots: (xs, ys, r, classes) =>
      h(
        "g",
        {},
        points(xs, ys)
          .filter(isDrawable)
          .map(([cx, cy]) => dot(cx, cy, r, classes)),
      ),

    /**
     * A sample too large for an element a point, as one path. The dots shrink as they crowd.
     * @type {(xs: Numbers, ys: Numbers, classes: string) => Child}
     */
    cloud: (xs, ys, classes) =>
      h("path", {
        class: `cloud ${classes}`,
        "stroke-width": Math.min(
          4.5,
          1.2 + 0.12 * Math.sqrt((inner.width * inner.height) / xs.length),
        ),
        d: points(xs, ys)
          .map(([cx, cy]) => `M${cx.toFixed(1)},${cy.toFixed(1)}h0`)
          .join(""),
      }),

    /** Cuts marks off just outside the axes. */
    clip(/** @type {Child[]} */ ...marks) {
      const [width, height] = [inner.width + 12, inner.height + 6];
      const viewBox = `${left - 6} ${top - 6} ${width} ${height}`;
      return h("svg", { x: left - 6, y: top - 6, width, height, viewBox }, marks);
    },

    /** The plot's whole area, to press or drag on. Put it under the marks. */
    surface: (/** @type {Gestures} */ on) => rectangle(inner, "surface", { on }),

    /**
     * Names curves at their right ends, moved apart where they would collide.
     * @param {([value: number, classes: string, label: string] | false)[]} entries
     */
    endLabels(entries) {
      const gap = 15;
      const placed = entries
        .filter((entry) => entry !== false)
        .map(([value, classes, label]) => ({ at: y(value), classes, label }))
        .sort((a, b) => a.at - b.at);
      let previous = top - gap;
      return h(
        "g",
        {},
        placed.map(({ at, classes, label }, i) => {
          previous = Math.min(Math.max(at, previous + gap), bottom - gap * (placed.length - 1 - i));
          return text(right + 8, previous, label, `name ${classes}`);
        }),
      );
    },
  };
}
