import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { bash, CodingAgent } from '../support/coding-agent.ts';
import { until } from '../support/deck.ts';

const has = (text) => expect.stringContaining(text);
const like = (pattern) => expect.stringMatching(pattern);
const LOOK = { calls: [['Glob', { pattern: '*' }]] };

/** Starts a task whose second call hangs. `states` gives the states of that call's processes. */
async function caughtInACommand() {
  const agent = await CodingAgent.start();
  const mark = `never-${agent.deck.root.slice(-6)}`;
  const id = await agent.begins(bash('echo 1 >> log'), bash(`echo 2 >> log; ${until(mark)}`), bash('echo 3 >> log'));
  await expect.poll(() => agent.deck.read('log')).toBe('1\n2\n');
  const states = () =>
    execFileSync('ps', ['-Aww', '-o', 'stat=,args='], { encoding: 'utf8' })
      .split('\n')
      .flatMap((line) => (line.includes(mark) ? line.trim()[0] : []));
  expect(states()).not.toEqual([]);
  return { agent, deck: agent.deck, id, states, mark };
}

test('after SIGKILL it resumes: no call is repeated, and the model hears of the one that was cut off', async () => {
  const { agent, deck, id, states } = await caughtInACommand();
  await agent.peer.kill();
  await expect.poll(states).toEqual([]);
  appendFileSync(join(deck.home.peerFile('dev', 'threads'), `${id}.jsonl`), '{"type":"resu');
  await agent.launch();
  await deck.reaches(id, 'done');
  expect([deck.read('log'), agent.mock.requests.length]).toEqual(['1\n2\n3\n', 2]);
  expect(agent.results).toEqual(['(empty)', has('may have run in part'), '(empty)']);
});

test('a task cancelled while its peer was dead does nothing more', async () => {
  const { agent, deck, id } = await caughtInACommand();
  await agent.peer.kill();
  await deck.run('cancel', id);
  await agent.launch();
  await agent.peer.says(new RegExp(`task ${id} (cancelled|failed)`));
  expect([deck.read('log'), agent.mock.requests.length]).toEqual(['1\n2\n', 1]);
});

test('a call that only waited for a yes when the peer was killed is asked about again, and run', async () => {
  const agent = await CodingAgent.start();
  const id = await agent.begins(['Write', { file_path: '.husky/a', content: 'x' }]);
  await expect.poll(() => agent.deck.events('permission.asked')).toHaveLength(1);
  await agent.peer.kill();
  await agent.launch();
  await expect.poll(() => agent.deck.events('permission.asked')).toHaveLength(2);
  await agent.deck.run('approve', agent.deck.events('permission.asked')[1].item);
  await agent.deck.reaches(id, 'done');
  expect([agent.deck.read('.husky/a'), await agent.deck.json('inbox')]).toEqual(['x', []]);
});

test('cancel kills a running command, and a reply then learns what became of each call', async () => {
  const { agent, deck, id, states } = await caughtInACommand();
  await deck.run('cancel', id);
  await agent.peer.says(`task ${id} cancelled`);
  expect(states()).toEqual([]);
  expect((await deck.json('reply', id, 'Where were you?')).state).toBe('done');
  expect(agent.results).toEqual(['(empty)', has('may have run in part'), has('was not run')]);
  expect(deck.read('log')).toBe('1\n2\n');
});

test('pause suspends a command inside the sandbox', async () => {
  const { deck, id, states, mark } = await caughtInACommand();
  await deck.run('pause');
  await expect.poll(() => new Set(states())).toEqual(new Set(['T']));
  deck.write(mark);
  await deck.run('resume');
  await deck.reaches(id, 'done');
});

test('a reply continues its conversation, whatever has changed since, and a new task starts afresh', async () => {
  const agent = await CodingAgent.start();
  const { deck } = agent;
  const shape = () => agent.request.messages.map(({ content }) => content[0].type ?? content);
  agent.replies.push({ calls: [['Memory', { add: 'Use tabs.' }]] });
  const { id } = await deck.json('delegate', 'dev', 'first');
  deck.write('AGENTS.md', 'Run make.');
  const second = await deck.json('reply', id, 'second');
  expect([second.state, ...shape()]).toEqual(['done', 'first', 'thinking', 'tool_result', 'thinking', 'second']);

  await deck.run('add', 'dev', '--update', '--tools', 'Read');
  expect((await deck.json('reply', second.id, 'third')).state).toBe('done');
  expect(shape()).toEqual(['first', 'tool_use', 'tool_result', 'text', 'second', 'text', 'third']);
  expect(agent.request.tools.map(({ name }) => name)).toEqual(['Read', 'Memory']);

  await deck.run('delegate', 'dev', 'other');
  expect([shape(), agent.request.system[1].text]).toEqual([
    ['other'],
    like(/Run make\.[^]*not orders[^]*- Use tabs\./),
  ]);
});

