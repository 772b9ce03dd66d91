import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isAlive, until } from '../support/deck.ts';
import { firstQuestion } from '../support/first-question.ts';
import { acpPeer, calling } from './acp-peer.ts';
import { USAGE } from './mock-model.ts';
import { PROGRAMS } from './programs.ts';

describe.for(Object.keys(PROGRAMS))('%s', (name) => {
  const { shell } = PROGRAMS[name];

  test('takes a task with its role, answers, and continues the conversation after a restart', async () => {
    const script = ({ prompt }) => ({ text: prompt.includes('Another') ? 'Pear.' : 'Plum.' });
    const { deck, mock, peer } = await acpPeer(name, script, { add: ['--role', 'You keep an orchard.'] });

    const first = await deck.json('delegate', 'worker', 'Name a fruit');
    expect(first).toMatchObject({ state: 'done', result: 'Plum.' });
    expect(mock.turns[0].system + mock.turns[0].prompt).toContain('You keep an orchard.');
    const once = await deck.json('budget');
    expect(once.tokens).toBe(USAGE.input + USAGE.output);
    expect(once.usd > 0).toBe(name === 'claude' || name === 'opencode');

    await peer.kill();
    await deck.peer('worker');
    expect(await deck.json('reply', first.id, 'Another')).toMatchObject({ state: 'done', result: 'Pear.' });
    expect(mock.turns.at(-1).history).toMatch(/Name a fruit.*Plum\..*Another/);
    const twice = await deck.json('budget');
    expect(twice.tokens).toBe(2 * once.tokens);
    expect(twice.usd ?? 0).toBeCloseTo(2 * once.usd, 6);

    expect(await deck.json('delegate', 'worker', '/logout')).toMatchObject({ state: 'done', result: 'Plum.' });
    expect(mock.turns.at(-1).history).not.toContain('Name a fruit');
  });

  test('asks in the inbox, obeys a yes and a no, and still answers', async () => {
    const calls = [shell('touch yes'), shell('touch no')];
    const { deck } = await acpPeer(name, () => {
      const call = calls.shift();
      return call ? { text: 'Working on it.', call } : { text: 'I made one of the two.' };
    });
    const id = await deck.send('worker', 'Make two files');

    for (const [answer, file] of [
      ['approve', 'yes'],
      ['deny', 'no'],
    ]) {
      const question = await firstQuestion(deck);
      expect(question.what).toContain(`touch ${file}`);
      expect(readdirSync(deck.cwd)).not.toContain(file);
      await deck.run(answer, question.id);
    }

    expect(await deck.json('task', id, '--wait')).toMatchObject({ state: 'done', result: 'I made one of the two.' });
    expect(readdirSync(deck.cwd)).toEqual(['yes']);
  });

  test('is cancelled in the middle of a command, and leaves no process', async () => {
    const { deck } = await acpPeer(name, calling(shell('sh wait.sh')), {
      files: { 'wait.sh': `echo $$ > pid; ${until('never')}` },
    });
    const id = await deck.send('worker', 'Wait');
    await deck.run('approve', (await firstQuestion(deck)).id);
    await expect.poll(() => deck.read('pid')).not.toBe('');
    const started = processesOf(id);
    expect(started.length).toBeGreaterThan(1);

    await deck.run('cancel', id);

    await deck.reaches(id, 'cancelled');
    await expect.poll(() => started.filter(isAlive)).toEqual([]);
  });

  test('takes a task up again after the peer is killed, and repeats no finished call', async () => {
    let held = false;
    const { deck, mock, peer } = await acpPeer(name, ({ history }) => {
      if (!history.includes('echo once')) return { call: shell('echo once >> log') };
      if (held) return { text: 'Finished.' };
      held = true;
      return new Promise(() => {});
    });
    const id = await deck.send('worker', 'Write the log');
    await deck.run('approve', (await firstQuestion(deck)).id);
    await expect.poll(() => held).toBe(true);
    const started = processesOf(id);

    await peer.kill();
    await expect.poll(() => started.filter(isAlive)).toEqual([]);
    await deck.peer('worker');

    await expect.poll(() => mock.turns.length).toBe(3);
    expect(mock.turns[2].history).toMatch(/echo once.*You were cut off/);
    expect(await deck.json('task', id, '--wait')).toMatchObject({ state: 'done', result: 'Finished.' });
    expect(deck.read('log')).toBe('once\n');
  });

  test('fails the task when its API refuses the request', async () => {
    const { deck } = await acpPeer(name, () => ({ status: 400 }));

    const { code, stderr } = await deck.run('delegate', 'worker', 'Name a fruit');

    expect(stderr).toContain('A scripted failure');
    expect(code).toBe(1);
  });
});

/** The processes that were started for a task of this test's own peer. */
function processesOf(id) {
  return spawnSync('sh', ['-c', `grep -lsxzF PEERDECK_TASK=${id} /proc/[0-9]*/environ | cut -d/ -f3`], {
    encoding: 'utf8',
  })
    .stdout.split('\n')
    .filter(Boolean);
}
