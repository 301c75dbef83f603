/** Three.js objects that are made once and refilled for each frame, so GPU memory stays level. */

import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  Points,
  ShaderMaterial,
} from "three";

/** @typedef {import("three").Color} Color */

/**
 * Writes into an attribute, and replaces its buffer only to make it larger.
 * @type {(geometry: BufferGeometry, name: string, size: number, values: number[]) => void}
 */
function refill(geometry, name, size, values) {
  let attribute = /** @type {BufferAttribute | undefined} */ (geometry.getAttribute(name));
  if (!attribute || attribute.array.length < values.length) {
    geometry.dispose();
    attribute = new BufferAttribute(new Float32Array(2 * values.length), size);
    geometry.setAttribute(name, attribute);
  }
  attribute.set(values).needsUpdate = true;
  geometry.setDrawRange(0, values.length / size);
}

/** Sizes are in drawing units; this holds how many device pixels make one. */
export const pixelScale = { value: 1 };

/**
 * Round points of a given size on screen, shaded as balls or left flat.
 * @type {(color: Color, shading: number, opacity?: number) => {object: Points, set(places: number[][], sizes: number[]): void}}
 */
export function balls(color, shading, opacity = 1) {
  const material = new ShaderMaterial({
    uniforms: {
      color: { value: color },
      shading: { value: shading },
      opacity: { value: opacity },
      pixelScale,
    },
    transparent: true,
    vertexShader: `
      attribute float size;
      uniform float pixelScale;
      varying float pixels;
      void main() {
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        gl_PointSize = pixels = size * pixelScale * length(cameraPosition) / gl_Position.w;
      }`,
    fragmentShader: `
      uniform vec3 color;
      uniform float shading, opacity;
      varying float pixels;
      void main() {
        vec2 offset = 2.0 * gl_PointCoord - 1.0;
        float coverage = clamp((1.0 - length(offset)) * pixels / 2.0, 0.0, 1.0);
        if (coverage < 0.05) discard;
        float shade = 1.0 - shading * smoothstep(0.0, 1.5, distance(offset, vec2(-0.35)));
        gl_FragColor = vec4(color * shade, coverage * opacity);
        #include <colorspace_fragment>
      }`,
  });
  const object = new Points(new BufferGeometry(), material);
  return {
    object,
    set(places, sizes) {
      refill(object.geometry, "position", 3, places.flat());
      refill(object.geometry, "size", 1, sizes);
    },
  };
}

/**
 * Separate lines, each from a pair of places.
 * @param {import("three").LineBasicMaterial} material
 */
export function lines(material) {
  const object = new LineSegments(new BufferGeometry(), material);
  return {
    object,
    set: (/** @type {number[][]} */ ends) => refill(object.geometry, "position", 3, ends.flat()),
  };
}

/**
 * A see-through sheet over a grid of places. `shade` gives the brightness at a place of the grid.
 * @param {Color} color
 * @param {number} opacity
 * @param {(grid: number[][][], j: number, i: number) => number} [shade]
 */
export function sheet(color, opacity, shade = () => 1) {
  const material = new MeshBasicMaterial({
    color,
    opacity,
    transparent: true,
    vertexColors: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  const object = new Mesh(new BufferGeometry(), material);
  return {
    object,
    /** @param {number[][][]} grid */
    set(grid) {
      const shades = grid.map((row, j) => row.map((_, i) => shade(grid, j, i)));
      /** @type {number[][]} */
      const [places, colors] = [[], []];
      for (let j = 1; j < grid.length; j++) {
        for (let i = 1; i < grid[j].length; i++) {
          for (const [down, left] of TWO_TRIANGLES) {
            const [x, y, z] = grid[j - down][i - left];
            const brightness = shades[j - down][i - left];
            places.push(x, y, z);
            colors.push(brightness, brightness, brightness);
          }
        }
      }
      object.visible = places.length > 0;
      refill(object.geometry, "position", 3, places);
      refill(object.geometry, "color", 3, colors);
    },
  };
}

/** The corners that cover a cell of a grid, as steps back from its last corner. */
const TWO_TRIANGLES = [3, 2, 1, 2, 0, 1].map((corner) => [corner >> 1, corner & 1]);
