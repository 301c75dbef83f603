/** The lab's cards: what each needs from Python, and what draws its parts and pictures. */

import { behind } from "./parts/behind.js";
import { columns } from "./parts/columns.js";
import { errorsCaption, methodNotes, methods, verdict } from "./parts/methods.js";
import { predictions, queries, save } from "./parts/predictions.js";
import { fitCaption, query, residualsCaption } from "./parts/query.js";
import { reading } from "./parts/reading.js";
import * as errors from "./pictures/errors.js";
import * as residuals from "./pictures/residuals.js";
import * as slices from "./pictures/slices.js";
import * as surface from "./pictures/surface.js";
import { hasSurface } from "./steps.js";

/**
 * @typedef {object} Card
 * @property {string[]} needs  The steps without whose results it can't be drawn.
 * @property {(lab: Lab) => string[]} shows  It is dimmed until these steps are fresh.
 * @property {Record<string, (lab: Lab) => import("../draw/nodes.js").Child>} parts
 * @property {(lab: Lab) => Record<string, LabView>} [pictures]
 */

/** @type {Card["shows"]} */
const lastStep = ({ work, problem }) => [
  work.queries ? (problem("queries") ? "queries" : "predict") : "point",
];

/** @type {Record<string, Card>} */
export const CARDS = {
  table: { needs: [], shows: () => [], parts: { columns, reading } },
  compare: {
    needs: ["compare"],
    shows: () => ["fit"],
    parts: { verdict, methods, "method-notes": methodNotes, "errors-caption": errorsCaption },
    pictures: () => ({ errors }),
  },
  look: {
    needs: ["fit", "point"],
    shows: () => ["point"],
    parts: { query, behind, "fit-caption": fitCaption, "residuals-caption": residualsCaption },
    pictures: ({ results }) => ({
      fit: hasSurface(results.choose.features) ? surface : slices,
      residuals,
    }),
  },
  predict: { needs: ["fit"], shows: () => ["fit"], parts: { queries, predictions } },
  save: { needs: ["fit"], shows: lastStep, parts: { save } },
};
