import { judgePath } from '../judge-path.ts';
import { byDefault, byRule, strictest, unparsed } from '../judgement.ts';
import { isInCwd } from '../path-glob.ts';
import { from, realPath } from '../paths.ts';
import type { Rules } from '../rule-file.ts';
import type { Judgement } from '../tool-call.ts';
import { type FileUse, fileUses, sweepsSecret } from './file-uses.ts';
import { deletesRoot, forcesPush } from './hazards.ts';
import { type Invocation, isReadOnly, readInvocation } from './invocation.ts';
import type { Part } from './part.ts';
import { exactPattern, generalPattern } from './remember.ts';
import { ScriptSplitter } from './split-script.ts';

export function judgeScript(script: string, rules: Rules): Judgement {
  const { parts, failure, budget } = new ScriptSplitter(script, rules.site);
  const judgements = parts.flatMap((part) => judgePart(part, rules, budget));
  return strictest(failure === undefined ? judgements : [unparsed(failure), ...judgements]);
}

function judgePart(part: Part, rules: Rules, budget: { left: number }): Judgement[] {
  const { folder, redirects } = part;
  const call = readInvocation(part.args);
  const hazards = Object.entries({
    'download-to-shell': part.runsDownload,
    'force-push': forcesPush(call),
    'delete-root': deletesRoot(call, folder, rules.site),
    'secret-in-folder': sweepsSecret(call, folder, rules, budget),
  }).flatMap(([id, found]) => (found ? (rules.named(id) ?? []) : []));

  const uses: FileUse[] = [
    ...redirects.map(
      ({ writes, target }): FileUse => ({ access: writes ? 'Edit' : 'Read', path: from(folder, target.text) }),
    ),
    // A wrapper's words are judged as the command that they form.
    ...(part.wraps && call.name !== 'find' ? [] : fileUses(call, folder)),
  ];
  const files = uses
    .map(({ access, path }) => judgePath(access, path, rules))
    .filter(({ verdict }) => verdict !== 'allow');
  const staysInside = files.length === 0 && isInCwd(realPath(folder), rules.site);
  return [...hazards.map((rule) => byRule(rule)), ...judgeCommand(part, call, staysInside, rules), ...files];
}

function judgeCommand(part: Part, call: Invocation, staysInside: boolean, rules: Rules): Judgement[] {
  const { args, redirects, assigns, wrapped, wraps } = part;
  const isCertain = !part.opaque && redirects.every(({ target }) => target.known);
  const isMessage = new Set(
    call.name === 'git:commit' ? call.options.map(({ flag, value }) => flag === '-m' && value?.text) : [],
  );
  // A quoted message can't become an option, so its text need not be known.
  const isKnown = isCertain && args.every(({ known, text, single }) => known || (single && isMessage.has(text)));
  const isBare = isKnown && !assigns && !redirects.some(({ writes }) => writes);
  if (args.length === 0 && isBare) return [];

  const general = isBare && staysInside && !wraps ? generalPattern(part) : undefined;
  const exact = isKnown && args.every(({ known }) => known) ? exactPattern(part, rules.site) : [];
  const patterns = wrapped ? [] : (general ?? exact);
  const asWritten = args.map(({ text }) => text).join(' ');
  const plainly = [call.name.replace(':', ' '), ...call.rest.map(({ text }) => text)].join(' ');
  const matched = args.length > 0 ? [rules.find('Bash', asWritten), rules.find('Bash', plainly)] : [];
  const restrictions = matched.flatMap((rule) =>
    rule && rule.verdict !== 'allow' ? [byRule(rule, wrapped ? [] : exact)] : [],
  );
  if (restrictions.length > 0 || part.plain) return restrictions;

  // `./cat` is whatever the agent has put there.
  const isTrusted = /^(\/(usr\/)?bin\/)?[a-z\d[]+$/.test(args[0]?.text ?? '') && isReadOnly(call);
  const allowed = isBare ? (matched[0] ?? (isTrusted ? rules.named('read-only') : undefined)) : undefined;
  if (allowed) return [byRule(allowed)];
  // The wrapper's own part asks about the whole command, exactly as written.
  return wrapped && args.every(({ known }) => known) && isCertain ? [] : [byDefault(patterns)];
}
