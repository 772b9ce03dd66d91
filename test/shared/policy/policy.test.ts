import { join } from 'node:path';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { deniedReadGlobs } from '../../../shared/policy/policy.ts';
import { workplace } from './workplace.ts';

const rule = (verdict: string, match: string, more = '') =>
  `rules:\n  - id: mine\n    verdict: ${verdict}\n    reason: Because.\n    match: ${match}\n${more}`;

test.each([
  ['Read', 'src/credentials.ts', 'inside-folder'],
  ['Read', 'src/credentials', 'inside-folder'],
  ['Read', '.env.local.example', 'inside-folder'],
  ['Edit', 'new/deep/a.ts', 'inside-folder'],
  ['Edit', '.env.staging', 'env-file'],
  ['Read', 'a\nb/.ENV', 'env-file'],
  ['Read', 'innocent', 'env-file'],
  ['Read', 'missing/../innocent', 'env-file'],
  ['Edit', 'dangling', 'ssh-key'],
  ['Read', 'away/../.peerdeck/operator.token', 'peerdeck-home'],
  ['Edit', '$PEERDECK_HOME/policy.yaml', 'peerdeck-home'],
  ['Edit', '~', 'delete-root'],
  ['Edit', '.git', 'runs-later'],
  ['Edit', '.claude/settings.json', 'agent-settings'],
  ['Read', '../app-two/a', 'outside-folder'],
  ['Read', 'a\0', 'unparsed'],
] as const)('%s %j: %s', (tool, path, expected) => {
  expect(workplace().judge({ tool, path }).rule).toBe(expected);
});

test('patterns name a folder, but never the whole home', () => {
  const { judge, place } = workplace();
  expect(judge({ tool: 'Edit', path: 'away/a.txt' }).patterns).toEqual([`Edit(${place.userHome}/other/**)`]);
  expect(judge({ tool: 'Edit', path: '~/a.txt' }).patterns).toEqual([`Edit(${place.userHome}/a.txt)`]);
  expect(judge({ tool: 'Edit', path: '.mcp.json' }).patterns).toEqual([`Edit(${place.cwd}/.mcp.json)`]);
  expect(judge({ tool: 'Edit', path: '~/**' }).patterns).toEqual([]);
  expect(judge({ tool: 'Fetch', url: 'https://a.test@B.test./x' }).patterns).toEqual(['Fetch(b.test)']);
  expect(judge({ tool: 'Fetch', url: 'nonsense' }).rule).toBe('unparsed');
  expect(judge({ tool: 'Other', name: 'mcp__db__query', input: '' }).patterns).toEqual(['Other(mcp__db__query)']);
});

test.each(['app', '.peerdeck/work/a', '.peerdeck'])('the globs deny what the policy denies, working in %s', (cwd) => {
  const { policy, place: usual, file } = workplace();
  const place = { ...usual, cwd: join(usual.userHome, cwd) };
  const isDenied = picomatch(deniedReadGlobs(file, place), { dot: true, nocase: true });
  const denied = ['app/.env.test', 'app/config/credentials.json', '.ssh/a', '.peerdeck/operator.token'];
  if (cwd !== '.peerdeck/work/a') denied.push('.peerdeck/work/a/notes.md');
  for (const name of [...denied, 'app/.env.example', 'app/src/credentials.ts', '.peerdeck/work/a/notes.md']) {
    const path = join(place.userHome, name);
    expect.soft(isDenied(path), name).toBe(denied.includes(name));
    expect.soft(policy({ tool: 'Read', path }, place).verdict === 'deny', name).toBe(denied.includes(name));
  }
});

test.each([
  [rule('allow', 'Bash(npm test *)'), 'npm test', 'allow'],
  [rule('allow', 'Bash(npm test *)'), 'npm test && npm publish', 'ask'],
  [rule('allow', 'Bash(npm test *)'), 'A=b npm test', 'ask'],
  [rule('allow', 'Bash(npm test *)'), './npm test', 'ask'],
  [rule('allow', 'Bash(git status *)'), 'git -c a=b status', 'ask'],
  [rule('allow', 'Bash(cat *)'), 'cat .env', 'deny'],
  [rule('deny', 'Bash(git push *)'), 'sudo /usr/bin/git -C . push', 'deny'],
  [rule('deny', 'Bash(timeout *)'), 'timeout 5 ls', 'deny'],
  [rule('deny', 'Read(src/**)', '    unless: Read(*.md)'), 'cat src/a.ts', 'deny'],
  [rule('deny', 'Read(src/**)', '    unless: Read(*.md)'), 'cat src/a.md', 'allow'],
  [rule('deny', 'Read(./build)'), 'cat build/a.js', 'deny'],
  [rule('allow', 'Read(~/other/**)'), 'cat away/a.txt', 'allow'],
  [rule('allow', 'Read(**/*.txt)'), 'cat away/a.txt', 'ask'],
  ['off: [env-file]', 'cat .env', 'allow'],
  ['off: [force-push]', 'git push -f', 'ask'],
])('with %j, %s: %s', (text, command, verdict) => {
  expect(workplace(text).bash(command).verdict).toBe(verdict);
});

test.each([
  [rule('deny', 'Write(a)'), /policy.yaml, line 5: .*must be one of/],
  [rule('deny', 'bash(rm *)'), /line 5: .*must be one of/],
  [rule('deny', 'Bash(a | b)'), /line 5: .*part by part/],
  [rule('deny', 'Read(../a)'), /line 5: .*never match/],
  [rule('deny', 'Read(a), Read(b)'), /line 5: /],
  [rule('deny', 'Fetch(https://a.test)'), /line 5: .*host alone/],
  [rule('deny', 'Read(a)', '    unless: Bash(a)'), /line 6: .*excepts nothing/],
  [rule('block', 'Read(a)'), /line 3: /],
  [rule('deny', 'Read(a)').replace('mine', 'default'), /line 2: .*taken/],
  ['off:\n  - envfile', /line 2: .*not a built-in rule/],
])('%j is refused', (text, message) => {
  expect(() => workplace(text)).toThrow(message);
});
