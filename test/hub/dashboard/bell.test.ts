import { expect, test } from 'vitest';
import { Bell } from '../../../hub/dashboard/bell.ts';

function ringsFor(seconds, env = {}, past = false) {
  const written = [];
  const at = (type, second) => ({
    type,
    task: 't',
    sender: 'ann',
    recipient: 'operator',
    time: new Date(second * 1000).toISOString(),
  });
  new Bell((bytes) => written.push(bytes), env).hear({
    type: 'events',
    past,
    events: [at('task.running', 0), at('task.done', seconds)],
  });
  return written.length;
}

test('a long task rings when it ends; a short one, a past one and a silenced bell do not', () => {
  expect([ringsFor(31), ringsFor(5), ringsFor(31, {}, true), ringsFor(31, { PEERDECK_BELL: 'off' })]).toEqual([
    1, 0, 0, 0,
  ]);
});
