/** Shapes that cross between Python, the build and the page. */

interface RuntimeFile {
  name: string;
  size: number;
}

/** Filled in by the build (build/runtime.js). */
declare const RUNTIME: {
  pyodide: string;
  lockInfo: import("pyodide").Lockfile["info"];
  files: Record<
    "interpreter" | "stdlib" | "numpy" | "lessons" | "library" | "extras" | "documented",
    RuntimeFile
  >;
};

/** Where live Python installs packages from, and what is there (build/packages.js). */
declare const PACKAGE_INDEX: { url: string; packages: import("pyodide").Lockfile["packages"] };

/** The first line of the built service worker (build/offline.js). */
declare const OFFLINE: { buildId: string; files: { url: string; revision: string | null }[] };

type Value = number | string | boolean;
type Values = Record<string, Value>;
/**
 * New values for some parameters, or nothing if a gesture changes only the view. An edit that builds
 * on earlier ones is a function of the newest values, which the picture may not show yet.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: handlers are often one call that returns nothing
type Change = Values | ((newest: Values) => Values) | void;
type Numbers = ArrayLike<number> & Iterable<number>;
type Columns = Record<string, ArrayLike<number | string | null>>;

/** py/neighborlab/figures/parameters.py */
interface Parameter {
  name: string;
  label: string;
  default: Value;
  control: "slider" | "seed" | "counter" | "select" | "checkbox" | "points";
  folded?: boolean;
  low?: number;
  high?: number | string;
  step?: number;
  cleared_by?: string[];
  only_for?: [choice: string, option: string] | null;
  options?: Record<string, string>;
}

/** py/neighborlab/figures/figure.py */
interface Readout {
  name: string;
  label: string;
  digits: number;
  role?: string | null;
}

interface Declaration {
  name: string;
  title: string;
  parameters: Parameter[];
  readouts: Readout[];
}

/** Shaped by each figure, and known only to its own Python module and view. */
// biome-ignore lint/suspicious/noExplicitAny: the shape is declared in Python
type PerFigure = any;

interface Frame {
  values: Record<string, PerFigure>;
  notes: string[];
  readouts: Record<string, number>;
  picture: Record<string, PerFigure>;
  description: string;
  table: Columns;
  sample: Columns;
  code: string;
}

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** What a view draws into. */
interface Canvas {
  width: number;
  height: number;
  /** The `hover` value of the mark under the pointer. */
  hover?: PerFigure;
  /** Present where the view asks for 3D and the browser can give it. */
  scene?: import("./scene/scene.js").Scene;
}

/** A module in src/views. */
interface View<Drawn = Frame> {
  draw(frame: Drawn, canvas: Canvas): import("./draw/nodes.js").Child;
  loadScene?(): Promise<typeof import("./scene/scene.js")>;
}

/** How a mark responds; given as its `on` property. What a handler returns is a change of values. */
interface Gestures {
  /** Called with the pointer's place in the drawing, from the press until the release. */
  drag?(x: number, y: number, movement: { dx: number; dy: number }): Change;
  /** A touch on this mark drags it and doesn't scroll the page. For small handles only. */
  grip?: boolean;
  /** On a mark that can also be dragged: a press and release without moving. */
  click?(x: number, y: number): Change;
  /** Arrow keys on the focused mark: right and up are positive, and Shift multiplies by five. */
  nudge?(right: number, up: number): Change;
  /** Other keys on the focused mark, by `KeyboardEvent.key`. */
  keys?: Record<string, () => Change>;
  /** Ctrl with the wheel, which is also how a trackpad reports a pinch. */
  zoom?(factor: number): void;
  hover?: unknown;
}

/** Points over a plane of two features, for the 3D scene and the view from above. */
interface Landscape {
  axes: Record<"x" | "y" | "z", import("./draw/plot.js").Axis>;
  points: Record<"x" | "y" | "z", Numbers>;
  /** `radius` is in units of x, for axes of the same scale. */
  neighbors?: { rows: Numbers; weights: Numbers; radius?: number };
  query?: { x: number; z: number; prediction: number; truth?: number };
  /** How far an arrow key moves the query along x and z. */
  queryStep: [number, number];
  moveQuery(x: number, z: number): Change;
  /** Heights on an even square grid from edge to edge: a row for each z. */
  fitted?: Numbers[] | null;
  actual?: Numbers[] | null;
}
