/** The lab's work, and the calls to Python that follow from it. */

/** How many slices are on show at once. */
export const SLICES = 6;

/** The choices that lose their meaning when the columns change. */
export const REFIT = { value: null, row: null, page: 0 };

/** @type {(table: Source) => Work} */
export const newWork = (table) => ({
  table,
  target: null,
  features: null,
  standardize: true,
  method: null,
  query: [],
  queries: null,
  ...REFIT,
});

/** @param {Feature[]} features */
export const hasSurface = (features) =>
  features.length === 2 && features.every(({ kind, low, high }) => kind !== "text" && low < high);

/** @type {(features: Feature[], page: number) => number[]} */
export function slicedFeatures(features, page) {
  const first = page * SLICES < features.length ? page * SLICES : 0;
  return [...features.keys()].slice(first, first + SLICES);
}

/** @type {(name: string, file: Source | null) => import("./pipeline.js").Call | null} */
const reading = (name, file) => file && { name, file, keywords: { options: file.options } };

/** @type {Record<string, import("./pipeline.js").Step>} */
export const STEPS = {
  read: {
    label: "Reading the table",
    needs: [],
    call: ({ table }) => reading("read", table),
    resets: true,
  },
  choose: {
    label: "Preparing the columns",
    needs: ["read"],
    call: ({ target, features, standardize }) => ({
      name: "choose",
      keywords: { target, features, standardize },
    }),
    resets: true,
  },
  compare: { label: "Tuning and comparing", needs: ["choose"], call: () => ({ name: "compare" }) },
  fit: {
    label: "Fitting",
    needs: ["compare"],
    call: ({ method, value }) => ({ name: "fit", keywords: { method, value } }),
  },
  point: {
    label: "Predicting",
    needs: ["fit"],
    call: ({ query, row }) => ({ name: "point", keywords: { query, row } }),
  },
  /** A curve or a surface, which stays as it is while the query moves. */
  shape: {
    label: "Drawing the fit",
    needs: ["fit"],
    call(_, { choose: { features } }) {
      if (hasSurface(features)) return { name: "surface" };
      if (features.length > 1) return null;
      return { name: "slices", keywords: { features: [0], through: null } };
    },
  },
  slices: {
    label: "Drawing the fit",
    needs: ["point"],
    call({ page }, { choose: { features }, point }) {
      if (features.length === 1 || hasSurface(features)) return null;
      const keywords = { features: slicedFeatures(features, page), through: [...point.values] };
      return { name: "slices", keywords };
    },
  },
  queries: {
    label: "Reading the rows to predict",
    needs: ["choose"],
    call: ({ queries }) => reading("read_queries", queries),
    resets: true,
  },
  predict: { label: "Predicting", needs: ["queries", "fit"], call: () => ({ name: "predict" }) },
};
