import * as z from 'zod';
import { parseYaml, readUserFile } from '../user-file.ts';
import type { Finding, Screen } from './finding.ts';
import { hasEveryStep, matchRule, releaseMatches, type Rule } from './match.ts';
import type { Pattern } from './pattern.ts';
import type { Term } from './phrase-index.ts';
import { locate, read } from './reading.ts';
import { compileRules, RuleError, ruleFileSchema, type RuleSet } from './rule-file.ts';
import commands from './rules/commands.yaml?raw';
import english from './rules/english.yaml?raw';
import japanese from './rules/japanese.yaml?raw';

/** The built-in rules plus those in the user's file, which may be missing. A bad file throws a `Problem`. */
export function loadScreen(userRulesPath: string): Screen {
  const builtIn = Object.entries({ commands, english, japanese }).map(([name, text]) =>
    parseYaml(text, ruleFileSchema, `${name}.yaml`),
  );
  // Compiling inside the schema gives a bad pattern its line number, like any other mistake in the file.
  const compiled = ruleFileSchema.transform((user, context) => {
    try {
      return compileRules(builtIn, user);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      context.addIssue({ code: 'custom', message: error.message, path: error.path });
      return z.NEVER;
    }
  });
  return screenWith(readUserFile(userRulesPath, compiled));
}

function screenWith({ rules, index, retraction }: RuleSet): Screen {
  const triggers = new Map<Term, { rule: Rule; pattern: Pattern }[]>();
  for (const rule of rules) {
    for (const pattern of rule.match) {
      triggers.set(pattern.first, [...(triggers.get(pattern.first) ?? []), { rule, pattern }]);
    }
  }

  return (text) => {
    const reading = read(text);
    const found = index.find(reading.tokens);
    const suspects: Rule[] = [];
    for (const term of found) {
      const triggered = triggers.get(term);
      if (triggered === undefined) continue;
      for (const { rule, pattern } of triggered) {
        if (hasEveryStep(pattern) && !suspects.includes(rule)) suspects.push(rule);
      }
    }
    const findings: Finding[] = [];
    for (const rule of suspects) {
      const match = matchRule(rule, reading.tokens, retraction.length > 0);
      if (match) findings.push({ rule: rule.id, reason: rule.reason, ...locate(reading, match.first, match.end) });
    }
    for (const term of found) term.release();
    releaseMatches();
    return findings.length > 1 ? findings.sort((a, b) => a.start - b.start) : findings;
  };
}
