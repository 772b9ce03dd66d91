import { MAX_TEXT_BYTES } from '../../../shared/limits.ts';
import { echoChecked, interleaved, rowsOf, timed } from '../measure.ts';
import { prose } from '../prose.ts';
import { SYNCED, startSystems } from '../systems.ts';

export async function largeTask(rig) {
  const text = prose(MAX_TEXT_BYTES);
  const results = await interleaved(rig.times(7), await startSystems(rig), async (echo) => ({
    ms: await timed(() => echoChecked(echo, text)),
  }));
  return rowsOf(results, ['÷ synced', 'ms', SYNCED]);
}
