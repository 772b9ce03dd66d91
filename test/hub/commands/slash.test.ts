import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSlashLine } from '../../../hub/commands/slash.ts';
import { Problem } from '../../../shared/problem.ts';

test.each([
  [`/delegate ann don't touch "main"  twice`, { alias: 'ann', task: `don't touch "main"  twice` }],
  ['/delegate ann "all in quotes"', { alias: 'ann', task: 'all in quotes' }],
  ['/delegate ann run apt upgrade --yes', { alias: 'ann', task: 'run apt upgrade --yes' }],
  ['/delegate ann --force is a flag of what?', { alias: 'ann', task: '--force is a flag of what?' }],
  ['/delegate --yes ann --timeout 5 go', { alias: 'ann', task: 'go', yes: true, timeout: '5' }],
  ['/broadcast --at-once=2 who?\nand why?', { question: 'who?\nand why?', atOnce: '2' }],
  ['／ｄｅｌｅｇａｔｅ　ann　こんにちは　世界', { alias: 'ann', task: 'こんにちは　世界' }],
  [`/add x --exec "tr a-z 'A-Z'" --role='a b'`, { alias: 'x', exec: "tr a-z 'A-Z'", role: 'a b' }],
])('%s', (line, input) => {
  expect(readSlashLine(line).input).toEqual(input);
});

test.each([
  ['/add x --exec "cat', 'quote is not closed'],
  ['/add x --exec', 'needs a value'],
  ['/add x --exec tr a b', 'one word too many'],
  ['/delegate ann --yes=no go', 'takes no value'],
])('%s is refused', (line, cause) => {
  expect(() => readSlashLine(line)).toThrow(cause);
});

test('free text arrives as typed', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (middle) => {
    const task = `a${middle}z`;
    expect(readSlashLine(`/delegate ann ${task}`).input).toEqual({ alias: 'ann', task });
  });
  fc.assert(property, { seed: 1 });
});

test('any line is either read or refused with a message for people', () => {
  const piece = fc.constantFrom(' ', '"', "'", '--', '-', 'exec', '--role', '=', 'x', '\n', '--yes');
  const property = fc.property(fc.constantFrom('add', 'delegate', 'up'), fc.array(piece), (name, pieces) => {
    let outcome;
    try {
      outcome = readSlashLine(`/${name} ${pieces.join('')}`).command.name;
    } catch (error) {
      outcome = error instanceof Problem ? name : error;
    }
    expect(outcome).toBe(name);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
