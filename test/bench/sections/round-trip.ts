import { echoChecked, interleaved, percentile, rowsOf, timed } from '../measure.ts';
import { prose } from '../prose.ts';
import { BARE, SYNCED, startSystems } from '../systems.ts';

const IN_FLIGHT = 64;

export async function roundTrip(rig) {
  const texts = Array.from({ length: rig.times(20_000) }, (_, seed) => prose(200, seed));
  const results = await interleaved(rig.times(5), await startSystems(rig), async (echo) => {
    const times = [];
    for (const text of texts.slice(0, rig.times(2000))) times.push(await timed(() => echoChecked(echo, text)));

    const queue = texts.values();
    const sender = async () => {
      for (const text of queue) await echoChecked(echo, text);
    };
    const ms = await timed(() => Promise.all(Array.from({ length: IN_FLIGHT }, sender)));
    return {
      'p50 ms': percentile(times, 0.5),
      'p99 ms': percentile(times, 0.99),
      'Trips/s': (texts.length / ms) * 1000,
    };
  });
  return rowsOf(
    results,
    ['p50 ÷ synced', 'p50 ms', SYNCED],
    ['Trips ÷ synced', 'Trips/s', SYNCED],
    ['p50 ÷ bare', 'p50 ms', BARE],
    ['Trips ÷ bare', 'Trips/s', BARE],
  );
}
