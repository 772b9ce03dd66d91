import { spawn } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Deck, isAlive, until } from '../support/deck.ts';
import { RawClient } from '../support/raw-client.ts';

test('with no hub, commands run side by side and lose no update', async () => {
  const deck = new Deck();
  const aliases = ['a1', 'a2', 'a3', 'a4', 'a5', 'a6'];
  await Promise.all(aliases.map((alias) => deck.run('add', alias, '--role', `role of ${alias}`)));
  const agents = await deck.json('list-agents');
  expect(agents.map((agent) => agent.alias).toSorted()).toEqual(aliases);
  expect(agents[0]).toMatchObject({
    role: expect.stringContaining('role of'),
    tools: null,
    disallowedTools: [],
    cwd: deck.cwd,
  });
  expect((await deck.run('audit', 'verify')).stdout).toContain('6 events');
});

test('aliases ignore case and width, and a mistyped one suggests the nearest', async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.exec('Reviewer', 'cat');
  await deck.exec('ﾃｽﾀｰ', 'cat');
  expect(await deck.json('delegate', 'ｒｅｖｉｅｗｅｒ', 'x')).toMatchObject({ alias: 'Reviewer', state: 'done' });
  expect(await deck.json('peer-resolve', 'テスター')).toMatchObject({ alias: 'テスター', status: 'active' });
  expect(await deck.run('add', 'REVIEWER')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('registered already'),
  });
  expect(await deck.run('delegate', 'reveiwer', 'x')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "Reviewer"?'),
  });
});

test.each(['../up', 'a b', 'operator', 'ＨＵＢ', '[managed]x', 'a\u200db', 'x'.repeat(49)])(
  '%j is refused as an alias',
  async (alias) => {
    const deck = new Deck();
    expect((await deck.run('add', alias)).code).toBe(2);
    expect(await deck.json('list-agents')).toEqual([]);
  },
);

test("wake-agent's command works when pasted into a bare shell", async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.run('add', 'sleeper', '--exec', 'pwd');
  const { stdout } = await deck.run('wake-agent', 'SLEEPER');
  const shell = spawn('/bin/sh', ['-c', stdout], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin' },
    detached: true,
    stdio: 'ignore',
  });
  onTestFinished(() => void process.kill(-shell.pid, 'SIGKILL'));
  expect((await deck.run('delegate', 'sleeper', 'x', '--timeout', '30')).stdout).toBe(`${deck.cwd}\n`);
});

test('list-agents flags a missing folder, program and token, and add --update mends them', async () => {
  const deck = new Deck();
  deck.write('sub/file');
  await deck.run('add', 'lost', '--cwd', 'sub', '--exec', './gone.sh', '--role', 'kept');
  rmSync(`${deck.cwd}/sub`, { recursive: true });
  rmSync(deck.home.peerFile('lost', 'token'));
  expect((await deck.run('list-agents')).stdout).toMatch(
    /folder .*sub is missing[^]*token file[^]*program \.\/gone\.sh/,
  );
  await deck.run('add', 'lost', '--update', '--cwd', '.', '--exec', 'cat');
  expect(await deck.json('list-agents')).toMatchObject([{ role: 'kept', problems: [] }]);
});

test('a second process for a live alias is refused with the reason, and changes nothing', async () => {
  const deck = new Deck();
  await deck.hub();
  const first = await deck.exec('solo', 'echo first');
  const reason = `already running, as process ${first.child.pid}`;
  expect(await deck.run('peer', 'SOLO', '--exec', 'echo second')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(reason),
  });
  expect((await (await RawClient.peer(deck, 'solo')).next('refused')).reason).toContain(reason);
  expect(deck.events('connection.refused')).toHaveLength(2);
  expect((await deck.run('delegate', 'solo', 'x')).stdout).toBe('first\n');
});

test('an unknown alias joins as external, gets no work, and works once adopted', async () => {
  const deck = new Deck();
  await deck.hub();
  await (await deck.peer('visitor')).says('peerdeck adopt visitor');
  expect(await deck.statuses()).toEqual(['visitor external']);
  expect(await deck.run('delegate', 'visitor', 'x')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('adopt visitor'),
  });
  await deck.run('adopt', 'visitor', '--exec', 'rev');
  await expect.poll(() => deck.statuses()).toEqual(['visitor active']);
  expect((await deck.run('adopt', 'nobody')).code).toBe(2);
});

test('remove ends the token and the work at once, and adopt brings the agent back as it was', async () => {
  const deck = new Deck();
  const hub = await deck.hub();
  await deck.exec('worker', `echo $$ > pid; ${until('go')}; echo back`);
  const id = await deck.send('worker', 'x');
  await expect.poll(() => deck.read('pid')).toMatch(/\n/);
  const token = readFileSync(deck.home.peerFile('worker', 'token'), 'utf8');
  await deck.run('remove', 'worker');
  expect([await deck.statuses(), (await deck.json('task', id)).state]).toEqual([['worker orphan'], 'cancelled']);
  await expect.poll(() => isAlive(deck.read('pid'))).toBe(false);
  await hub.kill();
  await deck.hub();
  await expect.poll(() => deck.statuses()).toEqual(['worker orphan']);

  deck.write('go');
  await deck.run('adopt', 'worker');
  expect((await deck.run('delegate', 'worker', 'x', '--timeout', '30')).stdout).toBe('back\n');
  expect((await (await RawClient.peer(deck, 'worker', { token })).next('welcome')).status).toBe('orphan');
});

test('a damaged registry is named and left alone', async () => {
  const deck = new Deck();
  await deck.run('add', 'kept');
  const damaged = readFileSync(deck.home.registry, 'utf8').slice(0, -20);
  writeFileSync(deck.home.registry, damaged);
  expect(await deck.run('add', 'other')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(deck.home.registry),
  });
  expect(readFileSync(deck.home.registry, 'utf8')).toBe(damaged);
});

test('of hubs that race for one home, one serves and the others say why not', async () => {
  const deck = new Deck();
  const hubs = [1, 2, 3].map(() => deck.start(['hub', '--headless']));
  await Promise.all(hubs.map((hub) => hub.says(/is listening|already running/)));
  expect(hubs.filter((hub) => hub.stderr.includes('is listening'))).toHaveLength(1);
  const port = new URL(deck.events('hub.started')[0].url).port;
  expect(await new Deck().run('hub', '--port', port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is taken`),
  });
});

test('a bad config file stops the hub with its line', async () => {
  const deck = new Deck();
  writeFileSync(deck.home.config, '\ufeff# mine\r\nstallSecond: 5\r\n');
  expect(await deck.run('hub')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/config\.yaml, line 2: .*stallSecond/),
  });
});
