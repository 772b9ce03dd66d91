import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Deck, isAlive } from '../support/deck.ts';

function commit(deck, message) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: deck.cwd,
      env: deck.env,
    });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', message);
}

function pids(deck) {
  return [...deck.events('hub.started'), ...deck.events('peer.connected')].map((event) => event.pid);
}

test.each(['SIGINT', 'SIGKILL'])(
  'with no key, the starter team does real searches, and all ends with up (%s)',
  async (signal) => {
    const deck = new Deck();
    deck.write('src/pool.ts', 'const a = 1;\nconst walrusLimit = 3; // セイウチの上限\n');
    deck.write('.env', 'WALRUS=secret');
    deck.write('deploy/walrus.pem', 'walrus secret');
    commit(deck, 'Raise the walrus limit');
    const up = deck.start(['up']);
    await up.says('no model');
    await expect.poll(() => deck.statuses()).toEqual(['files active', 'history active']);

    const { replies } = await deck.json('broadcast', 'Where is the walrus?');
    expect(replies[0].result).toMatch(/no model.*1 match\nsrc\/pool\.ts:2: const walrusLimit.*\n$/);
    expect(replies[1].result).toContain('Raise the walrus limit');
    expect((await deck.run('delegate', 'files', 'セイウチはどこですか')).stdout).toContain('src/pool.ts:2');

    expect(new Set([up.child.pid, ...pids(deck)]).size).toBe(4);
    await up.kill(signal);
    await expect.poll(() => pids(deck).filter(isAlive)).toEqual([]);
  },
);

test('up starts an agent that is added while it runs, and tells of a peer that dies', async () => {
  const deck = new Deck();
  const up = deck.start(['up']);
  await up.says('starter team');
  await deck.run('add', 'late', '--exec', 'cat');
  expect((await deck.run('delegate', 'late', 'hi', '--timeout', '30')).stdout).toBe('hi');
  process.kill((await deck.json('peer-resolve', 'late')).pid, 'SIGKILL');
  await up.says(/The peer late has ended[^]*peer late/);
  await up.kill('SIGTERM');
});

test('beside a running hub, up starts only the named peers and ends only those', async () => {
  const deck = new Deck();
  await deck.hub();
  for (const alias of ['one', 'two']) await deck.run('add', alias, '--exec', 'cat');
  expect(await deck.run('up', 'onr')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "one"?'),
  });
  const up = deck.start(['up', 'ONE']);
  await expect.poll(() => deck.statuses()).toEqual(['one active', 'two dormant']);
  await up.kill('SIGTERM');
  expect(await deck.statuses()).toEqual(['one dormant', 'two dormant']);
  expect(deck.events('hub.stopped')).toEqual([]);
});

test('the starter team offers the agent programs that it finds, and adds none unasked', async () => {
  const deck = new Deck();
  deck.write('gemini', '');
  chmodSync(`${deck.cwd}/gemini`, 0o755);
  const up = deck.start(['up'], { env: { PATH: deck.cwd } });
  await up.says('/add gemini --agent gemini');
  expect([up.stderr.includes('codex'), (await deck.json('list-agents')).length]).toEqual([false, 1]);
  await up.kill('SIGTERM');
});
