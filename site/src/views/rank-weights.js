/** Rows in order of distance, split into out, in and free to choose, with the count written out. */

import { fixed } from "../draw/format.js";
import { boxBelow, NARROW } from "../draw/layout.js";
import { dot, handle, segment, text, textWidth } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { rankBars } from "../draw/wave.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {(count: number, kind: string) => string} */
const rowsOf = (count, kind) => `${count} ${kind} row${count === 1 ? "" : "s"}`;

/** @type {(x: number, y: number, r: number) => Child} */
const cross = (x, y, r) =>
  h("path", {
    class: "line data",
    d: `M${x - r},${y - r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`,
  });

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const { rank, s, n } = frame.values;
  const wide = canvas.width >= NARROW;
  const stepHeight = wide ? 28 : 19;
  const steps = 34 + 3 * stepHeight;
  const barsTop = wide ? steps + 30 : steps + 66;

  const { chart, node } = rankBars(
    boxBelow(canvas, barsTop),
    frame.picture.weights,
    { domain: [0, 0.5], label: "Weight: the share of subsamples won", ticks: [0, 0.25, 0.5] },
    (i) => ({ classes: i + 1 === rank ? "neighbor" : "estimate" }),
  );
  const drag = (/** @type {number} */ x) => ({ rank: Math.round(chart.x.invert(x)) });
  const r = Math.min(9, 0.4 * (chart.x(2) - chart.x(1)));
  const y = 16;
  const others = Array.from({ length: n }, (_, i) => {
    if (i + 1 < rank) return cross(chart.x(i + 1), y, 0.7 * r);
    return i + 1 > rank && dot(chart.x(i + 1), y, r, "neighbor hollow");
  });

  const [left, top] = [wide ? chart.left + 8 : 8, 34 + stepHeight / 2 + (wide ? 12 : 2)];
  const ways = `${frame.picture.wins} way${frame.picture.wins === "1" ? "" : "s"}`;
  const argument = [
    rank === 1 ? "No row is closer." : `Leave out the ${rowsOf(rank - 1, "closer")}.`,
    `Put row ${rank} in.`,
    `Choose ${s - 1} of the ${rowsOf(n - rank, "farther")}${frame.picture.wins.length < 8 ? `: ${ways}` : ""}.`,
  ];
  const formulaAt = wide ? [0.71 * canvas.width, top + stepHeight] : [canvas.width / 2, steps + 32];
  return [
    h("g", { on: { drag } }, node, others),
    handle(
      chart.x(rank),
      y,
      "The chosen rank. Arrow keys move it.",
      { drag, nudge: (right) => ({ rank: rank + right }) },
      dot(chart.x(rank), y, r + 2, "neighbor"),
    ),
    h("g", { class: wide ? "large" : "plain" }, [
      cross(left, top, 4),
      dot(left, top + stepHeight, 6, "neighbor"),
      dot(left, top + 2 * stepHeight, 5, "neighbor hollow"),
      argument.map((words, i) => text(left + 14, top + i * stepHeight, words)),
    ]),
    formula(frame, formulaAt[0], formulaAt[1], wide ? 0.5 * canvas.width : canvas.width),
  ];
}

/** @type {(frame: Frame, center: number, y: number, room: number) => Child} */
function formula({ values: { rank, s, n }, picture, readouts }, center, y, room) {
  const subscript = [...String(rank)].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]).join("");
  const terms = [
    [`w${subscript} =`],
    [`C(${n - rank}, ${s - 1})`, `C(${n}, ${s})`],
    ["="],
    [picture.wins, picture.subsamples],
    [`= ${fixed(readouts.weight, 4)}`],
  ];
  const plain = terms.map((term) => Math.max(...term.map(textWidth)) + 6);
  const total = plain.reduce((a, b) => a + b);
  const zoom = 1.25 * total < room ? 1.25 : 1;
  let x = center - (zoom * total) / 2;
  const marks = terms.map(([above, below], i) => {
    const [start, end] = [x, x + zoom * plain[i]];
    x = end;
    const middle = (start + end) / 2;
    if (!below) return text(middle, y, above, "middle");
    return [
      text(middle, y - 12, above, "middle"),
      segment(start + 2, y, end - 2, y, "rule"),
      text(middle, y + 12, below, "middle"),
    ];
  });
  return h("g", { class: zoom > 1 ? "large" : "plain" }, marks);
}
