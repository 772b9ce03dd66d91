import { appendFileSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INSTALL, Sandbox } from './sandbox.ts';

function peerdeck(box, ...args) {
  return box.succeeds(box.start(['node', join(box.clone, 'dist/cli.js'), ...args]));
}

test('npm start, with no key, serves the starter team until it is told to stop', async () => {
  const box = new Sandbox();
  const team = box.npm(['start'], { env: { NODE_ENV: 'production' } });
  await expect.poll(() => team.stderr, INSTALL).toContain('Added a starter team');

  expect(await peerdeck(box, 'delegate', 'files', 'sublicense')).toContain('LICENSE');
  expect((await team.kill('SIGTERM')).code).toBe(0);
  expect(box.deck.events('hub.stopped')).toHaveLength(1);
});

test('npm run hub and npm run peer, started at once, share one install and one build', async () => {
  const box = new Sandbox();
  const hub = box.npm(['run', '--silent', 'hub']);
  await expect.poll(() => hub.stderr).toContain('Installing');
  const peer = box.npm(['run', '--silent', 'peer', '--', 'shouter', '--exec', 'tr a-z A-Z']);
  await expect.poll(() => peer.stdout + peer.stderr, INSTALL).toContain('is active');

  expect(await peerdeck(box, 'delegate', 'shouter', 'both')).toBe('BOTH');
  expect((hub.stderr + peer.stderr).match(/^(Installing|Building)/gm)).toEqual(['Installing', 'Building']);
  expect(await peer.kill('SIGINT')).toMatchObject({ code: 0 });
  expect(await hub.kill('SIGINT')).toMatchObject({ code: 0, stdout: '' });
});

test('only what is missing or stale is made again, and running processes keep their chunks', async () => {
  const box = new Sandbox();
  const path = (name) => join(box.clone, name);
  const build = () => box.npm(['run', '--silent', 'build']).exited;
  await build();
  expect(await build()).toMatchObject({ code: 0, stdout: '', stderr: '' });

  const chunks = readdirSync(path('dist/chunks'));
  appendFileSync(path('shared/screening/rules/english.yaml'), '# An edit.\n');
  const ended = box.start(['true']);
  await ended.exited;
  symlinkSync(`${ended.child.pid}`, path('.ready.lock'));
  expect(await build()).toMatchObject({ code: 0, stderr: 'Building Peerdeck...\n' });
  expect(readdirSync(path('dist/chunks'))).toEqual(expect.arrayContaining(chunks));
  expect(readdirSync(path('dist/chunks')).length).toBeGreaterThan(chunks.length);

  rmSync(path('node_modules/ws'), { recursive: true });
  expect(await build()).toMatchObject({ code: 0, stderr: expect.stringContaining('Installing') });

  const working = readFileSync(path('dist/cli.js'), 'utf8');
  appendFileSync(path('cli.ts'), 'not code');
  expect(await build()).toMatchObject({ code: 1, stderr: expect.stringContaining('cli.ts') });
  expect(readFileSync(path('dist/cli.js'), 'utf8')).toBe(working);
});
