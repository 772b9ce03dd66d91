import * as z from 'zod';
import { messageOf } from '../problem.ts';
import { parseYaml, readUserFile } from '../user-file.ts';
import { compileMatcher, type Matcher } from './matcher.ts';
import type { Site } from './path-glob.ts';
import builtInText from './rules.yaml?raw';
import type { Judgement, ToolCall } from './tool-call.ts';

export interface Rule {
  id: string;
  verdict: Judgement['verdict'];
  reason: string;
  match: Matcher[];
  unless: Matcher[];
}

const STRICTEST_FIRST = ['deny', 'ask', 'allow'] as const;
const RESERVED = ['default', 'unparsed'];
const lines = z.union([z.string(), z.array(z.string()).min(1)], 'expected a pattern such as Bash(make *), or a list');
const written = z.strictObject({
  id: z.string().regex(/^[a-z][a-z0-9-]*$/, 'use lower-case letters, digits and dashes'),
  verdict: z.enum(STRICTEST_FIRST),
  reason: z.string().trim().min(1),
  match: lines,
  unless: lines.nullish(),
});
// A built-in rule with no `match` is recognised by code, which finds it by its id.
const builtInRule = written.partial({ match: true });

function compile(rule: z.infer<typeof builtInRule>, context: z.RefinementCtx): Rule {
  const compileAll = (key: 'match' | 'unless', restricts: boolean, tools?: Matcher[]): Matcher[] =>
    [rule[key] ?? []].flat().flatMap((text, position) => {
      const refuse = (message: string): [] => {
        context.addIssue({ code: 'custom', message, path: Array.isArray(rule[key]) ? [key, position] : [key] });
        return [];
      };
      try {
        const matcher = compileMatcher(text, restricts);
        const applies = tools?.some(({ tool }) => tool === matcher.tool) ?? true;
        return applies ? [matcher] : refuse(`"${text}" excepts nothing: "match" has no ${matcher.tool} pattern.`);
      } catch (error) {
        return refuse(messageOf(error));
      }
    });
  const match = compileAll('match', rule.verdict !== 'allow');
  return { ...rule, match, unless: compileAll('unless', rule.verdict === 'allow', match) };
}

/** The rules in force, strictest first. */
export function loadRules(userPolicyPath: string): Rule[] {
  const builtIn = parseYaml(builtInText, z.array(builtInRule.transform(compile)), 'rules.yaml');
  const ids = builtIn.map(({ id }) => id);
  const userFile = z
    .strictObject({
      rules: z.array(written.transform(compile)).nullish(),
      off: z.array(z.enum(ids, `not a built-in rule. Choose from ${ids.join(', ')}.`)).nullish(),
    })
    .superRefine(({ rules }, context) => {
      const taken = new Set([...RESERVED, ...ids]);
      for (const [position, { id }] of (rules ?? []).entries()) {
        const message = `the id "${id}" is taken. Choose another.`;
        if (taken.has(id)) context.addIssue({ code: 'custom', message, path: ['rules', position, 'id'] });
        taken.add(id);
      }
    });
  const { rules, off } = readUserFile(userPolicyPath, userFile);
  const all = [...builtIn.filter(({ id }) => !off?.includes(id)), ...(rules ?? [])];
  return STRICTEST_FIRST.flatMap((verdict) => all.filter((rule) => rule.verdict === verdict));
}

/** The rules, applied to one call. */
export class Rules {
  constructor(
    private readonly all: Rule[],
    readonly site: Site,
  ) {}

  /** Undefined when the user has switched it off. */
  named(id: string): Rule | undefined {
    return this.all.find((rule) => rule.id === id);
  }

  /** The strictest rule that matches. What may not be read may not be edited, or a move would uncover it. */
  find(
    tool: ToolCall['tool'],
    subject: string,
    among: (matcher: Matcher, verdict: Rule['verdict']) => boolean = () => true,
  ): Rule | undefined {
    return this.all.find(({ verdict, match, unless }) => {
      const hits = (matcher: Matcher): boolean =>
        (matcher.tool === tool || (tool === 'Edit' && matcher.tool === 'Read' && verdict === 'deny')) &&
        matcher.matches(subject, this.site);
      return match.some((matcher) => among(matcher, verdict) && hits(matcher)) && !unless.some(hits);
    });
  }
}
