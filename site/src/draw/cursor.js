/** A setting shown as a place along a plot's x axis, where it can be dragged. */

import { dot, handle, segment, text, textWidth } from "./marks.js";
import { h } from "./nodes.js";

/**
 * Without `moveTo` and `nudge`, the setting is the whole-number parameter named `symbol`.
 * `under` goes below the plot's curves and `over` above them.
 * @param {import("./plot.js").Plot} chart
 * @param {object} setting
 * @param {string} setting.symbol
 * @param {number} setting.value
 * @param {(value: number) => Change} [setting.moveTo]
 * @param {(steps: number) => Change} [setting.nudge]
 */
export function cursor(
  chart,
  {
    symbol,
    value,
    moveTo = (to) => ({ [symbol]: Math.round(to) }),
    nudge = (steps) => ({ [symbol]: value + steps }),
  },
) {
  const [x, y] = [chart.x(value), chart.top + 6];
  const drag = (/** @type {number} */ at) => moveTo(chart.x.invert(at));
  const label = `${symbol} = ${value.toLocaleString("en-US")}`;
  const onLeft = x + textWidth(label) + 12 > chart.right;
  return {
    under: h("g", {}, chart.surface({ drag }), segment(x, chart.top, x, chart.bottom, "guide")),
    over: h("g", {}, [
      text(x + (onLeft ? -10 : 10), y, label, onLeft ? "halo end" : "halo"),
      handle(
        x,
        y,
        `${symbol} in the chart. Arrow keys change it.`,
        { drag, nudge },
        dot(x, y, 5.5, "query"),
      ),
    ]),
  };
}