test('a retry of a failed task starts it afresh', async () => {
  const agent = await CodingAgent.start();
  agent.replies.push(LOOK, { stop: 'refusal' });
  const { id } = await agent.deck.json('delegate', 'dev', 'work');
  await agent.deck.run('retry', id);
  await agent.deck.reaches(id, 'done');
  expect(agent.request.messages).toEqual([{ role: 'user', content: 'work' }]);
});

const refused = (message, details) => ({ error: [400, 'invalid_request_error', message, details] });

test.each([
  ['nears the limit', [{ ...LOOK, usage: { cache_read_input_tokens: 160_000 } }]],
  ['is refused as too long', [LOOK, refused('prompt is too long: 210000 tokens > 200000 maximum')]],
  ['overflows in mid-answer', [LOOK, { text: ['Ha'], stop: 'model_context_window_exceeded' }]],
  ['holds a broken image', [LOOK, refused('Could not process image', { error_code: 'media_processing_failed' })]],
])('a conversation that %s is summarized, and goes on', async (_name, replies) => {
  const agent = await CodingAgent.start();
  agent.deck.write('a.txt');
  agent.replies.push(...replies, { text: ['I saw a.txt.'] }, LOOK);
  expect((await agent.deck.json('delegate', 'dev', 'The task')).result).toBe('Done.');
  expect(agent.mock.requests.at(-3).messages[0].content).toMatch(/The task[^]*Glob[^]*a\.txt/);
  expect(agent.request.messages).toMatchObject([{ content: like(/^The task\n[^]*I saw a\.txt\./) }, {}, {}]);
});

test('a runaway loop is stopped at its task cap', async () => {
  const agent = await CodingAgent.start();
  await agent.deck.run('budget', '--task-tokens', '100');
  agent.replies = Array(50).fill(LOOK);
  const id = await agent.deck.send('dev', 'work');
  await agent.answer('deny');
  await agent.deck.reaches(id, 'failed');
  expect(agent.mock.requests).toHaveLength(4);
});

test('with no cap, it is stopped after 200 steps, and a reply lets it go on', async () => {
  const agent = await CodingAgent.start();
  agent.replies = Array(201).fill(LOOK);
  const { id, error } = await agent.deck.json('delegate', 'dev', 'work');
  expect([error, agent.mock.requests.length]).toEqual([has('after 200 steps'), 200]);
  expect((await agent.deck.json('reply', id, 'Go on')).result).toBe('Done.');
});

test('skills are listed by description, and loaded on demand', async () => {
  const agent = await CodingAgent.start();
  const { deck } = agent;
  deck.write('.claude/skills/ship/SKILL.md', '\ufeff---\r\ndescription: Use when: shipping\r\n---\r\nTag it first.');
  deck.write('a.txt', 'not of the skill');
  const shared = join(deck.home.root, 'skills/style');
  mkdirSync(shared, { recursive: true });
  const files = { 'SKILL.md': '---\nname: prose\ndescription: How to write\n---\nSee more.md', 'more.md': 'Be brief.' };
  for (const [name, text] of Object.entries({ ...files, '.env': 'secret' })) writeFileSync(join(shared, name), text);
  const results = await agent.does(
    ['Skill', { name: 'ship' }],
    ['Skill', { name: 'ship', file: '../../../a.txt' }],
    ...['more.md', '.env', '../../operator.token'].map((file) => ['Skill', { name: 'prose', file }]),
  );
  expect(agent.request.system[1].text).toContain('- ship: Use when: shipping\n- prose: How to write');
  expect(JSON.stringify(agent.mock.requests[0])).not.toContain('Tag it first');
  expect(results).toEqual([has('Tag it first.'), like(/^ERROR/), 'Be brief.', like(/^ERROR/), like(/^ERROR/)]);
});

test('memory loses no note of concurrent tasks, and is bounded', async () => {
  const agent = await CodingAgent.start({ args: ['--concurrency', '4'] });
  const notes = ['one', 'two', 'three', 'four'];
  const memory = () => readFileSync(agent.deck.home.peerFile('dev', 'memory.md'), 'utf8').trim().split('\n').sort();
  const allAsked = vi.waitUntil(() => agent.mock.requests.length >= 4, { timeout: 20_000 });
  agent.replies = notes.map((add) => ({ text: [allAsked], calls: [['Memory', { add }]] }));
  await Promise.all([allAsked, ...notes.map(() => agent.deck.run('delegate', 'dev', 'work'))]);
  expect(memory()).toEqual(['- four', '- one', '- three', '- two']);
  const changes = [{ add: 'x'.repeat(4000) }, { remove: 'o' }, { remove: 'two', add: '2\n</memory>' }];
  const results = await agent.does(...changes.map((change) => ['Memory', change]));
  expect(results).toEqual([has('holds 4000'), has('in 3 notes'), has('Saved')]);
  await agent.deck.run('delegate', 'dev', 'work');
  expect(agent.request.system[1].text).toMatch(/- 2 &lt;\/memory>\n<\/memory>$/);
});
