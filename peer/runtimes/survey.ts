import type { Dirent } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import picomatch from 'picomatch';
import type { Home } from '../../shared/home.ts';
import { restrictionOn } from '../../shared/policy/judge-path.ts';
import { entriesOf, isFolder, isInside, realPath, statOf } from '../../shared/policy/paths.ts';
import { deniedReadGlobs } from '../../shared/policy/policy.ts';
import type { Rules } from '../../shared/policy/rule-file.ts';
import { gitSettingsIn } from './git-settings.ts';
import { walk } from './walk.ts';

const MOST_INSIDE = 300_000;
const MOST_PER_OUTSIDE_ROOT = 10_000;
/** Where people export their keys, or have typed them. */
const SHELL_FILE = /^\.((bash|zsh)\w*|z?profile|\w*_history)$/;
/** Installed packages and interpreters carry certificates and sample keys, which programs need and nobody guards. */
const INSTALLED = new Set(['node_modules', 'site-packages']);

/** The policy as lists of real paths, which is all that a sandbox understands. */
export interface Survey {
  hidden: string[];
  readOnly: string[];
  /** Git settings that must not come to exist. A sandbox can guard only what is there. */
  absent: string[];
  /** False if the agent's folder was too large to look through. */
  isWhole: boolean;
}

type Guard = 'hidden' | 'readOnly' | 'none';

export class Surveyor {
  private readonly guards = new Map<string, Guard>();
  private outside?: string[];

  constructor(private readonly place: { cwd: string; home: Home; rules: Rules }) {}

  /** The agent's folder is looked through each time, and what lies around it once a task. */
  async survey(): Promise<Survey> {
    this.outside ??= await this.hiddenOutside();
    const hidden = [...this.outside];
    const readOnly: string[] = [];
    const absent: string[] = [];
    const isWhole = await walk(this.place.cwd, MOST_INSIDE, (path, entry) => {
      if (entry.name === '.git' && entry.isDirectory()) {
        for (const setting of gitSettingsIn(path)) (statOf(setting) ? readOnly : absent).push(setting);
        return false;
      }
      const guard = this.guardOf(path, entry);
      if (guard === 'hidden') hidden.push(path);
      if (guard === 'readOnly' && !readOnly.some((folder) => isInside(path, folder))) readOnly.push(path);
      return guard !== 'hidden' && !INSTALLED.has(entry.name);
    });
    // A link named like a secret stands for its target, but hiding a folder above the agent's would hide that too.
    const reals = hidden.map(realPath).filter((path) => statOf(path) && !isInside(this.place.cwd, path));
    return { hidden: [...new Set(reals)], readOnly, absent, isWhole };
  }

  private guardOf(path: string, entry: Dirent): Guard {
    const key = entry.isDirectory() ? `${path}/` : path;
    let guard = this.guards.get(key);
    if (!guard) {
      // What may not be read may not be edited, so most files need one look.
      const isFree = !restrictionOn('Edit', path, this.place.rules);
      guard = isFree ? 'none' : this.isDenied(path) ? 'hidden' : 'readOnly';
      this.guards.set(key, guard);
    }
    return guard;
  }

  private isDenied(path: string): boolean {
    return restrictionOn('Read', path, this.place.rules)?.verdict === 'deny';
  }

  /** The whole disk can't be searched. This takes what rules name, and the likeliest places for what they describe. */
  private async hiddenOutside(): Promise<string[]> {
    const { cwd, home, rules } = this.place;
    const bases = deniedReadGlobs(home.policy, rules.site).map((glob) =>
      picomatch.scan(glob.replace(/\{,\/\*\*\}$/, ''), { unescape: true }),
    );
    const named = bases.map(({ base }) => base).filter((base) => base.length > 1 && !isInside(base, '/proc'));
    const above = ancestorsOf(cwd).flatMap((folder) => entriesOf(folder).map(({ name }) => join(folder, name)));
    const hidden = [...named, ...above].filter((path) => this.isDenied(path));
    for (const { name } of entriesOf(homedir())) if (SHELL_FILE.test(name)) hidden.push(join(homedir(), name));

    const roots = [homedir(), dirname(cwd), ...named.filter((base) => isFolder(base) && !hidden.includes(base))];
    for (const root of new Set(roots.filter((folder) => folder !== '/' && !isInside(folder, cwd)))) {
      await walk(root, MOST_PER_OUTSIDE_ROOT, (path, { name }) => {
        if (path === cwd || name === '.git' || INSTALLED.has(name)) return false;
        // A hidden folder is often a huge cache, and keeps any login at its top.
        const isInHidden = /\/\.(?!config\/)[^/]*\/[^/]*$/.test(path.slice(root.length));
        if (!this.isDenied(path)) return !isInHidden;
        hidden.push(path);
        return false;
      });
    }
    return hidden;
  }
}

function ancestorsOf(path: string): string[] {
  return path === '/' ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}
