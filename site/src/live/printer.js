/**
 * Passes on what Python prints, without letting an endless loop flood the page: the start of the
 * output at once, and after that only its newest end, a few times a second. A busy worker runs no
 * timers, so nothing in the start may wait for one.
 *
 * @typedef {{kind: "output" | "error", text: string}} Piece
 * @typedef {{piece: Piece} | {end: Piece[], omitted: number}} Printed  An `end` replaces the last.
 */

const START = { characters: 100_000, pieces: 2_000 };
const END_CHARACTERS = 5_000;
const END_EVERY_MS = 100;

export class Printer {
  #post;
  #room = { ...START };
  /** @type {Piece[]} */
  #end = [];
  #endLength = 0;
  #omitted = 0;
  #postedAt = 0;
  #timer = 0;

  /** @param {(printed: Printed) => void} post */
  constructor(post) {
    this.#post = post;
  }

  reset() {
    this.#room = { ...START };
    this.#end = [];
    this.#endLength = 0;
    this.#omitted = 0;
  }

  /**
   * A `write` handler for one of Pyodide's standard streams.
   * @param {Piece["kind"]} kind
   */
  writer(kind) {
    const decoder = new TextDecoder();
    return (/** @type {Uint8Array} */ bytes) => {
      this.#print(kind, decoder.decode(bytes, { stream: true }));
      return bytes.length;
    };
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#postedAt = performance.now();
    if (this.#end.length > 0) this.#post({ end: this.#end, omitted: this.#omitted });
  }

  /** @type {(kind: Piece["kind"], text: string) => void} */
  #print(kind, text) {
    const first = text.slice(0, this.#room.pieces > 0 ? this.#room.characters : 0);
    if (first) {
      this.#room.characters -= first.length;
      this.#room.pieces -= 1;
      this.#post({ piece: { kind, text: first } });
    }
    if (first.length === text.length) return;
    this.#keep(kind, text.slice(first.length));
    if (performance.now() - this.#postedAt > END_EVERY_MS) this.flush();
    else this.#timer ||= self.setTimeout(() => this.flush(), END_EVERY_MS);
  }

  /** @type {(kind: Piece["kind"], text: string) => void} */
  #keep(kind, text) {
    this.#end.push({ kind, text });
    this.#endLength += text.length;
    while (this.#endLength > END_CHARACTERS) {
      const [oldest] = this.#end;
      // Whole pieces go, since they are mostly whole lines; a lone long one loses its start.
      const cut = this.#end.length > 1 ? oldest.text.length : this.#endLength - END_CHARACTERS;
      if (this.#end.length > 1) this.#end.shift();
      else oldest.text = oldest.text.slice(cut);
      this.#endLength -= cut;
      this.#omitted += cut;
    }
  }
}
