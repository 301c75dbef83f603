/** Caches the whole site in the background, and offers a reload when a newer one is waiting. */

import { h, patch } from "../draw/nodes.js";
import { python } from "../engine/client.js";
import { pageLink, SITE_ROOT } from "../ui/links.js";

/** @param {boolean} hasFigures */
export async function cacheSiteWhenQuiet(hasFigures) {
  if (!hasFigures) {
    // A browser may never report an idle moment on a still page, and Safari has no such report.
    await new Promise((resolve) => {
      window.requestIdleCallback?.(resolve);
      setTimeout(resolve, 2000);
    });
  }
  // Waiting for Python's own downloads lets the cache take those files from the HTTP cache.
  while (python.state === "loading" || (hasFigures && python.state !== "ready")) {
    await new Promise((resolve) => python.addEventListener("change", resolve, { once: true }));
  }
  // Without HTTPS, in a sandbox or with storage blocked this fails, and the site works online only.
  await register().catch(() => {});
}

async function register() {
  const workers = navigator.serviceWorker;
  const install = () => workers.register(new URL("sw.js", SITE_ROOT));
  workers.ready.then(() => {
    const mark = document.querySelector(".offline-mark");
    if (mark) mark.textContent = "Ready for offline use";
  });

  // Another tab has switched to the new build, whose cache no longer holds this page's files.
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) offerReload(reload);
    controlled = true;
  });

  async function check() {
    // Registering again restarts an install that was interrupted, and picks up what it had cached.
    const registration = await install();
    const offerIfWaiting = () => {
      if (!registration.waiting || !registration.active) return;
      offerReload(() => {
        if (!registration.waiting) return reload();
        workers.addEventListener("controllerchange", reload);
        registration.waiting.postMessage("take over");
      });
    };
    registration.onupdatefound = () => {
      registration.installing?.addEventListener("statechange", offerIfWaiting);
    };
    registration.installing?.addEventListener("statechange", offerIfWaiting);
    offerIfWaiting();
    if (registration.active) await registration.update();
  }
  const checkQuietly = () => document.hidden || check().catch(() => {});
  addEventListener("online", checkQuietly);
  document.addEventListener("visibilitychange", checkQuietly);
  setInterval(checkQuietly, 30 * 60_000);
  await check();
}

function reload() {
  if (document.querySelector("nn-figure")) history.replaceState(history.state, "", pageLink());
  location.reload();
}

const offer = Object.assign(document.createElement("aside"), { className: "toast" });

/** @param {() => void} onclick */
function offerReload(onclick) {
  offer.setAttribute("aria-label", "Update");
  patch(offer, [
    h("span", { role: "alert" }, "A new version of Neighborlab is ready."),
    h("button", { type: "button", name: "reload", class: "primary", onclick }, "Reload"),
    h("button", { type: "button", onclick: () => offer.remove() }, "Later"),
  ]);
  document.body.append(offer);
}
