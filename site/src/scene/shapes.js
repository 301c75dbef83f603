/** Three.js objects that are made once and refilled for each frame, so GPU memory stays level. */

import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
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
 * A see-through sheet over a grid of places, shaded facet by facet.
 * @type {(color: Color, opacity: number) => {object: Mesh, set(grid: number[][][]): void}}
 */
export function sheet(color, opacity) {
  const material = new MeshLambertMaterial({
    color,
    opacity,
    transparent: true,
    depthWrite: false,
    flatShading: true,
    side: DoubleSide,
    forceSinglePass: true,
  });
  const object = new Mesh(new BufferGeometry(), material);
  return {
    object,
    set(grid) {
      /** @type {number[]} */
      const corners = [];
      for (let j = 1; j < grid.length; j++) {
        for (let i = 1; i < grid[j].length; i++) {
          const [a, b, c, d] = [grid[j - 1][i - 1], grid[j - 1][i], grid[j][i - 1], grid[j][i]];
          corners.push(...a, ...b, ...c, ...b, ...d, ...c);
        }
      }
      object.visible = corners.length > 0;
      refill(object.geometry, "position", 3, corners);
    },
  };
}
