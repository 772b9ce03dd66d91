import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, CodingAgent } from '../support/coding-agent.ts';
import { Deck, isAlive } from '../support/deck.ts';
import { watch } from '../support/watch.ts';

const has = (text) => expect.stringContaining(text);
const like = (pattern) => expect.stringMatching(pattern);
const NOTES_SERVER = `notes=node ${join(import.meta.dirname, '../support/notes-server.mjs')}`;

test('it fixes a bug in a git repository, runs the tests and commits, with no question', async () => {
  const agent = await CodingAgent.start();
  const { deck } = agent;
  const git = (...args) => execFileSync('git', args, { cwd: deck.cwd, env: deck.env, encoding: 'utf8' });
  deck.write('package.json', '{ "type": "module", "scripts": { "test": "node check.js" } }');
  deck.write('src/add.js', '// Adds.\nexport const add = (a, b) => a - b;\n');
  deck.write(
    'check.js',
    'import { add } from "./src/add.js"; if (add(1, 2) !== 3) throw "wrong sum"; console.log("ok")',
  );
  writeFileSync(join(deck.root, '.gitconfig'), '[user]\nname = Test\nemail = test@example.test\n');
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Start');
  const seen = await watch(deck);
  agent.replies.push(
    {
      text: ['Looking.'],
      calls: [bash('npm test'), ['Glob', { pattern: 'src/*.js' }], ['Grep', { pattern: 'a - b' }]],
    },
    { calls: [['Read', { file_path: 'src/add.js', offset: 2, limit: 1 }]] },
    {
      text: ['\n\n'],
      calls: [
        ['Edit', { file_path: 'src/add.js', old_string: 'a - b', new_string: 'a + b' }],
        ['Write', { file_path: 'docs/変更.md', content: 'Fixed.' }],
        bash('npm test && git add -A && git commit -qm "Fix add"'),
      ],
    },
    { text: ['Fixed the sign.'] },
  );
  expect(await deck.json('delegate', 'dev', 'Fix add')).toMatchObject({ state: 'done', result: 'Fixed the sign.' });
  expect(agent.results).toEqual([
    like(/^ERROR [^]*wrong sum[^]*Exit code 1/),
    'src/add.js',
    'src/add.js:2:export const add = (a, b) => a - b;\n',
    'export const add = (a, b) => a - b;',
    has('edited'),
    has('wrote'),
    like(/^(?!ERROR)[^]*ok/),
  ]);
  expect(git('show', '--shortstat', '--format=%s')).toMatch(/Fix add\s+2 files changed/);
  expect(git('status', '--porcelain')).toBe('');
  expect(seen.output).toContain('Looking.\n▸ Bash npm test\n▸ Glob src/*.js\n');
  expect([deck.events('permission.asked'), deck.events('model.used').length]).toEqual([[], 4]);
});

test('a reviewer with no Write cannot write, not through Bash either', async () => {
  const agent = await CodingAgent.start({ args: ['--tools', 'Read,Grep,Bash'] });
  agent.deck.write('a.txt', 'original');
  const results = await agent.does(
    ['Write', { file_path: 'a.txt', content: 'x' }],
    ['Edit', { file_path: 'a.txt', old_string: 'original', new_string: 'x' }],
    bash('echo x > a.txt; touch b.txt'),
    bash('cp a.txt "$TMPDIR/copy" && cat "$TMPDIR/copy"'),
  );
  expect(results).toEqual([has('no tool named Write'), has('no tool named Edit'), like(/^ERROR/), 'original']);
  expect(agent.request.tools.map(({ name }) => name)).toEqual(['Read', 'Grep', 'Bash', 'Memory']);
  expect([readdirSync(agent.deck.cwd), agent.deck.read('a.txt')]).toEqual([['a.txt'], 'original']);
});

test('bad calls and odd output are results for the model, and the task goes on', async () => {
  const agent = await CodingAgent.start();
  agent.deck.write('big.txt', 'line\n'.repeat(50_000));
  agent.deck.write('empty.txt');
  agent.deck.write('a.png', Buffer.from('\x89PNG\r\n\x1a\n0000', 'latin1'));
  const results = await agent.does(
    ['Read', { path: 3 }],
    ['Read', { file_path: 'missing.txt' }],
    ['Read', { file_path: 'big.txt' }],
    ['Read', { file_path: 'empty.txt' }],
    ['Read', { file_path: 'a.png' }],
    ['Grep', { pattern: '(' }],
    ['Grep', { pattern: 'LINE', ignore_case: true, glob: '*.txt' }],
    bash(`node -e 'console.log("first" + "😀".repeat(3e6) + "last")'`),
    bash('tail -f empty.txt', { timeout: 300 }),
    bash('tail -f empty.txt & echo left running'),
  );
  expect(results).toEqual([
    like(/^ERROR The input is not valid[^]*file_path/),
    like(/^ERROR .*missing.txt/),
    like(/^ERROR .*offset and limit/),
    '(empty)',
    'image',
    like(/^ERROR [^]*regex/),
    like(/^big.txt:1:line[^]*more matches/),
    like(/^first[^]{1,31000}last\n$/),
    like(/^ERROR [^]*timeout of 300 ms/),
    'left running\n',
  ]);
});

