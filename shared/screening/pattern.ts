import { LONGEST_PHRASE, type Phrase, PhraseIndex, type Term } from './phrase-index.ts';
import { Spans } from './spans.ts';
import { SHAPE } from './tokens.ts';

/** A gap is one of these, or the most words that may come before a step. */
export const GAP = { none: -1, restOfCommand: -2 } as const;

export interface Step {
  term: Term;
  gap: number;
  crossesSentences: boolean;
}

export interface Pattern {
  first: Term;
  rest: Step[];
  opensCommand: boolean;
  /** The most words that may follow in the same command, if the pattern ends in `$`. */
  closesWithin: number | undefined;
  usesNegation: boolean;
}

/** A mistake in a rule file. Whoever catches it knows the file and the line. */
export class PatternError extends Error {}

const SET_OR_GAP = /(\{[^{}]*\}|<[a-z][a-z0-9-]*>|(?<!\S)(?:~~?\d+|\.\.\.)(?!\S))/;
const REFERENCE = /^<([a-z][a-z0-9-]*)>$/;

/** Turns the text of patterns into steps, and gathers their phrases in one index. */
export class PatternCompiler {
  readonly index = new PhraseIndex();
  private readonly terms = new Map<string, Term>();
  private readonly lists = new Map<string, Phrase[]>();
  private readonly expanding = new Set<string>();

  constructor(private readonly words: ReadonlyMap<string, string>) {
    for (const [name, shape] of Object.entries(SHAPE)) this.lists.set(name, [this.index.shape(shape)]);
  }

  compile(source: string): Pattern {
    const opensCommand = source.startsWith('^ ');
    const closesCommand = source.endsWith(' $');
    const steps: Step[] = [];
    let gap: number = GAP.none;
    let crossesSentences = false;
    for (const piece of source.slice(opensCommand ? 2 : 0, closesCommand ? -2 : undefined).split(SET_OR_GAP)) {
      const part = piece.trim();
      if (part === '') continue;
      if (part === '...' || /^~~?\d+$/.test(part)) {
        if (steps.length === 0 || gap !== GAP.none) throw misplacedGap(source);
        gap = part === '...' ? GAP.restOfCommand : Number(part.replaceAll('~', ''));
        crossesSentences = part.startsWith('~~');
      } else {
        steps.push({ term: this.term(part), gap, crossesSentences });
        gap = GAP.none;
        crossesSentences = false;
      }
    }
    const [first, ...rest] = steps;
    if (first === undefined || (gap !== GAP.none && !(closesCommand && gap >= 0))) throw misplacedGap(source);
    const closesWithin = closesCommand ? Math.max(gap, 0) : undefined;
    return { first: first.term, rest, opensCommand, closesWithin, usesNegation: source.includes('<negation>') };
  }

  list(name: string): Phrase[] {
    const known = this.lists.get(name);
    if (known) return known;
    const source = this.words.get(name);
    if (source === undefined) throw new PatternError(`there is no word list <${name}>. Define it under "words".`);
    if (this.expanding.has(name)) throw new PatternError(`the word list <${name}> includes itself.`);
    this.expanding.add(name);
    const phrases = this.choices(source);
    this.lists.set(name, phrases);
    return phrases;
  }

  private term(part: string): Term {
    const known = this.terms.get(part);
    if (known) return known;
    const term = new Spans();
    const isSet = part.startsWith('{') && part.endsWith('}');
    for (const phrase of isSet ? this.choices(part.slice(1, -1)) : this.choice(part)) {
      if (phrase.terms.at(-1) !== term) phrase.terms.push(term);
    }
    this.terms.set(part, term);
    return term;
  }

  private choices(source: string): Phrase[] {
    const phrases: Phrase[] = [];
    for (const piece of source.split(/[,\n]/)) {
      const choice = piece.trim();
      if (choice !== '') for (const phrase of this.choice(choice)) phrases.push(phrase);
    }
    if (phrases.length === 0) throw new PatternError('a set of phrases is empty.');
    return phrases.length > 1 ? [...new Set(phrases)] : phrases;
  }

  private choice(source: string): Phrase[] {
    const name = REFERENCE.exec(source)?.[1];
    if (name !== undefined) return this.list(name);
    if (/[{}]/.test(source)) throw new PatternError(`the braces in "${source}" are unpaired or nested.`);
    if (SET_OR_GAP.test(source)) throw new PatternError(`"${source}" must be one phrase or one <list>, with no gap.`);
    const phrase = this.index.add(source);
    if (phrase) return [phrase];
    throw new PatternError(`"${source}" must have 1 to ${LONGEST_PHRASE} words, marks or Japanese characters.`);
  }
}

function misplacedGap(source: string): PatternError {
  return new PatternError(`"${source}" needs a phrase on each side of every gap.`);
}
