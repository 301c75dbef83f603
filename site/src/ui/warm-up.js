/** A figure's first picture comes from the build, so Python's caches are cold at the first move. */

import { python } from "../engine/client.js";

/**
 * Has Python compute the default frame, once the figure is in sight, and drops the result.
 * @param {Element} figure
 * @param {string} name
 * @param {AbortSignal} signal  Ends this when the figure asks for a frame of its own.
 */
export function warmUp(figure, name, signal) {
  let seen = false;
  const begin = () => {
    if (!seen || python.state !== "ready") return;
    stopWaiting();
    // A failure here will come again, and be shown, when the reader moves a control.
    python.call("figures:render", { name, request: {} }, { signal }).catch(() => {});
  };
  const observer = new IntersectionObserver((entries) => {
    seen ||= entries.some((entry) => entry.isIntersecting);
    begin();
  });
  const stopWaiting = () => {
    observer.disconnect();
    python.removeEventListener("change", begin);
  };
  observer.observe(figure);
  python.addEventListener("change", begin);
  signal.addEventListener("abort", stopWaiting);
}
