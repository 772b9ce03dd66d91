import picomatch from 'picomatch';
import type { ParsedScript, Word, WordPart } from 'unbash';
import { escapeGlob } from '../path-glob.ts';
import { entriesOf, from, LONGEST_PATH, statOf } from '../paths.ts';
import type { Place } from '../tool-call.ts';

/** A word as the program receives it. */
export interface Arg {
  text: string;
  /** When false, `text` is a guess: enough to deny on, never to allow on. */
  known: boolean;
  downloaded?: boolean;
  /** Quoted, so it stays one word whatever its text is. */
  single?: boolean;
  /** The glob that it came from. */
  glob?: string;
}

export interface Surroundings {
  place: Place;
  folder: string;
  variables: Map<string, string[]>;
  /** What is left of the call's allowance of folder entries and expanded words. */
  budget: { left: number };
}

/** Stands for text that only running the command would give. */
export const UNKNOWN = '\uFFFC';
const MOST_VARIANTS = 64;

interface Piece {
  text: string;
  pattern: string;
  known: boolean;
}

const literal = (text: string, known = true): Piece => ({ text, pattern: escapeGlob(text), known });
const unknown = (): Piece[] => [literal(UNKNOWN, false)];

export function expandWord(word: Word, around: Surroundings): Arg[] {
  const tilde = word.text.startsWith('~');
  return (word.parts ? combine(word.parts, around) : [literal(word.value)]).flatMap((piece) => {
    const whole = tilde || (word.text.startsWith('{') && piece.text.startsWith('~')) ? withHome(piece, around) : piece;
    return whole.pattern === escapeGlob(whole.text) ? [whole] : expandGlob(whole, around);
  });
}

function withHome(piece: Piece, around: Surroundings): Piece {
  const [prefix = '~'] = piece.text.split('/', 1);
  const isOwn = prefix === '~' || around.place.userHome.endsWith(`/${prefix.slice(1)}`);
  const [home] = isOwn ? variable('HOME', around) : [];
  if (!home) return { ...piece, known: false };
  return append(home, { ...piece, text: piece.text.slice(prefix.length), pattern: piece.pattern.slice(prefix.length) });
}

function append(a: Piece, b: Piece): Piece {
  return { text: a.text + b.text, pattern: a.pattern + b.pattern, known: a.known && b.known };
}

function combine(parts: readonly WordPart[], around: Surroundings): Piece[] {
  let pieces = [literal('')];
  for (const part of parts) {
    const endings = alternatives(part, around);
    if (pieces.length * endings.length > MOST_VARIANTS) return unknown();
    pieces = pieces.flatMap((piece) => endings.map((ending) => append(piece, ending)));
  }
  return pieces;
}

function alternatives(part: WordPart, around: Surroundings): Piece[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [literal(part.value)];
    case 'DoubleQuoted':
    case 'LocaleString':
      return combine(part.parts, around);
    case 'Glob':
    case 'ExtendedGlob':
      // picomatch and the shell agree on the plain forms only.
      return [
        { text: part.text, pattern: part.text.replace(/^\[!/, '[^'), known: /^([*?]|\[[\w.-]+\])$/.test(part.text) },
      ];
    case 'BraceExpansion': {
      const inner = part.text.slice(1, -1);
      const known = /^[\w./,-]*$/.test(inner) && inner.includes(',');
      return inner.split(',').map((choice) => literal(choice.replace(/["'\\]/g, ''), known));
    }
    case 'SimpleExpansion':
      return variable(part.text.slice(1), around);
    case 'ParameterExpansion':
      if (part.prefix || part.index || (part.operation && !/^:?[-?=]$/.test(part.operation.operator))) return unknown();
      return variable(part.parameter, around).map((piece) => ({ ...piece, known: piece.known && !part.operation }));
    case 'CommandExpansion':
      return quotedHereDoc(part.script) ?? unknown();
    default:
      return unknown();
  }
}

function variable(name: string, { place, folder, variables, budget }: Surroundings): Piece[] {
  const assigned = variables.get(name);
  if (assigned) {
    budget.left -= assigned.length;
    const guesses = budget.left < 0 ? [] : assigned.filter(({ length }) => length <= LONGEST_PATH);
    return guesses.length > 0 ? guesses.map((text) => literal(text, false)) : unknown();
  }
  const value = new Map(Object.entries({ HOME: place.userHome, PEERDECK_HOME: place.peerdeckHome, PWD: folder })).get(
    name,
  );
  return value === undefined ? unknown() : [literal(value, !/[\s*?[]/.test(value))];
}

/** `$(cat <<'EOF' ...)` is how agents write a commit message. */
function quotedHereDoc(script: ParsedScript | undefined): Piece[] | undefined {
  const command = script?.commands.length === 1 ? script.commands[0]?.command : undefined;
  if (command?.type !== 'Command' || command.name?.text !== 'cat' || command.suffix.length !== 1) return undefined;
  const [input] = command.suffix;
  if (input?.type !== 'HereDoc' || !input.delimiter?.quoted) return undefined;
  return [literal(input.body.text.trimEnd(), false)];
}

function expandGlob({ text, pattern, known }: Piece, { folder, budget }: Surroundings): Arg[] {
  // Many wildcards in one name make the match backtrack.
  const steps = pattern.split('/');
  if (pattern.length > LONGEST_PATH || steps.some((step) => step.split(/[*(]/).length > 5)) {
    return [{ text, known: false }];
  }
  let found = [''];
  for (const [depth, step] of steps.entries()) {
    const slash = depth < steps.length - 1 ? '/' : '';
    const plain = step.replace(/\\(.)/gs, '$1');
    const isMatch = escapeGlob(plain) === step ? undefined : picomatch(step, { nonegate: true });
    found = found.flatMap((start) => {
      if (--budget.left < 0) return [];
      if (!isMatch) return [start + plain + slash];
      const names = entriesOf(from(folder, start)).map(({ name }) => name);
      budget.left -= names.length;
      // Older shells let `.*` match `..`.
      if (step.startsWith('.') && slash) names.push('..');
      return names
        .filter((name) => (name === '..' ? /^\.[*?[]/.test(step) : isMatch(name)))
        .map((name) => start + name + slash);
    });
  }
  const existing = found.filter((path) => statOf(from(folder, path)));
  // The file that `.env*` is after may be made by an earlier part of the command.
  const texts = existing.length > 0 ? existing : [text.replace(/(?<=[^/])\*$/, '')];
  return texts.map((path) => ({ text: path, known: known && budget.left >= 0, glob: text }));
}
