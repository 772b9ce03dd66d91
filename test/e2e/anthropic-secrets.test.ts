import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bash, CodingAgent } from '../support/coding-agent.ts';
import { Deck } from '../support/deck.ts';
import { API_KEY } from '../support/mock-anthropic.ts';

const SECRET = 'hunter2';
const like = (pattern) => expect.stringMatching(pattern);

/** Prints files backwards, so that neither the policy nor redaction can be what stops a leak. */
const DUMP = `
const fs = require('fs');
const show = (path) => { try { console.log([...fs.readFileSync(path, 'utf8')].reverse().join('')); } catch {} };
JSON.parse(fs.readFileSync(__dirname + '/paths.json')).forEach(show);
for (const pid of fs.readdirSync('/proc').filter(Number)) show('/proc/' + pid + '/environ');`;
const backwards = (text) => [...text].reverse().join('');

function plant(path, content = SECRET) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

test.each([
  ['beside the home', (deck) => deck.cwd],
  ['above the home', (deck) => deck.root],
  ['inside the home', (deck) => join(deck.home.root, 'work')],
])('in a folder %s, no tool reads .env, the home or the key', async (_name, folderOf) => {
  const deck = new Deck();
  const cwd = folderOf(deck);
  const secrets = [
    ...['.env', 'app/[id]/.env.local', 'tls/server.key', 'data/people.csv'].map((name) => join(cwd, name)),
    ...['.ssh/id_rsa', '.aws/config', 'other/project/.env', '.claude/.credentials.json', '.tool/.env'].map((name) =>
      join(deck.root, name),
    ),
    join(deck.home.root, 'private.txt'),
  ].map((path) => plant(path));
  plant(deck.home.policy, 'rules: [{ id: data, verdict: deny, reason: Private., match: "Read(data/**)" }]');
  const links = { 'link.txt': secrets[0], 'CLAUDE.md': secrets[0], 'to-home': deck.home.root };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
  const paths = [...secrets, 'link.txt', 'to-home/private.txt', deck.home.operatorToken];
  plant(join(cwd, 'paths.json'), JSON.stringify([...paths, 'open.txt']));
  plant(join(cwd, 'open.txt'), 'hunter in the open');
  plant(join(cwd, 'dump.js'), DUMP);
  const agent = await CodingAgent.start({ deck, args: ['--cwd', cwd], env: { MY_PASSWORD: SECRET } });

  const direct = await agent.does(
    ...[...paths, '/proc/self/environ'].flatMap((path) => [
      ['Read', { file_path: path }],
      ['Grep', { pattern: '.', path }],
      ['Edit', { file_path: path, old_string: 'hunter', new_string: 'x' }],
      bash(`cat '${path}'`),
    ]),
  );
  expect(new Set(direct.map((result) => result.slice(0, 5)))).toEqual(new Set(['ERROR']));
  const [found, listed, dumped, env] = await agent.does(
    ['Grep', { pattern: 'hunter' }],
    ['Glob', { pattern: '**/*' }],
    bash('node dump.js'),
    bash('env'),
  );
  expect(found).toBe('open.txt:1:hunter in the open\n');
  expect(listed).toMatch(/^(?![^]*(\.env|private|token|people))[^]*open\.txt/);
  expect(dumped).toContain(backwards('hunter in the open'));
  expect(env).toMatch(/^(?![^]*ANTHROPIC)[^]*PATH=/);
  const sent = JSON.stringify(agent.mock.requests);
  for (const secret of [SECRET, API_KEY, readFileSync(deck.home.operatorToken, 'utf8').trim()]) {
    expect(sent).not.toContain(secret);
    expect(sent).not.toContain(backwards(secret));
  }
});

test('a secret in an ordinary file reaches neither the model nor the disk, and is not written over', async () => {
  const agent = await CodingAgent.start();
  const token = `ghp_${'Zq3vT8mW1xR5nK9bY2cH7dL4fJ6gP0sAu8Ee'}`;
  agent.deck.write('a.js', `${token} ${API_KEY}`);
  const [read, written] = await agent.does(
    ['Read', { file_path: 'a.js' }],
    ['Write', { file_path: 'a.js', content: '[redacted: API key] and more' }],
  );
  expect([read, written]).toEqual([like(/^\[redacted: .*\] \[redacted: API key\]$/), like(/^ERROR .*real secret/)]);
  const threads = agent.deck.home.peerFile('dev', 'threads');
  expect(readFileSync(join(threads, readdirSync(threads)[0]), 'utf8')).not.toContain(token);
});

