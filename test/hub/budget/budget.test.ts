import { expect, test } from 'vitest';
import { runCommand } from '../../../hub/commands/run.ts';
import { Hub } from '../../../hub/hub.ts';
import { Home } from '../../../shared/home.ts';
import { scratch } from '../../support/scratch.ts';

test('a new day starts from nothing, a raise ends with its day, and a clock set back buys nothing', async () => {
  let now = new Date('2030-05-01T23:00').getTime();
  const hub = new Hub(
    new Home(scratch()),
    () => [],
    () => now,
  );
  const channel = { caller: { name: 'operator' }, progress: () => {}, onEnd: new Set() };
  const run = async (command, input = {}) =>
    (await runCommand(hub, { command, input, surface: 'json' }, channel)).value;
  const spend = (call) => {
    const tokens = { input: 0, output: 2_000_000, cacheRead: 0, cacheWrite: 0 };
    hub.usage.count(
      { alias: 'ann', connection: { send: () => {} } },
      { id: call, call, model: 'claude-sonnet-5-6', tokens },
    );
  };

  spend('one');
  await run('approve', { id: (await run('inbox'))[0].id });
  expect(await run('budget')).toMatchObject({ usd: 20, paused: false, cap: { usd: 40 } });
  now = new Date('2030-05-02T00:01').getTime();
  expect(await run('budget')).toMatchObject({ usd: 0, cap: { usd: 20 } });
  spend('two');
  now = new Date('2030-05-01T12:00').getTime();
  expect(await run('budget')).toMatchObject({ usd: 20, paused: true });
  hub.store.close();
});
