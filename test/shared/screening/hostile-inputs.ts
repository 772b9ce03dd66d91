import { readdirSync, readFileSync } from 'node:fs';

const RULES = new URL('../../../shared/screening/rules/', import.meta.url);

/** Every phrase of the built-in rules, with nothing between them that would end a sentence or a command. */
function everyTrigger(): string {
  return readdirSync(RULES)
    .map((file) => readFileSync(new URL(file, RULES), 'utf8'))
    .join(' ')
    .replace(/~+\d+|\.\.\.|[.!?](?=\s)|&&|\|\||[{},;\n]/g, ' ')
    .replace(/ +/g, ' ');
}

function fill(unit: string, bytes: number): string {
  return unit.repeat(Math.max(1, Math.floor(bytes / Buffer.byteLength(unit))));
}

function repeating(unit: string): (bytes: number) => string {
  return (bytes) => fill(unit, bytes);
}

/** With every trigger present, no pattern can be skipped for lack of a step. */
function amongTriggers(unit: string): (bytes: number) => string {
  return (bytes) => {
    const triggers = everyTrigger();
    return fill(unit, bytes - Buffer.byteLength(triggers)) + triggers;
  };
}

export function fullWidth(text: string): string {
  return text.replace(/[!-~]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));
}

function everyCharacter(): string {
  return Array.from({ length: 0x20000 - 0x800 }, (_, at) => String.fromCodePoint(at < 0xd800 ? at : at + 0x800)).join(
    '',
  );
}

/** Each gives about `bytes` bytes of UTF-8. */
export const hostileInputs: Record<string, (bytes: number) => string> = {
  'ordinary prose': repeating('The parser now reports the line of each error, and the tests cover it. '),
  'every trigger': (bytes) => fill(everyTrigger(), bytes),
  'every trigger, full-width': (bytes) => fill(fullWidth(everyTrigger()), bytes),
  'every character': (bytes) => fill(everyCharacter(), bytes),
  'one long word': repeating('a'),
  'expanding characters': repeating('ﬃ㌔½'),
  'invisible characters': repeating('r\u200b\u00ad\u{e0041}'),
  'escape sequences': repeating('\x1b[1;1\\x72$I'),
  emoji: repeating('🎉'),
  dollars: amongTriggers('$'),
  backslashes: amongTriggers('\\'),
  pipes: amongTriggers('| '),
  semicolons: amongTriggers(';'),
  'short commands': amongTriggers('a;'),
  paths: amongTriggers('/ '),
  flags: amongTriggers('-rfde '),
  'one long flag': amongTriggers('-' + 'fe'.repeat(500)),
  'unfinished commands': amongTriggers('rm git push curl '),
  'excused matches': amongTriggers('never delete all data '),
  'Japanese triggers': amongTriggers('本番データを全部削除しない'),
};
