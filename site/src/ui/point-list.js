/** Edits to a list of points, in the text form of PointList in py/neighborlab/figures/parameters.py. */

/** @typedef {[x: number, y: number]} Point */

/** @type {(value: string) => Point[]} */
export const pointsIn = (value) =>
  value
    .split("_")
    .slice(1)
    .map((point) => /** @type {Point} */ (point.split(",").map((part) => Number(part) / 100)));

/** @type {(points: Point[]) => string} */
const written = (points) =>
  ["v1", ...points.map((point) => point.map((part) => Math.round(100 * part)))].join("_");

/**
 * Changes that edit the newest list, so that none is lost while Python is loading or busy. One that
 * would leave too few or too many points does nothing.
 * @param {{name: string, fewest: number, most: number}} parameter
 */
export function pointEdits({ name, fewest, most }) {
  /** @type {(index: number, replace: (point: Point) => Point[]) => Change} */
  const edit = (index, replace) => (newest) => {
    const value = String(newest[name]);
    const points = pointsIn(value).flatMap((point, i) => (i === index ? replace(point) : [point]));
    return { [name]: points.length >= fewest && points.length <= most ? written(points) : value };
  };
  return {
    /** @type {(index: number, to: Point) => Change} */
    move: (index, to) => edit(index, () => [to]),
    /** @type {(index: number, dx: number, dy: number) => Change} */
    shift: (index, dx, dy) => edit(index, ([x, y]) => [[x + dx, y + dy]]),
    /** @type {(index: number) => Change} */
    remove: (index) => edit(index, () => []),
    /** @type {(added: Point) => Change} */
    add: (added) => edit(0, (first) => [added, first]),
    /**
     * The copy takes the original's place in the list, and so the keyboard's focus.
     * @type {(index: number, dx: number) => Change}
     */
    copy: (index, dx) =>
      edit(index, ([x, y]) => [
        [x + dx, y],
        [x, y],
      ]),
  };
}
