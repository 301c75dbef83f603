/** A modal sheet, and text to copy. */

import { h, patch } from "../draw/nodes.js";

/** @typedef {import("../draw/nodes.js").Child} Child */

/** @type {(title: string, ...content: Child[]) => HTMLDialogElement} */
export function openDialog(title, ...content) {
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-label", title);
  const close = h("button", { type: "button", onclick: () => dialog.close() }, "Close");
  patch(dialog, [h("header", {}, h("h2", {}, title), close), content]);
  dialog.addEventListener("close", () => dialog.remove());
  (document.fullscreenElement ?? document.body).append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(label: string, text: string) => Child} */
export const selectableText = (label, text) =>
  h(
    "textarea",
    {
      readonly: true,
      rows: 4,
      "aria-label": label,
      onfocus: (/** @type {FocusEvent} */ { target }) =>
        /** @type {HTMLTextAreaElement} */ (target).select(),
    },
    text,
  );

/**
 * Copies, and says so on the button. Where a host page grants no clipboard, shows the text.
 * @type {(text: string, button: HTMLElement) => Promise<void>}
 */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    openDialog("Copy this", selectableText("Text to copy", text))
      .querySelector("textarea")
      ?.focus();
    return;
  }
  if (button.dataset.label) return;
  button.dataset.label = button.textContent ?? "";
  button.style.minWidth = `${button.getBoundingClientRect().width}px`;
  button.setAttribute("aria-live", "polite");
  button.textContent = "Copied";
  setTimeout(() => {
    button.removeAttribute("aria-live");
    button.textContent = button.dataset.label ?? "";
    delete button.dataset.label;
  }, 1500);
}
