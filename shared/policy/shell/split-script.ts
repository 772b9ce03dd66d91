import { resolve } from 'node:path';
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word } from 'unbash';
import { messageOf } from '../../problem.ts';
import { isFolder, LONGEST_PATH } from '../paths.ts';
import type { Place } from '../tool-call.ts';
import { type Arg, expandWord, UNKNOWN } from './expand.ts';
import type { Part } from './part.ts';
import { KNOWN, programName } from './programs.ts';
import { isOpaque, isQuotedOutput, printedBy, written } from './syntax.ts';
import { unwrap } from './unwrap.ts';

interface Input {
  downloaded: boolean;
  text?: string;
  wrapped?: boolean;
}

const DEEPEST = 100;
const MOST_FOLDERS = 4;

/** Finds every command that a script could run, whichever way its branches go. */
export class ScriptSplitter {
  readonly parts: Part[] = [];
  readonly budget = { left: 20_000 };
  /** Why some of the script could not be followed. */
  failure: string | undefined;
  private folders: string[];
  private readonly variables = new Map<string, string[]>();
  private downloads = 0;
  private depth = 0;
  private textLeft: number;

  constructor(
    script: string,
    private readonly place: Place,
  ) {
    this.folders = [place.cwd];
    this.textLeft = script.length * 8 + 1000;
    this.script(script, { downloaded: false });
  }

  private script(text: string, input: Input): void {
    this.textLeft -= text.length;
    if (this.textLeft < 0 || text.includes('\0')) this.failure ??= 'it is nested too deeply or holds a null byte';
    else this.deeper(() => this.visit(parse(text), input));
  }

  /** A failure stays local, so that a denied command beside it is still found. */
  private deeper(step: () => void): void {
    try {
      if (++this.depth > DEEPEST) this.failure ??= 'it is nested too deeply';
      else step();
    } catch (error) {
      this.failure ??= messageOf(error);
    }
    this.depth--;
  }

  private visit(node: SyntaxNode, input: Input): void {
    this.deeper(() => {
      const before = this.folders;
      if (node.type === 'Script' && node.errors?.[0]) this.failure ??= node.errors[0].message;
      if (node.type === 'For') this.assign(node.name.value, node.wordlist ?? []);
      if (isOpaque(node)) this.addOpaque();

      if (node.type === 'Command') this.command(node, input);
      else if (node.type === 'Redirected') this.redirected(node.command, node.redirects, input);
      else if (node.type === 'Pipeline' && node.commands.length > 1) this.pipeline(node.commands, input);
      else if (/^(AndOr|If|Elif|Case|For|While|Function)$/.test(node.type)) this.branches(node, input);
      else forEachChild(node, (child) => this.visit(child, input));

      if (/^(For|While)$/.test(node.type) && this.folders.length > before.length) this.addOpaque();
      const isApart = /^(Subshell|CommandExpansion|ProcessSubstitution)$/.test(node.type);
      if (isApart || (node.type === 'Statement' && node.background)) this.folders = before;
    });
  }

  /** A `cd` in a branch may or may not have happened, except for what follows it through `&&`. */
  private branches(node: SyntaxNode, input: Input): void {
    const isChain = node.type === 'AndOr' && !node.operators.includes('||');
    let possible = this.folders;
    let isFirst = node.type === 'AndOr';
    forEachChild(node, (child) => {
      this.visit(child, input);
      possible = isFirst ? this.folders : this.limited([...possible, ...this.folders]);
      isFirst = false;
      if (!isChain) this.folders = possible;
    });
    this.folders = possible;
  }

  private pipeline(stages: readonly SyntaxNode[], input: Input): void {
    const { folders, downloads } = this;
    let text = input.text;
    for (const stage of stages) {
      this.visit(stage, { ...input, text, downloaded: input.downloaded || this.downloads > downloads });
      text = stage.type === 'Command' ? printedBy(stage) : undefined;
      this.folders = folders;
    }
  }

  private redirected(body: SyntaxNode, redirects: readonly Redirection[], input: Input): void {
    const fed = this.feed(redirects, input);
    for (const folder of this.folders) {
      const files = this.files(redirects, folder);
      this.parts.push({ args: [], folder, redirects: files, source: '', opaque: files.some(({ writes }) => writes) });
    }
    this.visit(body, fed);
  }

