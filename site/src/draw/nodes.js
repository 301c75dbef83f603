/**
 * Markup as plain values. The build writes it out as text and the page patches it into the DOM, so
 * one function draws a control or a chart in both places. Strings always stay text.
 *
 * @typedef {{on?: Gestures, [name: string]: any}} Props
 * @typedef {{tag: string, props: Props, children: (Node | string)[], raw?: string}} Node
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 * @typedef {Array<Child>} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const VOID_TAGS = new Set(["meta", "link", "img", "input", "br"]);

/** @type {(child: Child, into?: (Node | string)[]) => (Node | string)[]} */
function flatten(child, into = []) {
  if (Array.isArray(child)) for (const item of child) flatten(item, into);
  // An absent child keeps its place, so that its siblings keep their elements.
  else if (child === false || child === null || child === undefined) into.push("");
  else into.push(typeof child === "object" ? child : String(child));
  return into;
}

/**
 * A property is an attribute, except those that start with "on": `on` holds a mark's Gestures, and
 * `onclick` and the like are listeners.
 * @type {(tag: string, props?: Props, ...children: Child[]) => Node}
 */
export const h = (tag, props = {}, ...children) => ({ tag, props, children: flatten(children) });

/** Markup that the build itself made. Only `toMarkup` takes it. */
export const markup = (/** @type {string} */ raw) => ({ ...h(""), raw });

/** Data for a script to read from the page. */
export const json = (/** @type {unknown} */ value) =>
  h(
    "script",
    { type: "application/json" },
    markup(JSON.stringify(value).replaceAll("<", "\\u003c")),
  );

/** @type {(value: unknown) => string | null} */
function attributeText(value) {
  if (value === false || value === null || value === undefined) return null;
  if (typeof value === "number") return String(Math.round(value * 1e4) / 1e4);
  return value === true ? "" : String(value);
}

/** @param {string} text */
const escapeText = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** @type {(child: Child) => string} */
export const toMarkup = (child) =>
  flatten(child)
    .map((node) => {
      if (typeof node === "string") return escapeText(node);
      if (node.raw !== undefined) return node.raw;
      const attributes = Object.entries(node.props).map(([name, value]) => {
        const text = name.startsWith("on") ? null : attributeText(value);
        return text === null ? "" : ` ${name}="${escapeText(text)}"`;
      });
      const open = `<${node.tag}${attributes.join("")}>`;
      return VOID_TAGS.has(node.tag) ? open : `${open}${toMarkup(node.children)}</${node.tag}>`;
    })
    .join("");

/** @type {WeakMap<Element, Props>} */
const drawnProps = new WeakMap();

/** The properties that an element was last drawn with. */
export const propsOf = (/** @type {Element} */ element) => drawnProps.get(element) ?? {};

/**
 * Makes an element's children match, reusing by position those that are there.
 * @param {Element} parent
 * @param {Child} content
 */
export function patch(parent, content) {
  let existing = parent.firstChild;
  for (const node of flatten(content)) {
    const next = existing?.nextSibling ?? null;
    const updated = update(existing, node, parent);
    if (!existing) parent.append(updated);
    else if (updated !== existing) existing.replaceWith(updated);
    existing = next;
  }
  while (existing) {
    const surplus = existing;
    existing = existing.nextSibling;
    surplus.remove();
  }
}

/** @type {(existing: ChildNode | null, node: Node | string, parent: Element) => ChildNode} */
function update(existing, node, parent) {
  if (typeof node === "string") {
    if (!(existing instanceof Text)) return new Text(node);
    if (existing.data !== node) existing.data = node;
    return existing;
  }
  const element =
    existing instanceof Element && existing.localName === node.tag
      ? existing
      : document.createElementNS(node.tag === "svg" ? SVG : parent.namespaceURI, node.tag);
  const before = propsOf(element);
  for (const name in { ...before, ...node.props }) {
    const value = node.props[name];
    if (value === before[name] || name === "on") continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value || null });
    else {
      const text = attributeText(value);
      if (text === null) element.removeAttribute(name);
      else element.setAttribute(name, text);
    }
  }
  drawnProps.set(element, node.props);
  patch(element, node.children);
  return element;
}
