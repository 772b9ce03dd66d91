import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

const ROOT = resolve(import.meta.dirname, '../..');

/** The rules that the project's own configuration finds broken in one file. */
function brokenRules(file, code, ...flags) {
  const folder = scratch();
  for (const name of ['.oxlintrc.json', 'tsconfig.json']) copyFileSync(join(ROOT, name), join(folder, name));
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), code);
  const bin = join(ROOT, 'node_modules/.bin');
  const env = { PATH: `${bin}:${process.env.PATH}` };
  const { stdout } = spawnSync('oxlint', ['--format=json', ...flags, file], { cwd: folder, env, encoding: 'utf8' });
  return JSON.parse(stdout).diagnostics.map(({ code }) => /\((.*)\)/.exec(code)?.[1]);
}

function importing(targets) {
  return targets.map((target) => `import '${target}';\nawait import('${target}');\n`).join('');
}

const from = (prefix, ...folders) => folders.map((folder) => `${prefix}${folder}/a.ts`);
const UI = ['react', 'react/jsx-runtime', 'ink'];

test.each([
  ['cli.ts', [...UI, './test/a.ts'], from('./', 'hub', 'peer')],
  ['shared/a.ts', [...UI, ...from('../', 'audits', 'hub', 'peer', 'registry', 'test'), '../cli.ts'], ['./b.ts', 'zod']],
  ['shared/deep/a.ts', from('../../', 'hub', 'test'), ['../b.ts']],
  ['audits/a.ts', [...UI, ...from('../', 'hub', 'peer', 'registry', 'test')], from('../', 'shared')],
  ['registry/a.ts', [...UI, ...from('../', 'audits', 'hub', 'peer', 'test')], from('../', 'shared')],
  ['peer/a.ts', [...UI, ...from('../', 'audits', 'hub', 'registry', 'test')], from('../', 'shared')],
  ['hub/a.ts', [...UI, ...from('../', 'peer', 'test', 'scripts')], from('../', 'shared', 'audits', 'registry')],
  ['hub/inbox/a.ts', [...UI, ...from('../../', 'peer', 'test')], from('../', 'mesh')],
  [
    'hub/mesh/a.ts',
    [...UI, '../hub.ts', '../inbox/a.ts', ...from('../../', 'peer', 'test', 'hub/inbox')],
    ['./b.ts', ...from('../../', 'shared', 'shared/deep', 'audits', 'registry')],
  ],
  ['hub/dashboard/a.tsx', from('../../', 'peer', 'test'), [...UI, '../commands/a.ts']],
])('%s keeps to its boundary, in static and dynamic imports', (file, refused, allowed) => {
  const refusals = (targets) =>
    brokenRules(file, importing(targets)).filter((rule) => rule === 'no-restricted-imports');
  expect(refusals(refused)).toHaveLength(refused.length * 2);
  expect(refusals(allowed)).toEqual([]);
});

test.each([
  ['no-explicit-any', 'export let a: any;'],
  ['consistent-type-assertions', 'export const a = Math.random() as 1;'],
  ['no-non-null-assertion', 'export const a = [1][0]!;'],
  ['explicit-module-boundary-types', 'export function a() {}'],
  ['no-floating-promises', 'Promise.resolve();\nexport {};'],
])('source is held to %s', (rule, code) => {
  expect(brokenRules('hub/a.ts', code, '--type-aware')).toContain(rule);
});

test('a test must assert', () => {
  const testOf = (body) => `import { test } from 'vitest';\ntest('it', async () => { ${body}; });`;
  expect(brokenRules('test/a.test.ts', testOf('await deck.run()'))).toEqual(['expect-expect']);
  expect(brokenRules('test/a.test.ts', testOf('await deck.reaches()'))).toEqual([]);
  expect(brokenRules('test/a.test.ts', testOf('await hub.says()'))).toEqual([]);
});
