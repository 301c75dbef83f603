/** A method's leave-one-out error against its k or s, where the reader can set another. */

import { boxBelow } from "../../draw/layout.js";
import { dot, handle, segment, text } from "../../draw/marks.js";
import { h } from "../../draw/nodes.js";
import { plot } from "../../draw/plot.js";
import { amountsFor } from "../format.js";
import { curveMethod } from "../parts/methods.js";
import { upAxis } from "./axes.js";

/** @typedef {{value: number[], ratio: number, error: number}} Candidate */

/** Two-scale has one curve for each ratio s2/s1. */
const ratioOf = (/** @type {number[]} */ [first, second = first]) => Math.round(second / first);

/** @type {(method: PerFigure) => Candidate[]} */
const candidatesOf = ({ candidates, curve }) =>
  Array.from(curve, (error, i) => {
    const value = [candidates[i]].flat();
    return { value, ratio: ratioOf(value), error: Number(error) };
  });

/**
 * Tuning always scores the global fit, even far beyond the other candidates. A line out to it would
 * show errors that nobody measured, so it is left to the baselines unless it is in use.
 * @type {(candidates: Candidate[], inUse: number[]) => Candidate[]}
 */
function connected(candidates, inUse) {
  const kept = candidates.filter(
    ({ value }) =>
      String(value) === String(inUse) ||
      candidates.some((other) => other.value !== value && isNear(other.value[0], value[0])),
  );
  return kept.length > 0 ? kept : candidates;
}

/** @type {(a: number, b: number) => boolean} */
const isNear = (a, b) => Math.max(a / b, b / a) <= 3;

/** @type {<T>(items: T[], cost: (item: T) => number) => T} */
export const least = (items, cost) => items.reduce((a, b) => (cost(b) < cost(a) ? b : a));

/** @type {LabView["draw"]} */
export function draw(lab, canvas) {
  const shown = curveMethod(lab);
  const { method, label, parameter, inUse } = shown;
  const all = connected(candidatesOf(shown), inUse);
  /** @type {PerFigure[]} */
  const [mean, line] = lab.results.compare.methods;
  const lowest = Math.min(line.rmse, ...all.map(({ error }) => error));
  const log = lowest > mean.rmse / 1e4 && mean.rmse > 8 * lowest;
  const top = 1.12 * Math.max(mean.rmse, lowest) || 1;
  const [name] = parameter.split(", ");
  const firsts = [inUse[0], ...all.map(({ value }) => value[0])].filter((value) => value >= 1);
  const chart = plot(
    boxBelow(canvas),
    {
      ...upAxis(
        `${name} (larger is ${name === "k" ? "smoother" : "more local"})`,
        [],
        canvas.width,
      ),
      domain: [Math.min(...firsts), Math.max(2, ...firsts)],
      log: true,
    },
    {
      ...upAxis(`${label}: error against ${name}`, [log ? 0.7 * lowest : 0, top], canvas.width),
      log,
    },
    { right: 46 },
  );
  /** @type {(candidate: Candidate) => number[]} */
  const place = ({ value, error }) => [chart.x(value[0]), Math.max(chart.top, chart.y(error))];
  /** @param {Candidate} candidate */
  const pick = ({ value }) => {
    const tuned = String(value) === String(shown.value);
    lab.change({ method, value: tuned ? null : value.length > 1 ? value : value[0] });
  };

  const ratios = [...new Set(all.map(({ ratio }) => ratio))].sort((a, b) => a - b);
  /** @type {(ratio: number) => Candidate[]} */
  const curveOf = (ratio) => all.filter((each) => each.ratio === ratio);
  /** @type {(curve: Candidate[]) => Candidate} */
  const nearest = (curve) => least(curve, ({ value }) => Math.abs(value[0] - inUse[0]));
  const ratio = least(ratios, (each) => Math.abs(each - ratioOf(inUse)));
  const own = curveOf(ratio);
  const current = nearest(own);
  /** @type {Gestures} */
  const gestures = {
    drag: (x, y) =>
      pick(
        least(all, (each) => {
          const [a, b] = place(each);
          return Math.hypot(a - x, ratios.length > 1 ? b - y : 0);
        }),
      ),
    nudge(right, up) {
      const other = ratios[ratios.indexOf(ratio) + Math.sign(up)];
      const next = Math.max(0, Math.min(own.length - 1, own.indexOf(current) + right));
      pick(up && other ? nearest(curveOf(other)) : own[next]);
    },
  };
  const { fit } = lab.results;
  const exact = String(current.value) !== String(inUse) && fit?.method === method && fit;
  const [x, y] = place(exact ? { value: [exact.value].flat(), ratio, error: exact.rmse } : current);
  /** @type {(error: number) => number} */
  const level = (error) => Math.max(chart.top, Math.min(chart.bottom, chart.y(error)));

  return [
    chart.axes,
    chart.surface({ drag: gestures.drag }),
    [mean, line].map(({ rmse }) =>
      segment(chart.left, level(rmse), chart.right, level(rmse), "line data dotted"),
    ),
    chart.endLabels(
      [mean, line].map(({ rmse }, i) => [Math.min(rmse, top), "data", i ? "Line" : "Mean"]),
    ),
    chart.clip(
      ratios.map((each) => {
        const curve = curveOf(each);
        const xs = curve.map(({ value }) => value[0]);
        const alone = (/** @type {number} */ i) =>
          ![xs[i - 1], xs[i + 1]].some((x) => isNear(x, xs[i]));
        const ys = curve.map(({ error }, i) =>
          alone(i) ? Number.NaN : Math.min(error, 100 * top),
        );
        return chart.line(xs, ys, each === ratio ? "estimate" : "estimate hair faint");
      }),
    ),
    h(
      "g",
      {},
      ratios.length > 1 && text(chart.right, 9, `s2 = ${ratio} × s1`, "end name estimate"),
    ),
    segment(x, y, x, chart.bottom, "guide"),
    handle(
      x,
      y,
      "The setting on the error curve. Arrow keys change it.",
      gestures,
      dot(x, y, 5.5, "neighbor"),
    ),
  ];
}

/** @type {LabView["describe"]} */
export function describe(lab) {
  const { label, parameter, setting, curve } = curveMethod(lab);
  const amount = amountsFor(lab.results, 3);
  return (
    `The leave-one-out error of ${label} against ${parameter}. It is least, ` +
    `${amount(Math.min(...curve))}, at ${setting}, and at most ${amount(Math.max(...curve))}.`
  );
}

/** @type {LabView["tabulate"]} */
export function tabulate(lab) {
  const shown = curveMethod(lab);
  return {
    headings: [...shown.parameter.split(", "), "Leave-one-out RMSE"],
    rows: candidatesOf(shown).map(({ value, error }) => [...value, error]),
  };
}
