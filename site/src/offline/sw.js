/**
 * The service worker. It caches one whole build or none, and a newer one waits until the reader
 * reloads, so a page never gets files from two builds.
 */

import { addPlugins, precacheAndRoute } from "workbox-precaching";

/** The DOM's type library, which the rest of the site needs, doesn't know a service worker's scope. */
const scope = /** @type {any} */ (self);

addPlugins([
  {
    // Refusing a file fails the install. A deploy in the middle of it would otherwise slip in pages
    // of the next build, since pages, unlike scripts, keep their names.
    async cacheWillUpdate({ request, response }) {
      if (!response.ok) return null;
      const isPage = new URL(request.url).pathname.endsWith(".html");
      return !isPage || (await response.clone().text()).includes(OFFLINE.buildId) ? response : null;
    },
  },
]);

// A query string holds figures' values; the page is the same.
precacheAndRoute(OFFLINE.files, { ignoreURLParametersMatching: [/./] });

// Offline, no host is there to add the slash to an address such as "knn".
scope.addEventListener("fetch", (/** @type {any} */ event) => {
  const url = new URL(event.request.url);
  const page = `${url.origin}${url.pathname}/index.html`;
  if (OFFLINE.files.some((file) => scope.registration.scope + file.url === page)) {
    url.pathname += "/";
    event.respondWith(Response.redirect(url));
  }
});

scope.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(scope.clients.claim());
});

scope.addEventListener("message", (/** @type {MessageEvent} */ { data }) => {
  if (data === "take over") scope.skipWaiting();
});