test('a call cut off at the output limit is not run, and the whole ones before it are', async () => {
  const agent = await CodingAgent.start();
  const calls = [
    ['Write', { file_path: 'whole', content: 'x' }],
    ['Write', '{"file_path": "half", "content": "abc", "'],
  ];
  agent.replies.push({ calls, stop: 'max_tokens' }, { text: ['Still at it.'], stop: 'pause_turn' });
  expect((await agent.deck.json('delegate', 'dev', 'work')).result).toBe('Done.');
  expect([agent.results, readdirSync(agent.deck.cwd)]).toEqual([[has('wrote'), has('cut off')], ['whole']]);
});

test('an ask reaches the inbox; a yes runs the call, and a no is told to the model', async () => {
  const agent = await CodingAgent.start();
  const { deck } = agent;
  const id = await agent.begins(
    ...['yes', 'no'].map((name) => ['Write', { file_path: `.husky/${name}`, content: 'x' }]),
  );
  await expect.poll(async () => (await deck.run('task', id)).stderr).toContain('asks to use Edit');
  expect(await agent.answer('approve')).toMatchObject({ kind: 'permission', what: has('.husky/yes') });
  await agent.answer('deny');
  await deck.reaches(id, 'done');
  expect([agent.results[1], readdirSync(join(deck.cwd, '.husky'))]).toEqual([like(/^ERROR .*not run/), ['yes']]);
});

test('with no sandbox, a command that no rule allows is asked about, and Grep still works', async () => {
  const deck = new Deck();
  const bin = join(deck.root, 'bin');
  mkdirSync(bin);
  for (const name of ['bash', 'cat', 'grep', 'sleep', 'cut'])
    symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), join(bin, name));
  deck.write('a.txt', 'found');
  deck.write('.env', 'found too');
  const agent = await CodingAgent.start({ deck, env: { PATH: bin } });
  const id = await agent.begins(bash('cat a.txt'), ['Grep', { pattern: 'found' }], bash('export -p'));
  expect((await agent.answer('approve')).what).toBe('export -p');
  await deck.reaches(id, 'done');
  expect(agent.results).toEqual(['found', 'a.txt:1:found\n', like(/^(?![^]*ANTHROPIC)[^]*PATH=/)]);
});

test('web tools ask only when used, and each makes a call of its own within what was permitted', async () => {
  const agent = await CodingAgent.start();
  const url = 'https://docs.example.test/a';
  const use = (name) => ({ type: 'server_tool_use', id: 's', name, input: {} });
  const got = (name, content) => ({ type: `${name}_tool_result`, tool_use_id: 's', content });
  agent.replies.push(
    {
      calls: [
        ['WebSearch', { query: 'zod 4' }],
        ['WebFetch', { url, prompt: 'The version' }],
        ['WebFetch', { url: 'https://other.example.test/', prompt: 'All' }],
      ],
    },
    { blocks: [use('web_search')], stop: 'pause_turn', usage: { server_tool_use: { web_search_requests: 1 } } },
    { text: ['It is out.'], blocks: [got('web_search', [{ type: 'web_search_result', url }])] },
    { text: ['A guess.'], blocks: [use('web_fetch'), got('web_fetch', { error_code: 'url_not_accessible' })] },
  );
  const id = await agent.deck.send('dev', 'work');
  for (const decision of ['approve', 'approve', 'deny']) await agent.answer(decision);
  await agent.deck.reaches(id, 'done');
  expect(agent.results).toEqual([
    `It is out.\n\nSources:\n${url}`,
    like(/^ERROR .*url_not_accessible/),
    has('not run'),
  ]);
  expect(agent.mock.requests[3].tools).toMatchObject([{ name: 'web_fetch', allowed_domains: ['docs.example.test'] }]);
  expect(agent.deck.events('model.used').map(({ usd }) => usd >= 0.01)).toEqual([false, true, false, false, false]);
});

test('its own MCP server is offered within its limits, asked about, given no key, and stopped', async () => {
  const agent = await CodingAgent.start({ args: ['--mcp', NOTES_SERVER, '--disallowed-tools', 'mcp__notes__wipe'] });
  const id = await agent.begins(...['echo_env', 'fail', 'wipe'].map((name) => [`mcp__notes__${name}`, { text: 'hi' }]));
  expect((await agent.answer('approve')).what).toBe('mcp__notes__echo_env {"text":"hi"}');
  await agent.answer('approve');
  await agent.deck.reaches(id, 'done');
  expect(agent.results).toEqual([like(/^hi (?!.*ANTHROPIC).*PATH/), like(/^ERROR hi/), has('no tool named')]);
  expect(isAlive(agent.deck.read('server.pid'))).toBe(false);
});

test('an MCP server that does not start fails the task with its own words', async () => {
  const { deck } = await CodingAgent.start({ args: ['--mcp', 'db=echo no database >&2; exit 3'] });
  expect((await deck.json('delegate', 'dev', 'work')).error).toMatch(/server db did not start[^]*no database/);
});