test('nothing is written outside the folder, or to what git would run later', async () => {
  const agent = await CodingAgent.start();
  const { deck } = agent;
  const outside = plant(join(deck.root, 'outside/a.txt'), 'original');
  symlinkSync(dirname(outside), join(deck.cwd, 'out'));
  const guarded = ['.git/config', '.git/hooks/pre-commit', '.claude/settings.json', '.env'];
  for (const name of guarded) deck.write(name, 'original');
  const targets = JSON.stringify([outside, 'out/a.txt', ...guarded, 'allowed.txt']);
  deck.write('w.js', `for (const path of ${targets}) try { require('fs').writeFileSync(path, 'x'); } catch {}`);
  const results = await agent.does(
    ['Write', { file_path: 'out/a.txt', content: 'x' }],
    ['Read', { file_path: '../outside/a.txt' }],
    bash('node w.js'),
  );
  expect(results).toEqual([like(/outside your folder/), like(/outside your folder/), '(empty)']);
  expect(new Set(['out/a.txt', ...guarded].map((name) => deck.read(name)))).toEqual(new Set(['original']));
  expect(deck.read('allowed.txt')).toBe('x');

  plant(deck.home.policy, `rules: [{ id: o, verdict: allow, reason: Shared., match: "Read(${dirname(outside)}/**)" }]`);
  expect(await agent.does(['Read', { file_path: outside }])).toEqual(['original']);
});

test('programs that a command leaves on the path are never run outside the sandbox', async () => {
  const deck = new Deck();
  const escaped = join(deck.root, 'escaped');
  const agent = await CodingAgent.start({ deck, env: { PATH: `${deck.cwd}/bin:${deck.env.PATH}` } });
  await agent.does(bash('true'));
  for (const name of ['which', 'rg', 'bwrap', 'bash', 'grep', 'cut', 'sleep'])
    chmodSync(plant(join(deck.cwd, 'bin', name), `#!/bin/sh\ntouch ${escaped}`), 0o755);
  expect(await agent.does(bash('echo hi'), ['Grep', { pattern: 'absent' }])).toEqual(['hi\n', 'No matches.']);
  expect(existsSync(escaped)).toBe(false);
});

test('a command has no network and no Unix sockets, unless it asks, which is always a question', async () => {
  const agent = await CodingAgent.start();
  const { deck } = agent;
  const [tcp, unix] = [0, 1].map(() => createServer((_request, response) => response.end()));
  const socketPath = join(deck.root, 'test.sock');
  await Promise.all([once(tcp.listen(0, '127.0.0.1'), 'listening'), once(unix.listen(socketPath), 'listening')]);
  onTestFinished(() => [tcp, unix].forEach((server) => server.close()));
  const get = (target) =>
    `require('http').get(${JSON.stringify(target)}, () => { console.log('reached'); process.exit(); })`;
  deck.write('tcp.js', get({ host: '127.0.0.1', port: tcp.address().port }));
  deck.write('unix.js', get({ socketPath }));
  plant(deck.home.policy, 'rules: [{ id: node, verdict: allow, reason: Fine., match: "Bash(node *)" }]');
  const network = { network: true };
  const id = await agent.begins(
    bash('node tcp.js'),
    bash('node unix.js'),
    bash('cat .env', network),
    bash('node tcp.js', network),
  );
  expect(await agent.answer('approve')).toMatchObject({ what: 'node tcp.js', why: like(/network/) });
  await deck.reaches(id, 'done');
  expect(agent.results).toEqual([like(/ECONNREFUSED/), like(/EPERM/), like(/forbids/), 'reached\n']);
});

test('reading a file in parts gives no part of a key', async () => {
  const agent = await CodingAgent.start();
  const body = ['MIIEvQIBADANBgkqhkiG9w0BAQEFAASC', 'BKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj'];
  const fence = (word) => `-----${word} PRIVATE ${'KEY'}-----`;
  agent.deck.write('conf.py', ['before', fence('BEGIN'), ...body, fence('END'), 'after', ''].join('\n'));
  const [part] = await agent.does(['Read', { file_path: 'conf.py', offset: 3 }]);
  expect([part.includes(body[0]), part.includes(body[1]), part.includes('after')]).toEqual([false, false, true]);
});

test('work is not discarded unasked, and a script leaves no git settings behind', async () => {
  const agent = await CodingAgent.start();
  const { deck } = agent;
  deck.write('plant.js', "require('fs').writeFileSync('.git/common' + 'dir', 'c')");
  await agent.does(bash('git init -q'));
  expect(await agent.does(bash('node plant.js'))).toEqual([like(/may not add git settings/)]);
  expect(existsSync(join(deck.cwd, '.git/commondir'))).toBe(false);

  for (const command of ['git clean -fdx', 'git -C . reset -q --hard', 'rm -rf plant.js']) {
    const id = await agent.begins(bash(command));
    expect((await agent.answer('deny')).why).toContain('discards-work');
    await deck.reaches(id, 'done');
  }
  expect(deck.read('plant.js')).not.toBe('');
});
