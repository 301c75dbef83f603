/** Pointer, touch and keyboard input for the marks of a drawing. See Gestures in types.d.ts. */

import { propsOf } from "../draw/nodes.js";

/** @type {Record<string, [right: number, up: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A press that strays less than this far is still a click. */
const CLICK_SLACK = 5;

/**
 * The gestures of the nearest mark under an event that has the given one.
 * @type {(event: Event, kind: keyof Gestures) => Gestures | undefined}
 */
const gesturesFor = (event, kind) =>
  event
    .composedPath()
    .map((target) => (target instanceof Element ? propsOf(target).on : undefined))
    .find((on) => on?.[kind] !== undefined);

/**
 * @param {SVGSVGElement} svg
 * @param {{change(changes: Change): void, hover(value: unknown): void}} report
 */
export function listenForGestures(svg, report) {
  /** @param {MouseEvent} event */
  const place = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());

  /** @type {{on: Gestures, from: DOMPoint, pointer: number, mayClick: boolean} | undefined} */
  let dragging;

  /** @param {PointerEvent} event */
  function drag(event) {
    if (event.pointerId !== dragging?.pointer) return;
    const { on, from } = dragging;
    const to = place(event);
    dragging.mayClick &&= Math.hypot(to.x - from.x, to.y - from.y) < CLICK_SLACK;
    if (dragging.mayClick) return;
    dragging.from = to;
    report.change(on.drag?.(to.x, to.y, { dx: to.x - from.x, dy: to.y - from.y }));
  }

  svg.addEventListener("pointerdown", (event) => {
    report.hover(gesturesFor(event, "hover")?.hover);
    const on = gesturesFor(event, "drag");
    if (!on || event.button !== 0) return;
    dragging = { on, from: place(event), pointer: event.pointerId, mayClick: Boolean(on.click) };
    svg.setPointerCapture(event.pointerId);
    // A finger may be starting a scroll, so it changes nothing until it moves sideways or lifts.
    if (!on.grip && event.pointerType !== "touch") drag(event);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!dragging) return report.hover(gesturesFor(event, "hover")?.hover);
    const { x, y } = place(event);
    const mayScroll = event.pointerType === "touch" && !dragging.on.grip;
    if (!mayScroll || Math.abs(x - dragging.from.x) > Math.abs(y - dragging.from.y)) drag(event);
  });
  svg.addEventListener("pointerup", (event) => {
    if (event.pointerType === "touch" && !dragging?.on.grip) drag(event);
    // The browser's own click goes to the drawing, which has captured the pointer.
    if (dragging?.mayClick && event.pointerId === dragging.pointer) {
      report.change(dragging.on.click?.(dragging.from.x, dragging.from.y));
    }
  });
  svg.addEventListener("lostpointercapture", (event) => {
    if (event.target === svg) dragging = undefined;
  });
  svg.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") report.hover(undefined);
  });
  svg.addEventListener("click", (event) => {
    const { x, y } = place(event);
    const on = gesturesFor(event, "click");
    if (on && !on.drag) report.change(on.click?.(x, y));
  });

  const active = { passive: false };
  svg.addEventListener(
    "touchstart",
    (event) => gesturesFor(event, "grip") && event.preventDefault(),
    active,
  );
  svg.addEventListener(
    "wheel",
    (event) => {
      const on = event.ctrlKey && gesturesFor(event, "zoom");
      if (!on) return;
      event.preventDefault();
      report.change(on.zoom?.(2 ** (-Math.max(-30, Math.min(30, event.deltaY)) / 150)));
    },
    active,
  );

  svg.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const nudge = arrow && gesturesFor(event, "nudge")?.nudge;
    const other = gesturesFor(event, "keys")?.keys?.[event.key];
    if (!nudge && !other) return;
    event.preventDefault();
    const size = event.shiftKey ? 5 : 1;
    report.change(nudge ? nudge(size * arrow[0], size * arrow[1]) : other?.());
  });
}
