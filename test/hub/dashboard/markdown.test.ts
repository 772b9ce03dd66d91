import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markdownRows, outputRows } from '../../../hub/dashboard/markdown/markdown.ts';
import { cellsOf, plain, widthOf } from '../../../hub/dashboard/rows.ts';

const shown = (text, width = 60) => markdownRows(text, width).map((row) => plain(row).slice(4).trimEnd());
const inStyle = (rows, style) => rows.flat().flatMap((span) => (span[0] === style ? span[1] : []));

test('emphasis, code and links are styled, in Japanese too', () => {
  const text = 'これは**「重要」**と**「別」**です *soft* `a*b` [docs](https://example.com "title")';
  const rows = markdownRows(text, 120);
  expect(shown(text, 120)).toEqual(['これは「重要」と「別」です soft a*b docs (https://example.com "title")']);
  expect(['bold', 'italic', 'code'].map((style) => inStyle(rows, style))).toEqual([
    ['「重要」', '「別」'],
    ['soft'],
    ['a*b'],
  ]);
});

test('what only looks like Markdown, and what Markdown would hide, stays as written', () => {
  const lines = ['a.ts:3:  a_b*c + d*e', '# comment', '    *p = *q;', '__init__.py src/*.ts lib/*.js', '<!-- psst -->'];
  lines.push('[key]: https://example.com', '<b hidden>x</b> &amp; \\d\\.', '![alt](pic.png)');
  expect(shown(lines.join('\n'))).toEqual(lines);
});

test('lists and quotations hang, and tables line up or become lists', () => {
  expect(shown('- one two three four five\n> one two three four five', 24)).toEqual([
    '• one two three',
    '  four five',
    '▎ one two three',
    '▎ four five',
  ]);
  const table = '| File | Lines |\n|---|--:|\n| 設定ファイルの名前 | 7 |';
  expect(shown(table)).toEqual(['File                Lines', `${'─'.repeat(18)}  ─────`, '設定ファイルの名前      7']);
  expect(shown('| File | Why |\n|-|-|\n| a.ts | far too long to fit |', 28)).toEqual([
    '• File: a.ts',
    '  Why: far too long to',
    '  fit',
  ]);
});

test('a diff is styled, fenced or raw, and ends with its hunk', () => {
  const diff = '--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n same\n-old *a*\n+new\n';
  for (const rows of [markdownRows(`${diff}- item`, 60), outputRows(`${diff}- item`, 60)])
    expect([inStyle(rows, 'bad'), inStyle(rows, 'good')]).toEqual([['-old *a*'], ['+new']]);
  expect(inStyle(markdownRows('```diff\n-old\n+new', 60), 'good')).toEqual(['+new']);
});

test('every row fits, is behind the bar and has no control in it, and no word is lost', () => {
  const marks = [
    '\n',
    '\n\n',
    ' ',
    '\t',
    '*',
    '**',
    '_',
    '`',
    '```',
    '# ',
    '- ',
    '> ',
    '|',
    '\n|-|-|\n',
    '[',
    '](',
    ')',
  ];
  marks.push(']: ', '![', '<!--', '-->', '<a ', '>', '\\', '"', '\x1b[2J', '\r', '語語', '「', '\n@@ -1 +1 @@\n');
  const pieces = fc.array(fc.oneof(fc.constantFrom(...marks), fc.constant(null)), { size: 'medium' });
  const property = fc.property(pieces, fc.integer({ min: 20, max: 90 }), (parts, width) => {
    const text = parts.map((part, index) => part ?? `w${index}z`).join('');
    const rows = markdownRows(text, width);
    for (const row of rows) {
      expect(plain(row)).toMatch(/^ {2}│ \P{Cc}*$/u);
      expect(widthOf(cellsOf(row))).toBeLessThanOrEqual(width);
    }
    const letters = rows.map(plain).join('').replace(/\W/g, '');
    for (const word of text.match(/w\d+z/g) ?? []) expect(letters).toContain(word);
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});

test('deep nesting and long runs of marks are shown, whatever their size', () => {
  for (const unit of ['> ', '- ', '*a ', '[', '[a](', '`', '<a ', '|-\n'])
    for (const length of [1900, 70_000]) expect(shown(`${unit.repeat(length / unit.length)}\nend`).at(-1)).toBe('end');
});
