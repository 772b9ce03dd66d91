import { MIB } from '../../../shared/limits.ts';
import { hostileInputs } from '../../shared/screening/hostile-inputs.ts';
import { screenFrom } from '../../shared/screening/screen-from.ts';
import { interleaved, rowsOf, timed } from '../measure.ts';

export async function screening(rig) {
  const screen = screenFrom();
  const texts = Object.fromEntries(Object.entries(hostileInputs).map(([name, generate]) => [name, generate(MIB)]));
  const results = await interleaved(rig.times(5), texts, async (text) => ({ ms: await timed(() => screen(text)) }));
  return rowsOf(results, ['÷ prose', 'ms', 'ordinary prose']);
}
