/** What a token looks like, whatever it spells. Rules name these as `<flag>`, `<path>` and `<hidden>`. */
export const SHAPE = { flag: 1, path: 2, hidden: 3 } as const;

/** Words, flags and punctuation marks, as columns: a large text would otherwise make a million objects. */
export class Tokens {
  readonly hashes: Int32Array;
  readonly shapes: Uint8Array;
  /** Where each token starts and ends in the folded text. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** How many words come before each token. It has one more entry, for the end of the text. */
  readonly wordsBefore: Int32Array;
  /** The first token of the sentence, and of the command, that each token is in. */
  readonly sentences: Int32Array;
  readonly commands: Int32Array;
  /** Where the command that starts at each token ends. */
  private readonly commandEnds: Int32Array;
  length = 0;
  private words = 0;
  private sentence = 0;
  private command = 0;

  constructor(capacity: number) {
    this.hashes = new Int32Array(capacity);
    this.shapes = new Uint8Array(capacity);
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.wordsBefore = new Int32Array(capacity + 1);
    this.sentences = new Int32Array(capacity);
    this.commands = new Int32Array(capacity);
    this.commandEnds = new Int32Array(capacity);
  }

  clear(): void {
    this.length = this.words = this.sentence = this.command = 0;
  }

  add(hash: number, start: number, end: number, words: number, shape: number): void {
    const index = this.length++;
    this.hashes[index] = hash;
    this.shapes[index] = shape;
    this.starts[index] = start;
    this.ends[index] = end;
    this.sentences[index] = this.sentence;
    this.commands[index] = this.command;
    this.commandEnds[this.command] = index + 1;
    this.words += words;
    this.wordsBefore[index + 1] = this.words;
  }

  endCommand(): void {
    this.command = this.length;
  }

  endSentence(): void {
    this.sentence = this.command = this.length;
  }

  get commandIsEmpty(): boolean {
    return this.command === this.length;
  }

  wordsBetween(from: number, to: number): number {
    return (this.wordsBefore[to] ?? 0) - (this.wordsBefore[from] ?? 0);
  }

  opensCommand(index: number): boolean {
    return this.wordsBetween(this.commands[index] ?? 0, index) === 0;
  }

  /** Whether the command that the token is in ends within that many more words. */
  closesWithin(index: number, words: number): boolean {
    const command = this.commands[index] ?? 0;
    return this.wordsBetween(index + 1, this.commandEnds[command] ?? 0) <= words;
  }
}
