// The practice's editor. `npm run editor` bundles this into page/vendor/, so that a build needs only Rust.

import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { HighlightStyle, bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const LOOK = [
  EditorView.lineWrapping,
  lineNumbers(),
  bracketMatching(),
  EditorView.theme({
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
    '.cm-content': { caretColor: 'var(--ink)' },
    '.cm-gutters': { border: '0', background: 'var(--well)', color: 'var(--muted)' },
  }),
  syntaxHighlighting(HighlightStyle.define([
    { tag: tags.keyword, color: 'var(--accent)' },
    { tag: tags.literal, color: 'var(--good)' },
    { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  ])),
];

/** Edits several texts, one at a time. Each keeps its own history for undo. */
export class Editor {
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  #name = '';

  /**
   * @param {HTMLElement} host
   * @param {object} listeners
   * @param {(code: string) => void} listeners.onEdit
   * @param {() => void} listeners.onSubmit
   */
  constructor(host, { onEdit, onSubmit }) {
    const submit = () => {
      onSubmit();
      return true;
    };
    this.extensions = [
      keymap.of([{ key: 'Mod-Enter', run: submit }, { key: 'Ctrl-Enter', run: submit }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      history(),
      javascriptLanguage,
      indentOnInput(),
      EditorView.contentAttributes.of({ 'aria-label': 'Your code. Escape and then Tab leaves it', 'tabindex': '0' }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) onEdit(state.doc.toString());
      }),
      LOOK,
    ];
    // In a shadow root its styles need no inline sheet, which the page's security policy forbids.
    this.view = new EditorView({ parent: host.attachShadow({ mode: 'open' }) });
  }

  /**
   * Other code under the same name is a step that can be undone.
   * @param {string} name
   * @param {string} code
   */
  show(name, code) {
    const { view, extensions } = this;
    if (name !== this.#name) {
      this.#states.set(this.#name, view.state);
      this.#name = name;
      view.setState(this.#states.get(name) ?? EditorState.create({ doc: code, extensions }));
    }
    if (view.state.doc.toString() === code) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code }, annotations: [isolateHistory.of('full'), Transaction.remote.of(true)] });
  }

  close() {
    this.view.destroy();
  }
}
