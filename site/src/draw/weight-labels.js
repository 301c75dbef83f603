/** Percentages beside a query's neighbors, in the 3D scene and in the view from above. */

import { percent } from "./format.js";
import { segment, text } from "./marks.js";

const MOST_LABELS = 8;

/** Offsets at which a label may stand from its point, nearest first. */
const LABEL_SPOTS = [21, 34, 48].flatMap((reach) =>
  [0, 6, 9, 11, 7, 1, 5, 10, 8, 2, 4, 3].map((step) => [
    reach * Math.cos((step * Math.PI) / 6),
    (reach - 6) * Math.sin((step * Math.PI) / 6),
  ]),
);

/**
 * The heaviest neighbors' weights, each in a clear spot near its point.
 * @param {NonNullable<Landscape["neighbors"]>} neighbors
 * @param {(row: number) => number[]} place
 * @param {number[][]} taken  Places that labels must keep clear of.
 */
export function weightLabels({ rows, weights }, place, taken) {
  const points = Array.from(rows, (row) => place(row)).slice(0, MOST_LABELS);
  const oneForAll = rows.length > MOST_LABELS && weights[0] === weights[rows.length - 1];
  const marks = [...taken, ...points];
  /** @type {number[][]} */
  const labels = [];
  /** @type {(others: number[][], spot: number[], width: number, height: number) => boolean} */
  const isClear = (others, [x, y], width, height) =>
    others.every(([a, b]) => Math.abs(a - x) >= width || Math.abs(b - y) >= height);
  return points.slice(0, oneForAll ? 1 : undefined).map(([x, y], i) => {
    const spot = LABEL_SPOTS.map(([dx, dy]) => [x + dx, y + dy]).find(
      (near) => isClear(marks, near, oneForAll ? 32 : 19, 13) && isClear(labels, near, 32, 14),
    );
    if (!spot) return null;
    labels.push(spot);
    return [
      Math.hypot(spot[0] - x, spot[1] - y) > 22 &&
        segment(x, y, x + 0.72 * (spot[0] - x), y + 0.72 * (spot[1] - y), "line neighbor hair"),
      text(
        spot[0],
        spot[1],
        percent(weights[i]) + (oneForAll ? " each" : ""),
        "middle halo name neighbor",
      ),
    ];
  });
}
