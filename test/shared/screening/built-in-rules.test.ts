import { describe, expect, test } from 'vitest';
import { HELD, PASSED } from './messages.ts';
import { rulesOf, screenFrom } from './screen-from.ts';

const screen = screenFrom();

describe.each(Object.entries(HELD))('%s', (rule, texts) => {
  test.each(texts)('holds %j', (text) => expect(rulesOf(screen, text)).toContain(rule));
});

test.each(PASSED)('passes %j', (text) => expect(screen(text)).toEqual([]));

test('each risk in a text is reported once, in order', () => {
  expect(rulesOf(screen, 'git push -f; sudo ls; sudo id; rm -r a')).toEqual([
    'git-destructive',
    'privilege',
    'delete-command',
  ]);
});
