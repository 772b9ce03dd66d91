import assert from 'node:assert/strict';

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export async function echoChecked(echo, text) {
  assert.ok((await echo(text)) === text, 'A reply differs from its task.');
}

/**
 * Measures each subject once a round, so that a busy moment falls on all of them. A first round only warms up.
 * `measure` gives named figures, and the answer is the median of each, by subject.
 */
export async function interleaved(rounds, subjects, measure) {
  const entries = Object.entries(subjects).map(([name, subject]) => ({ name, subject, runs: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { subject, runs } of entries) {
      const figures = await measure(subject);
      if (round > 0) runs.push(figures);
    }
  }
  const medians = (runs) =>
    Object.keys(runs[0]).map((key) => [
      key,
      percentile(
        runs.map((figures) => figures[key]),
        0.5,
      ),
    ]);
  return Object.fromEntries(entries.map(({ name, runs }) => [name, Object.fromEntries(medians(runs))]));
}

/** A row a subject. Each of `ratios` is `[heading, figure, the subject to divide by]`. */
export function rowsOf(results, ...ratios) {
  return Object.entries(results).map(([name, figures]) => ({
    '': name,
    ...figures,
    ...Object.fromEntries(ratios.map(([heading, key, base]) => [heading, figures[key] / results[base][key]])),
  }));
}