  private command(node: Command, input: Input): void {
    const words = [...(node.name ? [node.name] : []), ...node.args];
    const assignments = node.prefix.filter((item) => item.type === 'Assignment');
    const downloaded = new Set([...assignments, ...words].filter((word) => this.downloadsIn(word, input)));
    const fed = this.feed(node.redirects, input);
    const source = [...[...assignments, ...words].map(({ text }) => text), ...node.redirects.map(written)].join(' ');
    const starts = this.folders;
    const ends: string[] = [];
    for (const folder of starts) {
      const args = words.flatMap((word) => {
        const expanded = word.type === 'Word' ? this.expand(word, folder) : [{ text: word.text, known: true }];
        return expanded.map((arg) => ({ ...arg, downloaded: downloaded.has(word), single: isQuotedOutput(word) }));
      });
      const opaque = [...assignments, ...words].some((word) => word.type === 'Assignment' && /[$`]/.test(word.text));
      const redirects = this.files(node.redirects, folder);
      this.folders = [folder];
      this.run(
        { args, folder, redirects, source, opaque, assigns: assignments.length > 0, wrapped: input.wrapped },
        fed,
      );
      ends.push(...this.folders);
    }
    this.folders = this.limited(ends);
    for (const word of node.name ? words : assignments) {
      if (word.type === 'Assignment') this.assign(word.name, word.value.type === 'Word' ? [word.value] : []);
    }
  }

  private run(part: Part, input: Input): void {
    const [first] = part.args;
    const name = programName(first?.text ?? '');
    const { commands, code, isShell, runsInput, plain } = unwrap(part.args);
    if (KNOWN.downloaders.has(name)) this.downloads++;
    if (plain) this.parts.push({ ...part, plain, wraps: true });
    else {
      const runsDownload = first?.downloaded || code?.downloaded || (runsInput && input.downloaded);
      const opaque = part.opaque || runsInput;
      this.parts.push({ ...part, runsDownload, opaque, wraps: commands.length > 0 || (isShell && !!code) });
    }
    for (const args of commands) {
      const inner = plain ? { ...part, args } : { args, folder: part.folder, redirects: [], source: '', wrapped: true };
      this.deeper(() => this.run(inner, input));
    }
    const script = isShell ? (code?.text ?? (runsInput ? input.text : undefined)) : undefined;
    if (script !== undefined) this.script(script, { downloaded: input.downloaded, wrapped: true });
    if (!/^(eval|command|builtin)$/.test(first?.text ?? '')) this.folders = [part.folder];
    if (/^(cd|pushd|popd)$/.test(name)) this.changeFolder(part);
  }

  private changeFolder({ args, folder }: Part): void {
    const [command, target = { text: this.place.userHome, known: true }] = args.filter(({ text }) => !/^-./.test(text));
    const isPlain = command?.text === 'cd' && args.length === 2 && target.text !== '-';
    const next = resolve(folder, target.text);
    if (!isPlain || next.length > LONGEST_PATH) this.addOpaque();
    if (next.length > LONGEST_PATH) return;
    // A `cd` to a missing folder fails, unless an earlier part makes it.
    this.folders = isFolder(next) || !target.known ? [next] : [folder, next];
  }

  private feed(redirects: readonly Redirection[], input: Input): Input {
    const fed = { ...input };
    for (const redirect of redirects) {
      if (this.downloadsIn(redirect, input) && redirect.operator.startsWith('<')) fed.downloaded = true;
      if (redirect.type === 'HereDoc') fed.text = redirect.body.text;
      if (redirect.type === 'HereString') fed.text = redirect.target?.value ?? '';
    }
    return fed;
  }

  private files(redirects: readonly Redirection[], folder: string): Part['redirects'] {
    return redirects.flatMap((redirect) => {
      if (redirect.type !== 'Redirect' || !redirect.target) return [];
      if (redirect.operator.endsWith('&') && /^(\d+|-)$/.test(redirect.target.text)) return [];
      return this.expand(redirect.target, folder)
        .filter(({ text, known }) => !known || !/^\/dev\/(null|stdout|stderr)$/.test(text))
        .map((target) => ({ writes: redirect.operator.includes('>'), target }));
    });
  }

  private downloadsIn(node: SyntaxNode, input: Input): boolean {
    const before = this.downloads;
    this.visit(node, input);
    return this.downloads > before;
  }

  private assign(name: string, values: readonly Word[]): void {
    const texts = values.flatMap((value) => this.expand(value, this.folders[0] ?? UNKNOWN)).map(({ text }) => text);
    this.variables.set(name, texts);
  }

  private expand(word: Word, folder: string): Arg[] {
    return expandWord(word, { place: this.place, folder, variables: this.variables, budget: this.budget });
  }

  private limited(folders: string[]): string[] {
    const distinct = [...new Set(folders)];
    if (distinct.length > MOST_FOLDERS) this.failure ??= 'it could be running in too many folders';
    return distinct.slice(0, MOST_FOLDERS);
  }

  private addOpaque(): void {
    this.parts.push({ args: [], folder: this.place.cwd, redirects: [], source: '', opaque: true });
  }
}
