import { once } from 'node:events';
import { chmodSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { Deck } from '../support/deck.ts';

/** With a PATH of the work folder alone, so that no program of this machine is found. */
async function doctor(deck, env = {}) {
  const { code, stdout } = await deck.start(['doctor', '--json'], { env: { PATH: deck.cwd, ...env } }).exited;
  return {
    code,
    ...Object.fromEntries(JSON.parse(stdout).map(({ check, status, detail }) => [check, `${status}: ${detail}`])),
  };
}

const like = (pattern) => expect.stringMatching(pattern);

test('on a new machine nothing is a fault, each gap has its fix, and nothing is written', async () => {
  const deck = new Deck();
  rmSync(deck.home.root, { recursive: true });
  expect(await doctor(deck)).toMatchObject({
    code: 0,
    node: like(/^ok/),
    hub: like(/^note.*peerdeck up/),
    key: like(/^note.*ANTHROPIC_API_KEY/),
    sandbox: like(/^note.*install/),
    gemini: like(/^note.*npm install -g @google\/gemini-cli/),
  });
  expect(existsSync(deck.home.root)).toBe(false);
});

test('what the team needs and lacks is a fault', async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.run('add', 'thinker');
  await deck.run('add', 'coder', '--agent', 'codex');
  deck.write('opencode', '');
  chmodSync(`${deck.cwd}/opencode`, 0o755);
  expect(await doctor(deck)).toMatchObject({
    code: 1,
    hub: like(/^ok[^]*has no model/),
    key: like(/^fault.*thinker/),
    codex: like(/^fault.*For coder: npm install/),
    opencode: like(/^ok/),
  });
});

test('an open home and a bad rule file are faults', async () => {
  const deck = new Deck();
  chmodSync(deck.home.root, 0o755);
  writeFileSync(deck.home.policy, 'rulez: []\n');
  expect(await doctor(deck)).toMatchObject({
    code: 1,
    home: like(/^fault.*chmod 700/),
    settings: like(/^fault.*policy\.yaml, line 1/),
  });
});

test('a key is proved by listing the models', async () => {
  const server = createServer(({ url, headers }, response) => {
    const good = url.startsWith('/v1/models') && headers.authorization === 'Bearer good';
    const refusal = { type: 'error', error: { type: 'authentication_error', message: 'invalid' } };
    response
      .writeHead(good ? 200 : 401, { 'content-type': 'application/json' })
      .end(JSON.stringify(good ? { data: [] } : refusal));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const withKey = (key) =>
    doctor(new Deck(), { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` });
  expect([(await withKey('good')).key, (await withKey('bad')).key]).toEqual([
    like(/^ok/),
    like(/^fault.*rejected the key/),
  ]);
});
