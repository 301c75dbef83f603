/** The page's one Python worker. client.js is the other end of these messages. */

import { connectJobs } from "./layers.js";
import { addExtras, startCore } from "./runtime.js";

/** @param {number} loading */
const reportLoading = (loading) => postMessage({ loading });

/** @param {unknown} error */
const reportDeath = (error) =>
  postMessage({ died: error instanceof Error ? error.message : String(error) });

const started = startCore(reportLoading).then((pyodide) => ({
  pyodide,
  jobs: connectJobs(pyodide),
}));
started.then(() => postMessage({ ready: true }), reportDeath);

/** @type {Promise<void> | undefined} */
let extras;

/** Lets waiting messages in, without the delay that timers add. */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** @param {import("./client.js").Message} message */
async function handle({ id, call }) {
  const { pyodide, jobs } = await started;
  if (call?.extras) extras ??= addExtras(pyodide, reportLoading);
  // Every message waits here, so a cancellation never overtakes its job.
  await extras;
  if (!call) return jobs.cancel(id);
  jobs.start(id, call.target, call.keywords, call.data);
  while (jobs.isRunning(id)) {
    const answer = jobs.advance(id);
    postMessage({ id, answer }, { transfer: [answer] });
    if (jobs.isRunning(id)) await nextTask();
  }
}

addEventListener("message", ({ data }) => handle(data).catch(reportDeath));

// No event tells a page that its worker was killed, but a lock that the worker held comes free.
navigator.locks
  ?.request(self.name, () => new Promise(() => postMessage({ locked: true })))
  .catch(() => {}); // A sandboxed frame has no locks; the client's patience covers it.
