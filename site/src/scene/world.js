/** The Three.js objects of a landscape. */

import { scaleLinear } from "d3-scale";
import { Color, LineBasicMaterial, Scene } from "three";
import { HALF_HEIGHT } from "./orbit.js";
import { balls, lines, sheet } from "./shapes.js";

export const FLOOR = -HALF_HEIGHT;

/**
 * From data to the box. z runs away from the camera, so that from above it points up.
 * @param {Landscape["axes"]} axes
 */
export const scalesFor = (axes) => ({
  x: scaleLinear(axes.x.domain, [-1, 1]),
  y: scaleLinear(axes.y.domain, [FLOOR, HALF_HEIGHT]),
  z: scaleLinear(axes.z.domain, [1, -1]),
});

/** @param {number[]} place */
const below = ([x, , z]) => [x, FLOOR, z];

/** @param {(role: string) => string} cssColor */
export function createWorld(cssColor) {
  const color = (/** @type {string} */ role) => new Color(cssColor(role));
  /** @type {(role: string, opacity: number) => ReturnType<typeof lines>} */
  const stroke = (role, opacity) =>
    lines(
      new LineBasicMaterial({ color: color(role), opacity, transparent: true, depthWrite: false }),
    );

  // Drawn in this order.
  const parts = {
    floor: stroke("muted", 0.28),
    shadows: balls(color("data"), 0, 0.4),
    disc: sheet(color("neighbor"), 0.2),
    rim: stroke("neighbor", 0.9),
    spokes: stroke("neighbor", 0.75),
    neighborShadows: balls(color("neighbor"), 0),
    points: balls(color("data"), 0.65),
    actual: stroke("truth", 0.8),
    fitted: sheet(color("estimate"), 0.68, relief),
    fittedMesh: stroke("estimate", 0.35),
    neighbors: balls(color("neighbor"), 0.5),
  };
  const scene = new Scene();
  scene.background = color("panel");
  // The truth is bright where it passes in front of the fit, and shows dimly through it elsewhere.
  parts.actual.object.material.depthWrite = true;
  for (const [order, { object }] of Object.values(parts).entries()) {
    scene.add(Object.assign(object, { renderOrder: order, frustumCulled: false }));
  }

  /** @param {Landscape} land */
  function update({ axes, points, neighbors, query, fitted, actual }) {
    const { x, y, z } = scalesFor(axes);
    const places = Array.from(points.x, (_, i) => [x(points.x[i]), y(points.y[i]), z(points.z[i])]);
    const rows = Array.from(neighbors?.rows ?? []);
    const isNeighbor = new Set(rows);
    const others = places.filter((_, row) => !isNeighbor.has(row));
    const chosen = rows.map((row) => places[row]);
    const size = places.length > 600 ? 4.5 : 7;

    parts.points.set(others, Array(others.length).fill(size));
    parts.shadows.set(others.map(below), Array(others.length).fill(0.5 * size));
    // Beyond the plain size, a neighbor's area grows with its weight.
    const sizes = Array.from(neighbors?.weights ?? [], (w) =>
      Math.sqrt(size ** 2 + 500 * Math.abs(w)),
    );
    parts.neighbors.set(chosen, sizes);
    parts.neighborShadows.set(chosen.map(below), Array(chosen.length).fill(0.7 * size));

    const foot = query && [x(query.x), FLOOR, z(query.z)];
    parts.spokes.set(
      foot ? chosen.flatMap((place) => [foot, below(place), below(place), place]) : [],
    );
    parts.spokes.object.material.opacity = Math.min(0.75, 0.12 + 6 / (chosen.length + 1));
    const rim = foot && neighbors?.radius ? circleOnFloor(foot, x(neighbors.radius) - x(0)) : [];
    parts.rim.set(pairs(rim));
    parts.disc.set(foot ? [rim.map(() => foot), rim] : []);

    parts.floor.set([
      ...[-1, 1, ...x.ticks(6).map(x)].flatMap((at) => [
        [at, FLOOR, -1],
        [at, FLOOR, 1],
      ]),
      ...[-1, 1, ...z.ticks(6).map(z)].flatMap((at) => [
        [-1, FLOOR, at],
        [1, FLOOR, at],
      ]),
    ]);

    /** @param {Landscape["fitted"]} heights */
    const grid = (heights) =>
      (heights ?? []).map((row, j) =>
        Array.from(row, (height, i) => [
          (2 * i) / (row.length - 1) - 1,
          y(height),
          1 - (2 * j) / (row.length - 1),
        ]),
      );
    const fit = grid(fitted);
    parts.fitted.set(fit);
    parts.fittedMesh.set(actual ? [] : threads(fit).flatMap(pairs));
    // Points taken two at a time make every other segment: a dashed line.
    parts.actual.set(
      threads(grid(actual)).flatMap((thread) => thread.slice(0, thread.length & ~1)),
    );
  }

  return { scene, update };
}

/**
 * Lighter where a surface is high, and where it faces the left.
 * @type {(grid: number[][][], j: number, i: number) => number}
 */
function relief(grid, j, i) {
  const row = grid[j];
  const [before, after] = [row[i - 1] ?? row[i], row[i + 1] ?? row[i]];
  const slope = (after[1] - before[1]) / (after[0] - before[0]);
  return Math.exp(1.1 * Math.tanh(3 * row[i][1]) + 0.3 * Math.tanh(slope) - 0.6);
}

/** The ends of the segments that join each place to the next. */
const pairs = (/** @type {number[][]} */ path) => path.slice(1).flatMap((end, i) => [path[i], end]);

/** Every third row and column of a grid. */
const threads = (/** @type {number[][][]} */ grid) =>
  grid.flatMap((row, j) => (j % 3 ? [] : [row, grid.map((other) => other[j])]));

/** Kept within the floor's edges. */
const circleOnFloor = (/** @type {number[]} */ [x, , z], /** @type {number} */ radius) =>
  Array.from({ length: 181 }, (_, i) => {
    const [dx, dz] = [Math.cos((i * Math.PI) / 90), Math.sin((i * Math.PI) / 90)];
    const toEdge = (/** @type {number} */ from, /** @type {number} */ step) =>
      (1 - Math.sign(step) * from) / Math.abs(step);
    const reach = Math.min(radius, toEdge(x, dx), toEdge(z, dz));
    return [x + reach * dx, FLOOR, z + reach * dz];
  });
