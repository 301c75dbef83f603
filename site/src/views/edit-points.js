/** Three estimators on the same points, which the reader adds, moves and deletes in any panel. */

import { fixed } from "../draw/format.js";
import { boxBelow, columns, NARROW, rows } from "../draw/layout.js";
import { diamond, dot, rectangle, segment, text } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { plot } from "../draw/plot.js";
import { estimateMark, queryLine } from "../draw/wave.js";
import { pointEdits, pointsIn } from "../ui/point-list.js";

/**
 * @typedef {import("../draw/nodes.js").Child} Child
 * @typedef {import("../draw/plot.js").Plot} Plot
 * @typedef {{name: string, title: string, setting: string, line: string}} Method
 */

const FEATURE = { domain: [0, 1], label: "Feature x", ticks: [0, 0.5, 1] };
/** A little beyond the points' own range, where two-scale can go. */
const RESPONSE = [-1.2, 1.2];

/** @type {View["draw"]} */
export function draw(frame, canvas) {
  const { k, s } = frame.values;
  const scales = `s = ${frame.picture.scales.join(", ")}`;
  const methods = [
    { name: "knn", title: "k-NN", setting: `k = ${k}`, line: "estimate dotted" },
    { name: "bnn", title: "BNN", setting: `s = ${s}`, line: "estimate thin" },
    { name: "two-scale", title: "Two-scale", setting: scales, line: "estimate bold" },
  ];
  if (canvas.width < NARROW) {
    // Thirds of a phone are too small to edit in, so there one large panel has all three fits.
    const [above, below] = rows(boxBelow(canvas), [7, 3], 2);
    const thirds = columns(below, [1, 1, 1], 8);
    return [
      methods.map((method, i) => thumbnail(frame, thirds[i], method)),
      editor(frame, above, "Response y", methods, true),
    ];
  }
  return columns(boxBelow(canvas), [1, 1, 1], 8).map((column, i) => {
    const [above, below] = rows(column, [2, 1], 2);
    const method = { ...methods[i], line: "estimate" };
    return [
      weights(frame, below, method),
      editor(frame, above, `${method.title}, ${method.setting}`, [method], i === 0),
    ];
  });
}

/**
 * Later panels repeat the first one's handles, so keyboards and screen readers skip theirs.
 * @type {(frame: Frame, box: Box, title: string, methods: Method[], isFirst: boolean) => Child}
 */
function editor(frame, box, title, methods, isFirst) {
  const { picture, values, readouts } = frame;
  const chart = plot(box, FEATURE, { domain: RESPONSE, label: title, ticks: [-1, 0, 1] });
  const edits = pointEdits(picture.parameter);
  const { fewest, most } = picture.parameter;
  const limit = { [fewest]: "least", [most]: "most" }[readouts.count];
  const x = chart.x(values.x);
  const query = queryLine(chart, values.x).over;
  return h("g", { class: "editor" }, [
    chart.axes,
    chart.surface({ click: (x, y) => edits.add([chart.x.invert(x), chart.y.invert(y)]) }),
    segment(x, chart.top, x, chart.bottom, "guide"),
    chart.clip(
      methods.map(({ name, line }) => chart.line(picture.grid, picture.fits[name], line)),
      methods.length === 1 && estimateMark(chart, values.x, readouts[methods[0].name]),
    ),
    isFirst &&
      limit &&
      text(chart.right, chart.top + 2, `At ${limit} ${readouts.count} points`, "end halo"),
    isFirst ? query : h("g", { class: "handle", on: query.props.on }, query.children),
    points(frame, chart, isFirst),
  ]);
}

/** @type {(frame: Frame, chart: Plot, isFirst: boolean) => Child} */
function points({ picture, values }, chart, isFirst) {
  const edits = pointEdits(picture.parameter);
  const marks = pointsIn(values.points).map(([x, y], i) => {
    const remove = () => edits.remove(i);
    const add = () => edits.copy(i, x > 0.9 ? -0.04 : 0.04);
    /** @type {Gestures} */
    const on = {
      grip: true,
      drag: (left, top) => edits.move(i, [chart.x.invert(left), chart.y.invert(top)]),
      click: remove,
      nudge: (right, up) => edits.shift(i, 0.01 * right, 0.02 * up),
      keys: { Enter: add, Insert: add, Delete: remove, Backspace: remove },
    };
    const access = isFirst && {
      tabindex: 0,
      role: "application",
      "aria-roledescription": "point",
      "aria-label": `Point ${i + 1}`,
      "aria-description": `x ${fixed(x, 2)}, y ${fixed(y, 2)}. Arrow keys move it, Enter adds another, and Delete removes it.`,
    };
    return h("g", { class: "handle", on, ...access }, [
      h("circle", { cx: chart.x(x), cy: chart.y(y), r: 12, class: "target" }),
      dot(chart.x(x), chart.y(y), 5, "data"),
    ]);
  });
  return h("g", { class: "points" }, marks);
}

/** @type {(frame: Frame, box: Box, method: Method) => Child} */
function weights({ picture, values }, box, { name }) {
  const axis = { domain: [-0.2, 1], label: "Weights at the query", ticks: [0, 0.5, 1] };
  const chart = plot(box, FEATURE, axis);
  const bars = pointsIn(values.points).map(([x], row) => {
    const weight = picture.weights[name][row];
    const [end, zero] = [chart.y(weight), chart.y(0)];
    const bar = { left: chart.x(x) - 2.5, width: 5, top: Math.min(end, zero) };
    const classes = weight < -1e-9 ? "bar negative" : "bar estimate";
    return rectangle({ ...bar, height: Math.abs(end - zero) }, classes);
  });
  return h("g", {}, chart.axes, queryLine(chart, values.x).under, chart.clip(bars));
}

/** @type {(frame: Frame, box: Box, method: Method) => Child} */
function thumbnail({ picture, sample, values, readouts }, box, { name, title, line }) {
  // A thumbnail has no axes, so its plot takes the room that their labels would.
  const roomy = { ...box, top: box.top - 2, height: box.height + 36 };
  const chart = plot(roomy, FEATURE, { domain: RESPONSE, label: title }, { left: 2, right: 2 });
  const [xs, ys] = /** @type {Numbers[]} */ ([sample.x, sample.y]);
  return h("g", {}, [
    rectangle(chart, "band data"),
    segment(chart.left, box.top + 8, chart.left + 16, box.top + 8, `line ${line}`),
    text(chart.left + 21, box.top + 8, title, "title"),
    chart.clip(
      chart.line(picture.grid, picture.fits[name], line),
      chart.dots(xs, ys, 1.8, "data bare"),
      diamond(chart.x(values.x), chart.y(readouts[name]), 5, "estimate"),
    ),
  ]);
}
