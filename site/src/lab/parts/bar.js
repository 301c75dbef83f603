/** The top of the lab: the open file, what Python is doing, and what went wrong. */

import { h } from "../../draw/nodes.js";
import { python } from "../../engine/client.js";
import { button } from "../../ui/button.js";
import { creditFor } from "../examples.js";
import { notice } from "../markup.js";

/** @typedef {(lab: import("../../elements/lab.js").default) => import("../../draw/nodes.js").Child} Part */

/** @type {Record<string, string>} */
const UNSAVED = {
  blocked: "This browser blocks storage, so a reload will lose your work. All else works.",
  full: "This browser’s storage is full, so a reload will lose your latest work. All else works.",
};

/** @type {Part} */
export const fileName = ({ workspace: { work, link } }) =>
  work && [h("strong", {}, work.table.name), h("small", {}, creditFor(link))];

/** @type {Part} */
export function status({ workspace, pipeline }) {
  if (!workspace.work || python.state === "failed") return null;
  // One button is both Cancel and Resume, so that it keeps the focus.
  if (pipeline.paused) return [h("span", {}, "Stopped"), null, button("resume", "Resume")];
  const loading = python.state === "loading" || python.loaded < 1;
  const job = loading ? { label: "Loading Python", progress: python.loaded } : pipeline.running;
  return (
    job && [
      h("span", {}, job.label),
      // Hidden from screen readers, which would read out every step inside a status region.
      h("progress", { value: job.progress, "aria-hidden": "true" }),
      button("cancel", "Cancel"),
    ]
  );
}

/** @type {Part} */
export function tools({ workspace, pipeline }) {
  const { work, previous, displaced, onTrial, inStore } = workspace;
  const unusable = onTrial && ["read", "choose"].some(pipeline.problem);
  const erase = "Erase your tables and choices from this browser";
  return [
    (!work || displaced || unusable) &&
      previous &&
      button("back", `Back to ${previous.work.table.name}`),
    work && button("close", "Open another"),
    (work || previous || inStore) &&
      button("forget", work ? "Forget" : "Forget saved work", { title: erase }),
  ];
}

/** @type {Part} */
export function alerts({ workspace: { work, refusal }, pipeline }) {
  const fault = ["compare", "point", "shape", "slices"].map(pipeline.problem).find(Boolean);
  return [
    python.state === "failed" &&
      notice(`${python.failure}${work ? " Your work is kept." : ""}`, button("resume", "Retry")),
    notice(refusal),
    notice(fault ?? ""),
  ];
}

/** @type {Part} */
export const unsaved = ({ workspace: { work, storage } }) => work && notice(UNSAVED[storage] ?? "");
