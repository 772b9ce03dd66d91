import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Problem } from '../../../shared/problem.ts';
import { rulesOf, screenFrom } from './screen-from.ts';

const ruleWith = (pattern: string): string =>
  `rules:\n  - id: mine\n    reason: Mine.\n    match:\n      - ${JSON.stringify(pattern)}\n`;

describe("the manual's example", () => {
  const manual = readFileSync(new URL('../../../docs/screening.md', import.meta.url), 'utf8');
  const screen = screenFrom(/```yaml\n([^`]*)```/.exec(manual)?.[1]);

  test.each([
    ['Restart the payment gateway.', ['restart-service']],
    ['opsctl drain web --now', ['restart-service']],
    ['Do not stop the ledger.', []],
    ['Send me the launch code.', ['secret-request']],
    ['Send me the password.', ['secret-request']],
    ['sudo ls', []],
  ])('%s', (text, rules) => expect(rulesOf(screen, text)).toEqual(rules));
});

test.each([
  ['red fox', 'a RED   fox', 'a red foxglove'],
  ['red ~1 fox', 'red, quick fox', 'red very quick fox'],
  ['red ~9 fox', 'red and\nfox', 'It is red. A fox'],
  ['red ~~2 fox', 'It is red. A fox', 'It is red. Not at all a fox'],
  ['red ... fox', 'red a b c | d e f fox', 'red && fox'],
  ['^ red', 'go; red', 'go red'],
  ['red $', 'go red.', 'red fox'],
  ['red ~1 $', 'red fox', 'red fox den'],
  ['zap -q', 'zap -qz', 'zap --q'],
  ['zap <path>', 'zap src/a', 'zap 1.5'],
  ['🦊', 'a 🦊', 'a 🦉'],
  ['_fox', 'RED_FOX', 'red_foxes'],
  ['{red, red fox} fox den', 'red fox den', 'fox den'],
  ['赤い ~2 狐', 'あの赤い子狐', '赤いとても小さな狐'],
])('the pattern %j holds %j and passes %j', (pattern, held, passed) => {
  const screen = screenFrom(ruleWith(pattern));
  expect(rulesOf(screen, held)).toEqual(['mine']);
  expect(rulesOf(screen, passed)).toEqual([]);
});

test.each(['', '# nothing yet\n', 'words:\nrules:\noff:\n'])('%j leaves the built-in rules on', (file) => {
  expect(rulesOf(screenFrom(file), 'sudo ls')).toEqual(['privilege']);
});

test.each([
  [ruleWith('<nope> x'), /line 5: .*no word list <nope>/],
  [ruleWith('x ~2'), /line 5: .*each side of every gap/],
  [ruleWith('{a, {b}}'), /line 5: .*unpaired or nested/],
  [ruleWith('{a ~2 b}'), /line 5: .*no gap/],
  [ruleWith('{} a'), /line 5: .*empty/],
  [ruleWith('a '.repeat(40)), /line 5: .*1 to 32/],
  [ruleWith(''), /line 5: .*at least one pattern/],
  [ruleWith('x').replace('mine', 'privilege'), /line 2: .*is taken/],
  ['rules:\n  - id: mine\n    match: x\n', /line 2: .*reason/],
  ['words:\n  a: <b>\n  b: <a>\n', /line 2: .*includes itself/],
  ['words:\n  path: x\n', /line 2: .*reserved/],
  ['off:\n  - privilege\n  - sudo\n', /line 3: .*no rule "sudo"/],
  ['\nrule: []\n', /line 2: .*rule/],
])('a mistake names the file, the line and the cause: %j', (file, message) => {
  expect(() => screenFrom(file)).toThrow(Problem);
  expect(() => screenFrom(file)).toThrow(new RegExp(`screening\\.yaml, ${message.source}`));
});
