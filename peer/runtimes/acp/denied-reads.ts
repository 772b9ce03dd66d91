import { homedir } from 'node:os';
import type { Home } from '../../../shared/home.ts';
import { isInside, realPath } from '../../../shared/policy/paths.ts';
import { deniedReadGlobs, rulesAt } from '../../../shared/policy/policy.ts';
import { Surveyor } from '../survey.ts';
import type { Dialect } from './dialects/dialect.ts';

/** What the policy lets nobody read, as absolute globs. */
export async function deniedReadsFor(dialect: Dialect, cwd: string, home: Home): Promise<string[]> {
  const place = { cwd, userHome: homedir(), peerdeckHome: home.root };
  const globs = deniedReadGlobs(home.policy, place);
  if (!dialect.readsUnasked) return globs;
  // Its globs can't say all that ours do, and no question would catch the rest, so the files are also named one by one.
  const { hidden } = await new Surveyor({ cwd: realPath(cwd), home, rules: rulesAt(home.policy, place) }).survey();
  const outermost = hidden.filter((path) => !hidden.some((folder) => folder !== path && isInside(path, folder)));
  return [...globs, ...outermost.map((path) => path.replace(/[\\*?[\]{}()]/g, '\\$&'))];
}
