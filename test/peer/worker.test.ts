import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Journal } from '../../peer/journal.ts';
import { Worker } from '../../peer/worker.ts';
import { scratch } from '../support/scratch.ts';

const task = { type: 'task', id: 'abcdefghjk', attempt: 1, from: 'operator', text: 'work' };

test('a repeated task is dropped while it runs, once it has run, and once it is recorded', async () => {
  const journal = new Journal(`${scratch()}/journal`);
  const attempts = [];
  const worker = new Worker(journal, async (job) => (attempts.push(job.attempt), { outcome: 'done', result: 'ok' }));
  const finished = () => expect.poll(() => worker.isBusy).toBe(false);
  worker.accept(task, { runtime: { kind: 'exec' } });
  worker.accept(task, { runtime: { kind: 'exec' } });
  await finished();
  worker.accept(task, { runtime: { kind: 'exec' } });
  worker.forget(task);
  worker.accept(task, { runtime: { kind: 'exec' } });
  await finished();
  worker.accept({ ...task, attempt: 2 }, { runtime: { kind: 'exec' } });
  await finished();
  journal.close();
  expect(attempts).toEqual([1, 2]);
});

test.each([
  ['its process died', () => {}, true],
  [
    'the machine went down',
    (path) => writeFileSync(path, readFileSync(path, 'utf8').replace(/"boot":[\d.]+/, '"boot":1')),
    false,
  ],
  ['its file was torn', (path) => appendFileSync(path, '{"type":"sta'), false],
])(
  'after %s, a journal reports what it started, and keeps its epoch only if it is whole',
  (_name, fault, keepsEpoch) => {
    const path = `${scratch()}/journal`;
    const before = new Journal(path);
    before.put({ type: 'started', id: task.id, attempt: 1 });
    before.flush();
    fault(path);
    const after = new Journal(path);
    expect([...after.entries.values()]).toMatchObject([{ id: task.id, outcome: 'interrupted' }]);
    expect(after.epoch === before.epoch).toBe(keepsEpoch);
    for (const journal of [before, after]) journal.close();
  },
);
