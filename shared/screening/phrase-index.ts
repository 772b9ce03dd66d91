import { read } from './reading.ts';
import type { Spans } from './spans.ts';
import { SHAPE, type Tokens } from './tokens.ts';

/** Bounds the work done at each token of a text. */
export const LONGEST_PHRASE = 32;

/** One step of a pattern: a set of phrases. While a text is screened, it lists where they occur. */
export type Term = Spans;

/** A node of the tree of phrases, which is spelled backwards so that hits come out in the order of their ends. */
export interface Phrase {
  readonly terms: Term[];
  readonly parent: Phrase | undefined;
  readonly hash: number;
  readonly key: number;
  readonly sameBucket: Phrase | undefined;
  continues: boolean;
}

const BUCKET_BITS = 14;

/** Finds every phrase of every rule in one pass over the tokens. */
export class PhraseIndex {
  private readonly root = newPhrase(undefined, 0, undefined);
  private readonly buckets = Array<Phrase | undefined>(1 << BUCKET_BITS).fill(undefined);
  private readonly shapes = Array.from({ length: SHAPE.hidden + 1 }, () => newPhrase(undefined, 0, undefined));

  shape(shape: number): Phrase {
    return this.shapes[shape] ?? this.root;
  }

  /** Gives undefined for a phrase with no token, or with more than `LONGEST_PHRASE`. */
  add(text: string): Phrase | undefined {
    // A word goes first because a dash that opens a line is read as a bullet, not as a flag.
    const { tokens } = read(`x ${text}`);
    if (tokens.length < 2 || tokens.length > LONGEST_PHRASE + 1) return undefined;
    let phrase = this.root;
    for (let index = tokens.length - 1; index > 0; index--) {
      const hash = tokens.hashes[index] ?? 0;
      phrase.continues = true;
      phrase = this.child(phrase, hash) ?? this.addChild(phrase, hash);
    }
    return phrase;
  }

  /** Fills in each term's hits, and gives the terms that have any. The caller releases them. */
  find(tokens: Tokens): Term[] {
    const { hashes, shapes, sentences } = tokens;
    const found: Term[] = [];
    for (let last = 0; last < tokens.length; last++) {
      const shape = shapes[last] ?? 0;
      if (shape !== 0) record(this.shape(shape), last, last + 1, found);
      const sentence = sentences[last] ?? 0;
      let phrase = this.root;
      for (let first = last; first >= sentence && phrase.continues; first--) {
        const longer = this.child(phrase, hashes[first] ?? 0);
        if (longer === undefined) break;
        record(longer, first, last + 1, found);
        phrase = longer;
      }
    }
    return found;
  }

  private child(parent: Phrase, hash: number): Phrase | undefined {
    let phrase = this.buckets[keyOf(parent, hash)];
    while (phrase !== undefined && (phrase.hash !== hash || phrase.parent !== parent)) phrase = phrase.sameBucket;
    return phrase;
  }

  private addChild(parent: Phrase, hash: number): Phrase {
    const key = keyOf(parent, hash);
    const phrase = newPhrase(parent, hash, this.buckets[key]);
    this.buckets[key] = phrase;
    return phrase;
  }
}

function record({ terms }: Phrase, first: number, end: number, found: Term[]): void {
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index];
    if (term === undefined) continue;
    if (term.length === 0) found.push(term);
    term.add(first, end);
  }
}

function newPhrase(parent: Phrase | undefined, hash: number, sameBucket: Phrase | undefined): Phrase {
  return { terms: [], parent, hash, key: parent ? keyOf(parent, hash) : 0, sameBucket, continues: false };
}

function keyOf(parent: Phrase, hash: number): number {
  return Math.imul(hash ^ (parent.key << 17), 0x9e3779b1) >>> (32 - BUCKET_BITS);
}
