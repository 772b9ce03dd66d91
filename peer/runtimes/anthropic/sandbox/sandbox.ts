import { lstatSync, mkdtempSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
// The package's manager always starts a proxy and a bridge process, which nothing here needs and a SIGKILL would
// leave behind, and it reads brackets in file names as wildcards. Its version is pinned for these imports.
import {
  cleanupBwrapMountPoints,
  wrapCommandWithSandboxLinux,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js';
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { isInside, realPath } from '../../../../shared/policy/paths.ts';
import { Problem } from '../../../../shared/problem.ts';
import { trustedProgram } from '../programs.ts';
import type { Workplace } from '../workplace.ts';
import { Surveyor } from '../../survey.ts';

const DEVICES = ['/dev/null', '/dev/stdout', '/dev/stderr'];

type Confinement = Pick<
  Parameters<typeof wrapCommandWithSandboxMacOS>[0],
  'command' | 'binShell' | 'needsNetworkRestriction' | 'readConfig' | 'writeConfig'
>;

/** The user's next git command would obey such a file, outside the sandbox. */
function undoPlanted(paths: string[]): void {
  const planted = paths.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  for (const path of planted) rmSync(path, { recursive: true });
  if (planted.length > 0) throw new Problem(`A command may not add git settings. Removed: ${planted.join(', ')}`);
}

/** Confines one task's commands. */
export class Sandbox {
  private readonly surveyor: Surveyor;
  private temp?: string;

  constructor(
    private readonly place: Workplace,
    private readonly mayWrite: boolean,
  ) {
    this.surveyor = new Surveyor(place);
  }

  /** Whether every protected file in the agent's folder can be found, and so hidden. */
  async isTight(): Promise<boolean> {
    return (await this.surveyor.survey()).isWhole;
  }

  /** Hands `start` the command in its confined form, and the variables that it needs there. */
  async confine(
    command: string,
    network: boolean,
    start: (confined: string, env: NodeJS.ProcessEnv) => Promise<string>,
  ): Promise<string> {
    const { cwd } = this.place;
    const home = realPath(this.place.home.root);
    if (cwd === home)
      throw new Problem("No command can run in the Peerdeck home itself, which holds the team's tokens.");
    const temp = (this.temp ??= this.makeTemp());
    const { hidden, readOnly, absent } = await this.surveyor.survey();
    const run: typeof start = (confined, variables) => start(confined, variables).finally(() => undoPlanted(absent));
    const confinement: Confinement = {
      command,
      binShell: this.program('bash'),
      needsNetworkRestriction: !network,
      readConfig: { denyOnly: [...new Set([home, ...hidden])], allowWithinDeny: isInside(cwd, home) ? [cwd] : [] },
      writeConfig: { allowOnly: [...DEVICES, temp, ...(this.mayWrite ? [cwd] : [])], denyWithinAllow: readOnly },
    };
    const cache = join(temp, 'cache');
    const env = { TMPDIR: temp, XDG_CACHE_HOME: cache, npm_config_cache: join(cache, 'npm') };
    if (process.platform === 'darwin') return run(wrapCommandWithSandboxMacOS(confinement), env);
    const confined = await this.forLinux(confinement, home);
    // The command has its own session already. In a second one, a pause would not reach it.
    return run(confined.replace(' --new-session ', ' '), env).finally(() => cleanupBwrapMountPoints());
  }

  private forLinux(confinement: Confinement, elsewhere: string): Promise<string> {
    const programs = { bwrapPath: this.program('bwrap'), ripgrepConfig: { command: this.program('rg') } };
    // The package guards a list of names in the process's folder by planting device files there, on which
    // "git add -A" fails and which a SIGKILL leaves behind. It reads the folder before its first await.
    const before = process.cwd();
    process.chdir(elsewhere);
    try {
      return wrapCommandWithSandboxLinux({ ...confinement, ...programs, mandatoryDenySearchDepth: 0 });
    } finally {
      process.chdir(before);
    }
  }

  private program(name: string): string {
    const path = trustedProgram(name, this.place.cwd);
    if (!path) throw new Problem(`The sandbox needs ${name}, installed outside the agent's folder.`);
    return path;
  }

  private makeTemp(): string {
    const temp = realPath(mkdtempSync(join(tmpdir(), 'peerdeck-task-')));
    this.place.onLeave(() => rm(temp, { recursive: true, force: true }));
    return temp;
  }
}
