/** The best s and its error against n on log–log axes, each curve ending in its slope. */

import { cursor } from "../draw/cursor.js";
import { fixed, powerOfTen } from "../draw/format.js";
import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { legend, text } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";

const PATHS = [
  { name: "rule", line: "sampled dotted", mark: "sampled" },
  { name: "bnn", line: "estimate thin", mark: "estimate hollow" },
  { name: "two_scale", line: "estimate bold", mark: "estimate" },
];

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    ["line", PATHS[1].line, wide ? "BNN at its best s" : "Best BNN"],
    ["line", PATHS[2].line, wide ? "Two-scale at its best s" : "Best two-scale"],
    ["line", PATHS[0].line, wide ? `Rule: BNN with s growing as n to the power α` : "Rule"],
  ]);
  const body = boxBelow(canvas, key.height + 2);
  const [first, second] = wide ? columns(body, [1, 1], 16) : rows(body, [1, 1], 0);
  return [
    key.node,
    against(frame, first, "scale", { domain: [1, 1e6], label: "Scale s", format: powerOfTen }),
    against(frame, second, "error", {
      domain: [1e-3, 2],
      label: "RMSE",
      ticks: [1e-3, 0.01, 0.1, 1],
    }),
  ];
}

/** @type {(frame: Frame, box: Box, quantity: string, axis: import("../draw/plot.js").Axis) => import("../draw/nodes.js").Child} */
function against({ picture: { sizes, at, paths, slopes }, values }, box, quantity, axis) {
  const ticks = [1e2, 1e3, 1e4, 1e5, 1e6];
  const chart = plot(
    box,
    { domain: [1e2, 1e6], label: "Sample size n", log: true, ticks, format: powerOfTen },
    { ...axis, log: true },
    { left: 42, right: 46 },
  );
  const { under, over } = cursor(chart, {
    symbol: "n",
    value: sizes[at],
    moveTo: (n) => ({ logn: Math.round(4 * Math.log10(n)) / 4 }),
    nudge: (right) => ({ logn: values.logn + right / 4 }),
  });
  return h("g", {}, [
    chart.axes,
    text(chart.right + 8, box.top + 9, "Slope"),
    under,
    PATHS.map(({ name, line }) => chart.line(sizes, paths[name][quantity], line)),
    PATHS.map(({ name, mark }) => chart.dots([sizes[at]], [paths[name][quantity][at]], 4, mark)),
    chart.endLabels(
      PATHS.map(({ name, mark }) => [
        paths[name][quantity].at(-1),
        mark,
        fixed(slopes[name][quantity], 2),
      ]),
    ),
    over,
  ]);
}
