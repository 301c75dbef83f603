/** CodeMirror, set up for a few lines of Python. Tab is left alone, so it moves the focus on. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/**
 * @param {Element} parent
 * @param {{label: string, describedBy: string, onEdit: (code: string) => void, onRun: () => void}} options
 */
export function createEditor(parent, { label, describedBy, onEdit, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  const extensions = [
    keymap.of([
      { key: "Mod-Enter", run },
      { key: "Shift-Enter", run },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    history(),
    lineNumbers(),
    pythonLanguage,
    indentUnit.of("    "),
    indentOnInput(),
    syntaxHighlighting(classHighlighter),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-describedby": describedBy,
      tabindex: "0",
    }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onEdit(state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent, extensions });
  return {
    get code() {
      return view.state.doc.toString();
    },
    /** Showing other code is no edit, and Undo doesn't reach back past it. */
    set code(doc) {
      if (doc !== this.code) view.setState(EditorState.create({ doc, extensions }));
    },
  };
}
