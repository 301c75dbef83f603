/** A button that submits no form. Handlers, styles and tests find it by its name. */

import { h } from "../draw/nodes.js";

/** @type {(name: string, label: import("../draw/nodes.js").Child, props?: object) => import("../draw/nodes.js").Node} */
export const button = (name, label, props) =>
  h("button", { type: "button", name, ...props }, label);
