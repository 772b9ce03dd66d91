import { basename } from 'node:path';
import picomatch from 'picomatch';
import { type Access, restrictionOn } from '../judge-path.ts';
import { entriesOf, from, isFolder, LONGEST_PATH, realPath, statOf } from '../paths.ts';
import type { Rules } from '../rule-file.ts';
import type { Arg } from './expand.ts';
import { hasOption, type Invocation } from './invocation.ts';

export interface FileUse {
  access: Access;
  path: string;
}

const ACCESS = { list: 'List', read: 'Read', copy: 'Read', edit: 'Edit' } as const;

function fileOperands(call: Invocation): Arg[] {
  const { script } = call.program;
  return script.size > 0 && !hasOption(call, script) ? call.operands.slice(1) : call.operands;
}

export function fileUses(call: Invocation, folder: string): FileUse[] {
  const { name, program, options, leading } = call;
  const use = (access: Access, text: string): FileUse => ({ access, path: from(folder, text) });
  const guess = (text: string): FileUse[] => possiblePaths(text, folder).map((path) => use('Read', path));
  const kind = program.operands;
  if (kind === 'text') return [];

  const inOptions = options.flatMap(({ flag, value }) => {
    if (!value) return guess(flag.slice(2));
    if (program.text.has(flag)) return [];
    if (program.writes.has(flag)) return /^(-|\/dev\/null)$/.test(value.text) ? [] : [use('Edit', value.text)];
    return program.reads.has(flag) ? [use('Read', value.text)] : guess(value.text);
  });
  const operands = fileOperands(call).filter(({ text }) => text !== '/dev/null');
  const inPlace = name === 'sed' && hasOption(call, /^(-i|--in-place)$/);
  const target = /^(cp|mv|install|ln)$/.test(name) ? operands.at(-1)?.text : undefined;
  const intoFolder = target !== undefined && isFolder(from(folder, target));
  const inOperands = operands.flatMap(({ text }, at) => {
    if (!kind) return name === 'dd' && text.startsWith('of=') ? [use('Edit', text.slice(3))] : guess(text);
    const isLast = at === operands.length - 1;
    const own = use(inPlace || (kind === 'copy' && isLast) ? 'Edit' : ACCESS[kind], text);
    return intoFolder && !isLast ? [own, use('Edit', `${target}/${basename(text)}`)] : [own];
  });
  return [...leading.flatMap(({ text }) => guess(text)), ...inOptions, ...inOperands];
}

/** The files that a word of unknown meaning may name, as in `@file`, `key=file` and `HEAD:file`. Prose names none. */
function possiblePaths(text: string, folder: string): string[] {
  if (text.length > LONGEST_PATH || /^(?!file:)\w+:\/\//.test(text)) return [];
  const forms = [/^[^=]*=[@<]?/, /^[^@]*@/, /^file:\/\/|^[^:]*:/].map((prefix) => text.replace(prefix, ''));
  return [...new Set([text, ...forms])].filter((path) => {
    if (path === '' || path === '/dev/null') return false;
    if (statOf(from(folder, path))) return true;
    // `/api/users` is no file unless `/api` exists.
    if (path.startsWith('/')) return isFolder(path.split('/', 2).join('/'));
    // A missing `fix/credentials` is more likely a branch or a test's name.
    return /(^|\/)\./.test(path) && !/\s/.test(path);
  });
}

/** Whether the command would read a protected file just by going through a folder. True when it can't tell. */
export function sweepsSecret(call: Invocation, folder: string, rules: Rules, budget: { left: number }): boolean {
  const { name, program, options } = call;
  const named = fileOperands(call).map(({ text }) => from(folder, text));
  // Outside a repository, git compares two folders file by file.
  const comparesFolders = name === 'git:diff' && named.length === 2 && named.every(isFolder);
  if (!(program.deep.has('always') || hasOption(call, program.deep) || comparesFolders)) return false;

  const valuesOf = (wanted: string): string[] =>
    options.flatMap(({ flag, value }) => (flag === wanted && value?.text && name.endsWith('grep') ? [value.text] : []));
  const simple = (glob: string): boolean => /^\*?[\w.-]+$/.test(glob);
  const [included, skipped] = [valuesOf('--include'), valuesOf('--exclude-dir')];
  const isFiltered = included.length > 0 && included.every(simple) && valuesOf('--exclude').length === 0;
  const isRead = isFiltered ? picomatch(included, { dot: true }) : (): boolean => true;
  const skipsHidden = program.undotted && !hasOption(call, /^(--hidden|--i?glob|--type|--unrestricted|-[.ugt])$/);

  const sources = program.operands === 'copy' ? named.slice(0, -1) : named;
  const pending = (named.length > 0 ? sources : [folder]).filter(isFolder).map(realPath);
  for (let parent = pending.pop(); parent !== undefined; parent = pending.pop()) {
    for (const entry of entriesOf(parent)) {
      if (--budget.left < 0) return true;
      if (skipsHidden && entry.name.startsWith('.')) continue;
      const path = `${parent === '/' ? '' : parent}/${entry.name}`;
      if (entry.isDirectory()) {
        if (!skipped.includes(entry.name)) pending.push(path);
      } else if (entry.isSymbolicLink()) {
        // grep -r and rg pass links by; the others may follow one to anywhere.
        if (!/grep$|^rg$/.test(name) || hasOption(call, /^(-[RL]|--follow|--dereference-recursive)$/)) return true;
      } else if (isRead(entry.name) && restrictionOn('Read', path, rules)) return true;
    }
  }
  return false;
}
