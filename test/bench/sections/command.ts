import assert from 'node:assert/strict';
import { interleaved, rowsOf, timed } from '../measure.ts';
import { prose } from '../prose.ts';
import { CLI } from '../rig.ts';

export async function command(rig) {
  await rig.hub();
  await rig.execPeer();
  const text = prose(200);
  const subjects = {
    'peerdeck delegate': () => assert.equal(rig.run(CLI, 'delegate', 'cat', text), text),
    'node -e 0': () => rig.run('-e', '0'),
  };
  const results = await interleaved(rig.times(31), subjects, async (run) => ({ ms: await timed(run) }));
  return rowsOf(results, ['÷ Node', 'ms', 'node -e 0']);
}
