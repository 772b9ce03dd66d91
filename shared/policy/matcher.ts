import { domainToASCII } from 'node:url';
import { Problem } from '../problem.ts';
import { PathGlob, type Site } from './path-glob.ts';
import type { ToolCall } from './tool-call.ts';

type Tool = ToolCall['tool'];
const TOOLS: Tool[] = ['Bash', 'Read', 'Edit', 'Fetch', 'Other'];

export interface Matcher {
  tool: Tool;
  /** The subject is a resolved path, a command's words, a host or a tool's name. */
  matches: (subject: string, site: Site) => boolean;
  glob?: PathGlob;
}

/** Forms that would load and then never match. */
const PATH_TRAPS: [RegExp, string][] = [
  [/(^|\/)\.\.(\/|$)|^\.$|\/\.(\/|$)/, 'paths are resolved before matching, so write it without "." or ".."'],
  [/^~[^/]|^\$(?!\{?(PEERDECK_)?HOME\}?(\/|$))|.\$\{?[A-Z]/, 'only a leading ~, $HOME or $PEERDECK_HOME is expanded'],
  [/^!/, 'put exceptions under "unless"'],
  [/\\\w/, 'separate folders with "/"'],
  [/^["']|, /, 'write one path, with no quotes inside the brackets'],
];
const TRAPS: Record<Tool, [RegExp, string][]> = {
  Read: PATH_TRAPS,
  Edit: PATH_TRAPS,
  Bash: [
    [/[|;&<>`]|\$\(/, 'commands are judged part by part, so name one command, with no pipe, list or redirection'],
    [/^\w+=/, 'name the command without the variables before it'],
    [/["'$]|(^| )~/, 'words are matched after quotes, ~ and variables are resolved, so write the result'],
    [/:\*$/, 'end with " *" instead of ":*"'],
  ],
  Fetch: [[/[/\s@?]|^[^[]*:/, 'give a host alone, such as Fetch(example.com) or Fetch(*.example.com)']],
  Other: [
    [/\s/, "give one tool's name"],
    [/^(bash|read|edit|write|fetch)$/i, 'use Bash(...), Read(...), Edit(...) or Fetch(...) for that tool'],
  ],
};

/** Compiles `Tool(argument)`. A rule that restricts ignores letter case; one that allows does not. */
export function compileMatcher(text: string, restricts: boolean): Matcher {
  const [, name, given] = /^(\w+)(?:\((.*)\))?$/.exec(text.trim()) ?? [];
  const tool = TOOLS.find((known) => known === name);
  if (!tool) throw new Problem(`"${text}" must be one of ${TOOLS.map((known) => `${known}(...)`).join(', ')}.`);
  const isPath = tool === 'Read' || tool === 'Edit';
  const argument = given?.trim() ?? (isPath ? '**/*' : '*');
  if (argument === '') throw new Problem(`"${text}" has nothing in its brackets.`);
  if (/\)[\s,]*(Bash|Read|Edit|Fetch|Other)\(/.test(text))
    throw new Problem(`"${text}" is several patterns. Write a list.`);
  const trap = TRAPS[tool].find(([form]) => form.test(argument));
  if (trap) throw new Problem(`"${text}" would never match: ${trap[1]}.`);

  if (isPath) {
    const glob = new PathGlob(argument, restricts);
    return { tool, glob, matches: (path, site) => glob.matches(path, site) };
  }
  const fold = (words: string): string => (restricts ? words.toLowerCase() : words);
  const pattern = tool === 'Fetch' ? hostOf(domainToASCII(argument) || argument) : fold(argument.replace(/\s+/g, ' '));
  const forms = pattern.endsWith(' *') ? [pattern, pattern.slice(0, -2)] : [pattern];
  return { tool, matches: (subject) => forms.some((form) => fits(fold(subject), form)) };
}

export function hostOf(hostname: string): string {
  return hostname.toLowerCase().replace(/\.$/, '');
}

/** `*` stands for any text, slashes included. There is no backtracking, since commands can be long. */
function fits(text: string, pattern: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let end = first.length;
  for (const piece of middle) {
    const start = text.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return text.length - last.length >= end && text.endsWith(last);
}
