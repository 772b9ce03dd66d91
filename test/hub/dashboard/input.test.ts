import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeyReader } from '../../../hub/dashboard/input/keys.ts';
import { EDITS, insert, lineOf } from '../../../hub/dashboard/input/line.ts';
import { Prompt } from '../../../hub/dashboard/input/prompt.ts';
import { commandLine } from '../../../hub/dashboard/panes/command-line.ts';
import { cellsOf, widthOf } from '../../../hub/dashboard/rows.ts';

const SEEDED = { seed: 7, numRuns: 150 };
const WHOLE = ['a', ' ', '\n', '\t', '語', '　', 'か\u3099', '👨‍👩‍👧', '🇯🇵', '𠮷'];
const textOf = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((all) => all.join(''));
const anyText = textOf([...WHOLE, '\u3099', '\u200d', '🇯', '\x1b']);
const typing = anyText.map((text) => (line) => insert(line, text));
const anyLine = fc
  .array(fc.oneof(fc.constantFrom(...EDITS.values()), typing), { maxLength: 20 })
  .map((edits) => edits.reduce((line, edit) => edit(line), lineOf('')));
const press = (line, ...names) => names.reduce((edited, name) => EDITS.get(name)(edited), line);

test('the cursor is always between graphemes', () => {
  const property = fc.property(anyLine, ({ text, cursor }) => {
    const starts = Array.from(new Intl.Segmenter().segment(text), ({ index }) => index);
    expect([...starts, text.length]).toContain(cursor);
  });
  fc.assert(property, SEEDED);
});

test('Backspace takes back exactly one typed grapheme', () => {
  const property = fc.property(textOf(WHOLE), fc.constantFrom(...WHOLE), fc.nat(20), (text, typed, back) => {
    const line = press(lineOf(text), ...Array(back).fill('left'));
    expect(press(insert(line, typed), 'backspace')).toEqual(line);
  });
  fc.assert(property, SEEDED);
});

test('the drawn line fits its place, with the cursor inside it', () => {
  const property = fc.property(anyLine, (line) => {
    const { rows, cursor } = commandLine(line, { width: 40, height: 3 });
    expect(rows.length).toBeLessThanOrEqual(3);
    expect(Math.max(...rows.map((row) => widthOf(cellsOf(row))))).toBeLessThanOrEqual(40);
    expect(cursor.x).toBeLessThan(widthOf(cellsOf(rows[cursor.y])));
  });
  fc.assert(property, SEEDED);
});

test.each([
  [['ctrl-w'], 'one two '],
  [['alt-b', 'alt-b', 'ctrl-k'], 'one '],
  [['home', 'alt-f', 'ctrl-u'], ' two three'],
  [['ctrl-a', 'delete', 'alt-d'], ' two three'],
])('%j leaves %j', (names, text) => {
  expect(press(lineOf('one two three'), ...names).text).toBe(text);
});

test('keys are the same wherever the input is cut', () => {
  const input = 'a\x1b[1;5D\x1bOA\x7f\x1b[200~x\r\n\x1b[Ay\x1b[201~\x1bb\x1b[6~\r';
  for (let cut = 0; cut <= input.length; cut++) {
    const reader = new KeyReader();
    const keys = [...reader.read(input.slice(0, cut)), ...reader.read(input.slice(cut))];
    expect(keys.map((key) => key.name ?? `"${key.text}"`).join(' ')).toBe(
      '"a" ctrl-left up backspace "x\n\x1b[Ay" alt-b page-down enter',
    );
  }
});

test('Ctrl-C gets out of a paste that never ends', () => {
  const reader = new KeyReader();
  expect(reader.read('\x1b[200~cut off\r')).toEqual([]);
  expect(reader.read('\x03')).toEqual([{ name: 'ctrl-c' }]);
});

test('the history keeps the unsent draft', () => {
  const prompt = new Prompt();
  prompt.edit(() => lineOf('/sent'));
  prompt.clear();
  prompt.edit(() => lineOf('/draft'));
  const seen = [1, 1, -1, -1].map((step) => {
    prompt.recall(step);
    return prompt.line.text;
  });
  expect(seen).toEqual(['/sent', '/sent', '/draft', '/draft']);
});
