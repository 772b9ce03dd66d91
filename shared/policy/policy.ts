import { fileURLToPath } from 'node:url';
import { messageOf } from '../problem.ts';
import { holdsHome, judgePath } from './judge-path.ts';
import { byDefault, byRule, strictest, unparsed } from './judgement.ts';
import { hostOf } from './matcher.ts';
import { siteOf } from './path-glob.ts';
import { from, LONGEST_PATH, realPath, splitHome } from './paths.ts';
import { loadRules, Rules } from './rule-file.ts';
import { judgeScript } from './shell/judge-script.ts';
import type { Judgement, Place, Policy, ToolCall } from './tool-call.ts';

/** The built-in rules plus those in the user's file, which may be missing. A bad file throws a `Problem`. */
export function loadPolicy(userPolicyPath: string): Policy {
  const all = loadRules(userPolicyPath);
  return (call, place) => {
    try {
      return judge(call, new Rules(all, siteOf(place)));
    } catch (error) {
      return unparsed(messageOf(error));
    }
  };
}

/**
 * Absolute globs of what may not be read, for picomatch with `dot` and `nocase`. Some use braces and `!(...)`.
 * A rule's `unless` is not expressed, so the globs can only deny more than the policy does.
 */
export function deniedReadGlobs(userPolicyPath: string, place: Place): string[] {
  const site = siteOf(place);
  const globs = loadRules(userPolicyPath)
    .flatMap(({ verdict, match }) => (verdict === 'deny' ? match : []))
    .flatMap(({ tool, glob }) => (tool === 'Read' && glob ? glob.absolute(site) : []));
  return [...new Set(globs)];
}

/** The rules as they stand for one place, for code that looks at many paths. */
export function rulesAt(userPolicyPath: string, place: Place): Rules {
  return new Rules(loadRules(userPolicyPath), siteOf(place));
}

function judge(call: ToolCall, rules: Rules): Judgement {
  if (call.tool === 'Bash') return judgeScript(call.command, rules);
  if (call.tool === 'Other') return judgeName('Other', call.name, rules);
  if (call.tool !== 'Fetch') return judgeFile(call.tool, call.path, rules);
  const url = new URL(call.url);
  if (url.protocol === 'file:') return strictest([judgeFile('Read', fileURLToPath(url), rules), byDefault([])]);
  if (!/^https?:$/.test(url.protocol)) return unparsed('the address is not http or https');
  const host = hostOf(url.hostname);
  return judgeName('Fetch', host, rules, url.port ? `${host}:${url.port}` : host);
}

function judgeFile(tool: 'Read' | 'Edit', given: string, rules: Rules): Judgement {
  const { site } = rules;
  const split = splitHome(given);
  const path = split ? `${site[split.home]}/${split.rest}` : from(site.cwd, given);
  const wipes = tool === 'Edit' && path.length <= LONGEST_PATH && holdsHome(realPath(path), site);
  const rule = wipes ? rules.named('delete-root') : undefined;
  if (rule) return byRule(rule);
  // A tool may or may not expand the prefix.
  return strictest([...new Set([path, from(site.cwd, given)])].map((meant) => judgePath(tool, meant, rules)));
}

function judgeName(tool: 'Fetch' | 'Other', name: string, rules: Rules, shown = name): Judgement {
  const patterns = /^[^\s*()\p{C}]+$/u.test(shown) ? [`${tool}(${shown})`] : [];
  const rule = rules.find(tool, name);
  return rule ? byRule(rule, patterns) : byDefault(patterns);
}
