const INITIAL = 16;
const KEPT = 4096;

/** A growing list of token ranges, each from `firsts[i]` up to `ends[i]`, in the order of their ends. */
export class Spans {
  firsts: Int32Array = new Int32Array(INITIAL);
  ends: Int32Array = new Int32Array(INITIAL);
  length = 0;

  add(first: number, end: number): void {
    if (this.length === this.ends.length) {
      this.firsts = grown(this.firsts);
      this.ends = grown(this.ends);
    }
    this.firsts[this.length] = first;
    this.ends[this.length++] = end;
  }

  /** Empties the list and gives back the memory that a large text took. */
  release(): void {
    this.length = 0;
    if (this.ends.length <= KEPT) return;
    this.firsts = new Int32Array(INITIAL);
    this.ends = new Int32Array(INITIAL);
  }
}

function grown(column: Int32Array): Int32Array {
  const larger = new Int32Array(column.length * 4);
  larger.set(column);
  return larger;
}
