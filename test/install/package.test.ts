import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from './sandbox.ts';

test('the packed package works alone, with its notices and none of an earlier build', async () => {
  const box = new Sandbox();
  const { cwd } = box.deck;
  await box.succeeds(box.npm(['run', 'build']));
  writeFileSync(join(box.clone, 'dist/chunks/earlier.js'), '');
  await box.succeeds(box.npm(['pack', '--pack-destination', cwd]));
  rmSync(box.clone, { recursive: true });
  await box.succeeds(box.npm(['install', '--global', `./${readdirSync(cwd)[0]}`], { cwd }));

  expect(await box.delegateWith(join(box.prefix, 'bin/peerdeck'), 'packed')).toBe('PACKED');
  const installed = join(box.prefix, 'lib/node_modules/peerdeck');
  expect(readdirSync(installed)).not.toContain('node_modules');
  expect(readdirSync(join(installed, 'dist/chunks'))).not.toContain('earlier.js');
  expect(statSync(join(installed, `dist/vendor/seccomp/${process.arch}/apply-seccomp`)).mode & 0o100).toBe(0o100);
  const notices = readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['ws', 'zod', 'lowdb', '@anthropic-ai/sdk', '@anthropic-ai/sandbox-runtime']) {
    expect(notices).toMatch(new RegExp(`== ${name} .* ==[^=]*Copyright`));
  }
});

test('a global install from git works, and can be installed over', async () => {
  const box = new Sandbox();
  const install = () => box.npm(['install', '--global', `git+file://${box.clone}`], { cwd: box.deck.cwd });
  const bin = join(box.prefix, 'bin/peerdeck');
  await box.succeeds(install());
  await box.succeeds(box.start([bin, '--version']));
  await box.succeeds(install());
  rmSync(box.clone, { recursive: true });

  expect(await box.delegateWith(bin, 'global')).toBe('GLOBAL');
});

test('an install from git into a project works', async () => {
  const box = new Sandbox();
  const { cwd } = box.deck;
  box.deck.write('package.json', '{ "name": "project" }');
  await box.succeeds(box.npm(['install', `git+file://${box.clone}`], { cwd }));
  rmSync(box.clone, { recursive: true });

  expect(await box.delegateWith(join(cwd, 'node_modules/.bin/peerdeck'), 'local')).toBe('LOCAL');
});

test('the lockfile names no registry', () => {
  const { packages } = JSON.parse(readFileSync(new URL('../../package-lock.json', import.meta.url), 'utf8'));
  const pinned = Object.keys(packages).filter((path) => packages[path].resolved);
  expect(pinned, 'Run "npm install --omit-lockfile-registry-resolved".').toEqual([]);
});
