import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paint, quote, shellWord } from '../../shared/text.ts';

const nasty = fc.string({
  unit: fc.constantFrom('\u001b', '[', '2J', '\r', '\n', '\b', '\u009b', '\u202e', '\u2028', '\u0085', 'a', '語'),
});

test('painted text holds no control character but tab and newline', () => {
  const property = fc.property(nasty, (text) => {
    expect(paint([text, ['bad', text]], false)).not.toMatch(/[^\P{Cc}\t\n]|[\u202e\u2028]/u);
  });
  fc.assert(property, { seed: 1 });
});

test('every line of a quotation is behind the bar, wherever the marks fall', () => {
  const marks = fc.array(fc.record({ start: fc.nat(12), end: fc.nat(12) }).filter(({ start, end }) => start < end));
  const property = fc.property(nasty, marks, (text, ranges) => {
    const lines = paint(quote(text, ranges), false).split('\n').slice(0, -1);
    expect(lines.filter((line) => !line.startsWith('  │ '))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test('a shell reads a quoted word back unchanged', () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...`a '"$\`\\;*~#=\n語`) }), { seed: 1, numRuns: 200 });
  const printed = execFileSync('/bin/sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`], {
    encoding: 'utf8',
  });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});
