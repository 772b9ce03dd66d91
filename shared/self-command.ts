import { realpathSync } from 'node:fs';
import { delimiter } from 'node:path';
import { findProgram } from './agent-programs.ts';
import type { Definition } from './definition.ts';
import { DEFAULT_HOME, type Home } from './home.ts';
import { shellWord } from './text.ts';

/** The script of the running `peerdeck`. */
export function selfScript(): string {
  return realpathSync(process.argv[1] ?? '');
}

let program: string | undefined;

function spellProgram(): string {
  // npm and npx put their own folders on the path of this process alone, not of the user's next terminal.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const [found, script] = [findProgram('peerdeck', folders), selfScript()];
  return found && realpathSync(found) === script ? 'peerdeck' : `${shellWord(process.execPath)} ${shellWord(script)}`;
}

/** A `peerdeck` command line that works when pasted into any other terminal. */
export function pasteable(home: Home, ...words: string[]): string {
  program ??= spellProgram();
  const prefix = home.root === DEFAULT_HOME ? '' : `PEERDECK_HOME=${shellWord(home.root)} `;
  return `${prefix}${program} ${words.map(shellWord).join(' ')}`;
}

/** The command line that makes an agent active, and where it goes. */
export function howToStart(home: Home, { alias, cwd, runtime }: Definition): { command: string; where: string } {
  const where = 'in another terminal';
  if (runtime.kind !== 'open') return { command: pasteable(home, 'peer', alias), where };
  if (runtime.program === 'mcp')
    return { command: pasteable(home, 'mcp', alias), where: 'as an MCP server of its program' };
  return { command: `cd ${shellWord(cwd)} && claude --plugin-dir ${shellWord(home.peerFile(alias, 'plugin'))}`, where };
}
