/** The live panel's markup, as a function of its state. */

import { h } from "../draw/nodes.js";
import { button } from "../ui/button.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** The parts that stay. The panel fills them. */
export const skeleton = (/** @type {string} */ id) => [
  h("div", { class: "live-bar" }),
  h("div", { class: "live-code" }, [
    h("div", { class: "live-editor" }),
    h("p", { class: "live-hint", id: `${id}-hint` }),
  ]),
  h("div", { class: "live-result" }, [
    h("div", { class: "live-consent" }),
    h("pre", { class: "live-output", tabindex: 0, role: "group", "aria-label": "Output" }),
    h("p", { class: "live-status", role: "status" }),
  ]),
];

/** @type {(running: boolean, edits: import("./edits.js").Edits, canRestore: boolean) => Child} */
export function bar(running, { shown, numbers }, canRestore) {
  const options = [0, ...numbers].map((number) =>
    h("option", { value: number }, number ? `Your edit ${number}` : "Figure’s code"),
  );
  return [
    button("run", "Run", { class: "primary" }),
    // Not `disabled`, which would drop the keyboard's focus when a run ends.
    button("stop", "Stop", { "aria-disabled": String(!running) }),
    h(
      "span",
      { class: "live-versions", hidden: numbers.length === 0 && !canRestore },
      h("select", { name: "version", "aria-label": "Code shown" }, options),
      shown
        ? button("delete-edit", "Delete edit")
        : canRestore && button("restore-edit", "Undo delete"),
    ),
    button("close", "Close", { "aria-label": "Close Python" }),
  ];
}

/** @type {(edits: import("./edits.js").Edits) => Child} */
export function hint({ shown, saved }) {
  const keys = `${navigator.userAgent.includes("Mac") ? "Cmd" : "Ctrl"}+Enter runs.`;
  const warning = "Edits can’t be saved here: copy them before you leave.";
  return [
    !saved && h("strong", {}, `${warning} `),
    shown
      ? "Your edit doesn’t follow the figure."
      : "This code follows the figure until you edit it.",
    h("span", { class: "live-keys" }, ` ${keys}`),
  ];
}

/** @type {(request: import("./session.js").Request, id: string) => Child} */
export const consent = ({ packages, host }, id) =>
  h("div", { role: "group", "aria-labelledby": `${id}-question`, tabindex: -1 }, [
    h("p", { id: `${id}-question` }, [
      `Download ${new Intl.ListFormat("en").format(packages)} from `,
      h("strong", {}, host),
      "? That host will see your IP address and the packages’ names, but not your code or data. ",
      "A yes lasts until you leave this page.",
    ]),
    button("allow", "Download", { class: "primary" }),
    button("decline", "Don’t download"),
  ]);
