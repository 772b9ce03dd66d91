import { dirname, resolve } from 'node:path';
import { byDefault, byRule, strictest, unparsed } from './judgement.ts';
import { isInCwd, type Site } from './path-glob.ts';
import { isFolder, isInside, LONGEST_PATH, realPath } from './paths.ts';
import type { Rule, Rules } from './rule-file.ts';
import type { Judgement } from './tool-call.ts';

/** `List` sees a file's name and size but not its content. */
export type Access = 'Read' | 'Edit' | 'List';

/** Judges an absolute path that may still hold `..` and links. */
export function judgePath(access: Access, path: string, rules: Rules): Judgement {
  if (path.length > LONGEST_PATH || path.includes('\0')) return unparsed('the path is too long or holds a null byte');
  const tool = access === 'Edit' ? 'Edit' : 'Read';
  const named = resolve(path);
  // The system applies `..` after following links, and many tools before.
  const reals = [...new Set([path, named])].map(realPath);
  const restrictions = [...new Set([named, ...reals])].flatMap((candidate) => {
    const rule = access === 'List' && !isFolder(candidate) ? undefined : restrictionOn(tool, candidate, rules);
    return rule ? [byRule(rule, patternsOf(tool, reals))] : [];
  });
  return strictest(restrictions.length > 0 ? restrictions : reals.map((real) => judgeLocation(tool, real, rules)));
}

export function restrictionOn(tool: 'Read' | 'Edit', path: string, rules: Rules): Rule | undefined {
  const rule = rules.find(tool, path);
  if (rule?.verdict !== 'deny' || !isInCwd(path, rules.site) || !isFolder(path)) {
    return rule?.verdict === 'allow' ? undefined : rule;
  }
  // A source folder named `credentials`, or a Python environment named `.env`, is not that secret file.
  return restrictionOn(tool, `${path}/_`, rules);
}

function judgeLocation(tool: 'Read' | 'Edit', path: string, rules: Rules): Judgement {
  const inside = isInCwd(path, rules.site);
  const outside = inside ? undefined : rules.named('outside-folder');
  // Only a rule that names the folder opens it: `**/*.md` is not meant for the whole disk.
  const allowed = rules.find(
    tool,
    path,
    ({ glob }, verdict) => verdict === 'allow' && (!outside || glob?.anchored === true),
  );
  const rule = allowed ?? (inside ? rules.named('inside-folder') : outside);
  const folder = isFolder(path) ? path : dirname(path);
  const patterns = holdsHome(folder, rules.site) ? patternsOf(tool, [path]) : patternsOf(tool, [folder], '/**');
  return rule ? byRule(rule, patterns) : byDefault(patterns);
}

/** A `*` in a name would pass for a wildcard. */
function patternsOf(tool: string, paths: string[], suffix = ''): string[] {
  return paths.some((path) => /[*\p{C}]/u.test(path)) ? [] : paths.map((path) => `${tool}(${path}${suffix})`);
}

/** True of the root, the user's home and the folders between them. */
export function holdsHome(folder: string, site: Site): boolean {
  return site.folders.userHome.some((home) => isInside(home.toLowerCase(), folder.toLowerCase()));
}
