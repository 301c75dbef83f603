/** What is drawn in SVG over the 3D picture, to stay crisp and reachable: axes, labels, the query. */

import { significant } from "../draw/format.js";
import { diamond, dot, handle, segment, text, textWidth } from "../draw/marks.js";
import { h } from "../draw/nodes.js";
import { weightLabels } from "../draw/weight-labels.js";
import { FLOOR, scalesFor } from "./world.js";

/**
 * @typedef {import("../draw/nodes.js").Child} Child
 * @typedef {import("./orbit.js").Orbit} Orbit
 */

/**
 * The features are marked along the floor's two nearest edges, and y on its leftmost corner.
 * @type {(axes: Landscape["axes"], orbit: Orbit, box: Box) => Child}
 */
export function axisLabels(axes, orbit, box) {
  const scales = scalesFor(axes);
  const eye = orbit.camera.position;
  const [nearX, nearZ] = [eye.x > 0.01 ? 1 : -1, eye.z >= 0 ? 1 : -1];
  const count = box.width < 420 ? 3 : 5;
  /** @type {(axis: "x" | "y" | "z", tick: number) => string} */
  const written = (axis, tick) => (axes[axis].format ?? significant)(tick);
  /** @type {(place: number[], words: string, classes: string) => Child} */
  const label = (place, words, classes) => {
    const [start, y] = orbit.project(place);
    // A long label grows away from the floor, and so keeps clear of the ticks.
    const outward = Math.max(-1, Math.min(1, (start - orbit.project([0, FLOOR, 0])[0]) / 30));
    const x = start + (classes === "title" ? outward * (textWidth(words) / 2 - 3) : 0);
    const margin = textWidth(words) / 2 + 6;
    const inside = Math.max(box.left + margin, Math.min(box.left + box.width - margin, x));
    return text(inside, y, words, `middle ${classes}`);
  };
  const out = box.height < 300 ? 1.17 : 1.11;
  const far = 1 + 2.3 * (out - 1);

  const [corner] = [-1, 1]
    .flatMap((x) => [-1, 1].map((z) => ({ x, z, left: orbit.project([x, FLOOR, z])[0] })))
    .sort((a, b) => a.left - b.left);
  /** @param {number} y */
  const onPost = (y) => orbit.project([corner.x, y, corner.z]);
  const [foot, tip] = [onPost(FLOOR), onPost(-FLOOR)];
  const tipLeft = Math.max(box.left + 6, tip[0] - textWidth(axes.y.label) / 2);
  return h("g", { "aria-hidden": "true" }, [
    (axes.x.ticks ?? scales.x.ticks(count)).map((t) =>
      label([scales.x(t), FLOOR, out * nearZ], written("x", t), "tick"),
    ),
    (axes.z.ticks ?? scales.z.ticks(count)).map((t) =>
      label([out * nearX, FLOOR, scales.z(t)], written("z", t), "tick"),
    ),
    label([0, FLOOR, far * nearZ], axes.x.label, "title"),
    label([far * nearX, FLOOR, 0], axes.z.label, "title"),
    !orbit.overhead && [
      segment(foot[0], foot[1], tip[0], tip[1], "axis"),
      scales.y
        .ticks(count)
        .filter((tick) => scales.y(tick) > FLOOR + 0.1)
        .map((tick) => {
          const [x, y] = onPost(scales.y(tick));
          return [segment(x - 3, y, x, y, "axis"), text(x - 6, y, written("y", tick), "tick end")];
        }),
      text(tipLeft, tip[1] - 13, axes.y.label, "title"),
    ],
  ]);
}

/** @type {(land: Landscape, orbit: Orbit) => Child} */
export function queryMarks({ axes, points, neighbors, query, queryStep, moveQuery }, orbit) {
  if (!query) return null;
  const { x, y, z } = scalesFor(axes);
  /** @param {number} height */
  const above = (height) => orbit.project([x(query.x), height, z(query.z)]);
  const [foot, prediction] = [above(FLOOR), above(y(query.prediction))];
  const truth = query.truth !== undefined && above(y(query.truth));
  /** @param {number} row */
  const place = (row) => orbit.project([x(points.x[row]), y(points.y[row]), z(points.z[row])]);
  /** @type {Gestures} */
  const gestures = {
    drag(left, top) {
      const [across, along] = orbit.onFloor(left, top);
      return moveQuery(x.invert(across), z.invert(along));
    },
    nudge: (right, up) => moveQuery(query.x + right * queryStep[0], query.z + up * queryStep[1]),
  };
  return [
    segment(foot[0], foot[1], prediction[0], prediction[1], "line estimate"),
    truth && !orbit.overhead && dot(truth[0], truth[1], 6, "truth ring strong"),
    !orbit.overhead && diamond(prediction[0], prediction[1], 8, "estimate"),
    h("g", {}, neighbors && weightLabels(neighbors, place, [prediction, foot, truth || foot])),
    handle(
      foot[0],
      foot[1],
      "Query. Arrow keys move it.",
      gestures,
      dot(foot[0], foot[1], 6.5, "query"),
    ),
  ];
}
