import { spawnSync } from 'node:child_process';
import { MIB } from '../../shared/limits.ts';
import { Problem } from '../../shared/problem.ts';
import { oneLine } from '../../shared/text.ts';
import { MOST_FILES, searchFiles } from './files.ts';
import { type Hit, keywordsOf, score } from './keywords.ts';

const SHOWN = 12;
const SHOWN_PER_FILE = 3;

function commitsWith(keywords: readonly string[]): Hit[] {
  const greps = keywords.map((keyword) => `--grep=${keyword}`);
  const args = ['log', '-z', '-i', '--fixed-strings', '--date=short', '--format=%h %ad %s%n%b', ...greps];
  const git = spawnSync('git', args, { encoding: 'utf8', maxBuffer: 256 * MIB });
  if (git.status !== 0) throw new Problem(`The git history can't be read: ${git.error?.message ?? git.stderr.trim()}`);
  const commits = git.stdout.split('\0').filter(Boolean);
  return commits.map((commit) => ({
    line: oneLine(commit.split('\n', 1).join(''), 160),
    score: score(commit, keywords),
  }));
}

function bestOf(hits: Hit[], most: number): Hit[] {
  return hits.toSorted((a, b) => b.score - a.score).slice(0, most);
}

/** The starter team's work: real answers from the current folder, with no model. */
export function search(where: 'files' | 'history', question: string): string {
  const keywords = keywordsOf(question);
  let total = 0;
  let best: Hit[] = [];
  const take = (hits: Hit[], most: number): void => {
    total += hits.length;
    if (hits.length > 0) best = bestOf([...best, ...bestOf(hits, most)], SHOWN);
  };
  let whole = true;
  if (where === 'history') take(commitsWith(keywords), SHOWN);
  else whole = searchFiles(keywords, (hits) => take(hits, SHOWN_PER_FILE));

  const place = where === 'history' ? 'commit messages' : whole ? 'files' : `the first ${MOST_FILES} files`;
  const found =
    total > best.length ? `best ${best.length} of ${total} matches` : `${total} ${total === 1 ? 'match' : 'matches'}`;
  const heading = `Keyword search of ${place} (no model) for ${keywords.map((word) => `"${word}"`).join(', ')}: ${found}`;
  return `${[heading, ...best.map((hit) => hit.line)].join('\n')}\n`;
}
