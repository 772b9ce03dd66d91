import { GRAPHEMES } from '../rows.ts';

/** What is being typed. `cursor` indexes `text`, and is always between two graphemes. */
export interface Line {
  readonly text: string;
  readonly cursor: number;
}

type Motion = (line: Line) => number;
export type Edit = (line: Line) => Line;

export function lineOf(text: string): Line {
  return { text, cursor: text.length };
}

function graphemeStart(text: string, index: number): number {
  return GRAPHEMES.segment(text).containing(index)?.index ?? text.length;
}

function graphemeEnd(text: string, index: number): number {
  const found = GRAPHEMES.segment(text).containing(index);
  return found ? found.index + found.segment.length : text.length;
}

/** An edit can join the graphemes on either side of it, so the cursor moves on to the next boundary. */
function settled(text: string, cursor: number): Line {
  return { text, cursor: cursor > 0 ? graphemeEnd(text, cursor - 1) : 0 };
}

export function replace({ text }: Line, from: number, to: number, inserted: string): Line {
  return settled(text.slice(0, from) + inserted + text.slice(to), from + inserted.length);
}

export function insert(line: Line, inserted: string): Line {
  return replace(line, line.cursor, line.cursor, inserted);
}

const start: Motion = () => 0;
const end: Motion = ({ text }) => text.length;
const left: Motion = ({ text, cursor }) => (cursor > 0 ? graphemeStart(text, cursor - 1) : 0);
const right: Motion = ({ text, cursor }) => graphemeEnd(text, cursor);
const wordRight: Motion = ({ text, cursor }) => cursor + (/^\s*\S*/.exec(text.slice(cursor))?.[0].length ?? 0);
const wordLeft: Motion = ({ text, cursor }) => {
  let index = text.slice(0, cursor).trimEnd().length;
  while (index > 0 && /\S/.test(text.charAt(index - 1))) index--;
  return graphemeStart(text, index);
};

function move(motion: Motion): Edit {
  return (line) => settled(line.text, motion(line));
}

function erase(motion: Motion): Edit {
  return (line) => {
    const { cursor } = move(motion)(line);
    return replace(line, Math.min(cursor, line.cursor), Math.max(cursor, line.cursor), '');
  };
}

const KEYS: [names: string[], edit: Edit][] = [
  [['left', 'ctrl-b'], move(left)],
  [['right', 'ctrl-f'], move(right)],
  [['ctrl-left', 'alt-left', 'alt-b'], move(wordLeft)],
  [['ctrl-right', 'alt-right', 'alt-f'], move(wordRight)],
  [['home', 'ctrl-a'], move(start)],
  [['end', 'ctrl-e'], move(end)],
  [['backspace'], erase(left)],
  [['delete', 'ctrl-d'], erase(right)],
  [['ctrl-w', 'alt-backspace'], erase(wordLeft)],
  [['alt-d'], erase(wordRight)],
  [['ctrl-u'], erase(start)],
  [['ctrl-k'], erase(end)],
  [['alt-enter'], (line) => insert(line, '\n')],
];

/** By the name of the key. */
export const EDITS: ReadonlyMap<string, Edit> = new Map(
  KEYS.flatMap(([names, edit]) => names.map((name): [string, Edit] => [name, edit])),
);

/** The cursor in the row above (1) or below (-1), or undefined where the text has none. */
export function toOtherRow({ text, cursor }: Line, step: 1 | -1): Line | undefined {
  const startOf = (index: number): number => (index === 0 ? 0 : text.lastIndexOf('\n', index - 1) + 1);
  const endOf = (index: number): number => (text.includes('\n', index) ? text.indexOf('\n', index) : text.length);
  const inOther = step === 1 ? startOf(cursor) - 1 : endOf(cursor) + 1;
  if (inOther < 0 || inOther > text.length) return undefined;
  return settled(text, Math.min(startOf(inOther) + cursor - startOf(cursor), endOf(inOther)));
}
