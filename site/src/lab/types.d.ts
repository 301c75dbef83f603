/** The lab's state. Results are shaped by py/neighborlab/browser/lab. */

/** A file as the user gave it, with the options of `read_table` that they chose. */
interface Source {
  id: string;
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  options: Record<string, string | number>;
}

/** All that the user has given and chosen. Null leaves a choice to the lab. */
interface Work {
  table: Source;
  target: string | null;
  features: string[] | null;
  standardize: boolean;
  method: string | null;
  /** k, s or [s1, s2]. */
  value: number | number[] | null;
  /** A feature's name, with its text as typed or its number as dragged. */
  query: [string, string | number][];
  /** The number of the held-out row that is being explained, in place of the query. */
  row: number | null;
  /** Which group of features has its slices on show. */
  page: number;
  queries: Source | null;
}

interface Feature {
  name: string;
  kind: "number" | "date" | "text";
  levels: string[];
  low: number;
  high: number;
}

/** Each step's result, by the step's name. */
type Results = Record<string, PerFigure>;

/** What a part of the page or a picture is drawn from. */
interface Lab {
  work: Work;
  results: Results;
  /** Why a step has no result, or "". */
  problem(step: string): string;
  isFresh(step: string): boolean;
  change(changes: Partial<Work>): void;
}

/** A table to show: headings and rows, since a user's column names can't be trusted as keys. */
interface Listing {
  headings: string[];
  rows: import("../draw/nodes.js").Child[][];
}

/** A module in lab/pictures. */
interface LabView extends View<Lab> {
  describe(lab: Lab): string;
  tabulate(lab: Lab): Listing;
}
