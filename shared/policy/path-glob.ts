import { join, relative } from 'node:path';
import picomatch from 'picomatch';
import { entriesOf, isInside, spellings, splitHome } from './paths.ts';
import type { Place } from './tool-call.ts';

/** A place with each folder's spellings, looked up once for a call. */
export interface Site extends Place {
  folders: Record<keyof Place, string[]>;
}

export function siteOf(place: Place): Site {
  const { cwd, userHome, peerdeckHome } = place;
  return {
    ...place,
    folders: { cwd: spellings(cwd), userHome: spellings(userHome), peerdeckHome: spellings(peerdeckHome) },
  };
}

export function isInCwd(path: string, site: Site): boolean {
  return site.folders.cwd.some((cwd) => isInside(path, cwd));
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]{}()!+@|^$"]/g, '\\$&');
}

/** The folder is compared as text, so characters in its name never act as wildcards. */
export class PathGlob {
  /** Whether it names a folder of its own, as opposed to a kind of file in any folder. */
  readonly anchored: boolean;
  private readonly base: keyof Place | string[];
  private readonly rest: string;
  private readonly regex: RegExp;

  constructor(
    glob: string,
    private readonly nocase: boolean,
  ) {
    const whole = glob.endsWith('/') ? `${glob}**` : glob;
    const split = splitHome(whole);
    this.anchored = !whole.startsWith('**/');
    if (split) [this.base, this.rest] = [split.home, split.rest || '**'];
    else if (!this.anchored) [this.base, this.rest] = [['/'], whole];
    else if (whole.startsWith('/')) {
      const { base, glob: rest } = picomatch.scan(whole.replace(/^\/+/, '/'), { unescape: true });
      [this.base, this.rest] = [spellings(base), rest || '**'];
    } else [this.base, this.rest] = ['cwd', whole.includes('/') ? whole.replace(/^\.\//, '') : `**/${whole}`];
    // A folder named without wildcards stands for all that is in it.
    if (this.anchored && !/[*?[{(]/.test(whole) && this.rest !== '**') this.rest += '{,/**}';
    this.regex = picomatch.makeRe(this.rest, { dot: true, nocase });
  }

  matches(path: string, site: Site): boolean {
    if (this.base === 'peerdeckHome' && worksInHome(site) && isInCwd(path, site)) return false;
    return this.folders(site).some((folder) => {
      if (!(this.nocase ? isInside(path.toLowerCase(), folder.toLowerCase()) : isInside(path, folder))) return false;
      // picomatch's wildcards stop at a line break, which a folder's name may hold.
      const rest = path.slice(folder === '/' ? 1 : folder.length + 1).replace(/[\n\r\u2028\u2029]/g, '_');
      return this.rest === '**' || this.regex.test(rest);
    });
  }

  absolute(site: Site): string[] {
    return this.folders(site).flatMap((folder) => {
      const cwd = site.folders.cwd.find((candidate) => isInside(candidate, folder));
      if (this.base === 'peerdeckHome' && this.rest === '**' && cwd && worksInHome(site)) return allBut(cwd, folder);
      return `${folder === '/' ? '' : escapeGlob(folder)}/${this.rest}`;
    });
  }

  private folders(site: Site): string[] {
    return typeof this.base === 'string' ? site.folders[this.base] : this.base;
  }
}

/** Working in the home's own root earns no exception: the tokens are there. */
function worksInHome({ folders }: Site): boolean {
  const [cwd = '', home = ''] = [folders.cwd.at(-1), folders.peerdeckHome.at(-1)];
  return cwd !== home && isInside(cwd, home);
}

/** A glob can't say "except", so this lists what lies beside each step from `folder` down to `kept`. */
function allBut(kept: string, folder: string): string[] {
  const steps = relative(folder, kept).split('/');
  return steps.flatMap((step, depth) => {
    const parent = join(folder, ...steps.slice(0, depth));
    return entriesOf(parent)
      .filter(({ name }) => name !== step)
      .map((entry) => escapeGlob(join(parent, entry.name)) + (entry.isDirectory() ? '/**' : ''));
  });
}
