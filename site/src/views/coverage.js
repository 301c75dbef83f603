/** The latest experiment, the intervals at the query as hits and misses, and coverage along x. */

import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { cross, legend, rectangle, segment, text } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import { FEATURE, NOISY_RESPONSE, queryLine } from "../draw/wave.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** How far from the truth the stacks reach, on each side. */
const REACH = 0.7;

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const wide = canvas.width >= NARROW;
  const key = legend(boxBelow(canvas), [
    ["line", "estimate dotted bold", "Plain"],
    ["line", "estimate", "Bias-aware"],
    ["band", "data strong", wide ? "95%, give or take chance" : "95% ± chance"],
    ["line", "truth", "Truth"],
    ["line", "sampled", "Hit"],
    ["cross", "ink", "Miss"],
  ]);
  const body = boxBelow(canvas, key.height + 2);
  const [first, second] = wide ? columns(body, [4, 3], 18) : rows(body, [5, 4], 2);
  const [sampleBox, coverageBox] = wide ? rows(first, [1, 1], 2) : [undefined, second];
  const [plain, aware] = columns(wide ? second : first, [1, 1], 4);
  return [
    key.node,
    stack(frame, plain, "plain", "Plain"),
    stack(frame, aware, "aware", "Bias-aware"),
    coverage(frame, coverageBox),
    sampleBox && latest(frame, sampleBox),
  ];
}

/** @type {(frame: Frame, box: Box) => Child} */
function latest({ picture, sample, values: { x, experiments } }, box) {
  const { grid, plain, aware } = picture;
  const label = experiments > 0 ? `Response y in experiment ${experiments}` : "Response y";
  const chart = plot(box, FEATURE, { ...NOISY_RESPONSE, label }, { left: 34 });
  const points = /** @type {Record<string, Numbers>} */ (sample);
  return h("g", {}, [
    chart.axes,
    queryLine(chart, x).under,
    chart.clip(
      experiments > 0 && [
        chart.cloud(points.x, points.y, "data faint"),
        chart.band(grid, aware.band[0], aware.band[1], "estimate"),
        [0, 1].map((end) => [
          chart.line(grid, aware.band[end], "estimate thin"),
          chart.line(grid, plain.band[end], "estimate dotted"),
        ]),
      ],
      chart.line(grid, picture.truth, "truth"),
    ),
  ]);
}

/**
 * The latest intervals at the query, newest on top.
 * @type {(frame: Frame, box: Box, rule: string, name: string) => Child}
 */
function stack({ picture, values: { experiments } }, box, rule, name) {
  const { count } = picture[rule];
  const stacked = Math.max(1, Math.min(picture.stacked, Math.floor((box.height - 58) / 5)));
  const [lower, upper, hits] = ["lower", "upper", "hits"].map((part) =>
    picture[rule][part].slice(-stacked),
  );
  const { target } = picture;
  const chart = plot(
    box,
    { domain: [-REACH, REACH], label: "Interval − truth", ticks: [-0.5, 0, 0.5] },
    { domain: [0, stacked + 1], label: `${name}: ${count} of ${experiments} hit`, ticks: [] },
    { left: 12, right: 8 },
  );
  const slot = chart.height / stacked;
  /** @param {number} y */
  const place = (y) => chart.x(Math.max(-REACH, Math.min(REACH, y - target)));
  return h("g", { class: "stack", "data-rule": rule }, [
    chart.axes,
    Array.from(hits, (hit, i) => {
      const [left, right, y] = [place(lower[i]), place(upper[i]), chart.y(i + 1)];
      const height = Math.min(4, 0.6 * slot);
      const bar = { left, width: Math.max(1, right - left), top: y - height / 2, height };
      return h("g", {}, [
        rectangle(bar, hit ? "bar sampled" : "bar ink"),
        !hit && cross(chart.left - 7, y, Math.min(3, slot / 2), "ink"),
      ]);
    }),
    segment(chart.x(0), chart.top, chart.x(0), chart.bottom, "line truth"),
  ]);
}

/** @type {(frame: Frame, box: Box) => Child} */
function coverage({ picture, values: { x, experiments } }, box) {
  const { grid, level, chance } = picture;
  const axis = { domain: [0, 100], label: "Coverage: % of intervals that hit", ticks: [0, 50, 95] };
  const chart = plot(box, FEATURE, axis, { left: 34 });
  const query = queryLine(chart, x);
  const [top, bottom] = [Math.min(100, level + chance), level - chance].map(chart.y);
  return h("g", {}, [
    chart.axes,
    query.under,
    experiments > 0
      ? [
          rectangle(
            { left: chart.left, width: chart.width, top, height: bottom - top },
            "band data strong",
          ),
          chart.line(grid, picture.plain.coverage, "estimate dotted bold"),
          chart.line(grid, picture.aware.coverage, "estimate"),
        ]
      : text(
          chart.left + chart.width / 2,
          chart.y(70),
          "Press Play to run experiments",
          "middle halo",
        ),
    query.over,
  ]);
}
