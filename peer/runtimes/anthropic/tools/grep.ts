import { execFile } from 'node:child_process';
import { relative } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod';
import { MIB } from '../../../../shared/limits.ts';
import { isFolder, statOf } from '../../../../shared/policy/paths.ts';
import { Problem } from '../../../../shared/problem.ts';
import { clip } from '../../../../shared/text.ts';
import { allowedEnvironment, trustedProgram } from '../programs.ts';
import descriptions from '../prompts/tools.json';
import { walk } from '../../walk.ts';
import type { Workplace } from '../workplace.ts';
import { scrub } from './output.ts';
import { defineTool, type Tool } from './tool.ts';

const FILES_PER_RUN = 500;
const MOST_FILES = 200_000;
const OUTPUT_CHARS = 30_000;
const LINE_CHARS = 500;
const TIMEOUT_MS = 60_000;

const shape = {
  pattern: z.string().min(1),
  path: z.string().optional(),
  glob: z.string().optional(),
  ignore_case: z.boolean().optional(),
  files_only: z.boolean().optional(),
  context: z.int().min(0).max(20).optional(),
};
type Search = z.infer<z.ZodObject<typeof shape>>;

/** The SDK's grep can't leave files out, so here the search is given only the files that the policy allows. */
export function grepTool(place: Workplace): Tool {
  return defineTool('Grep', descriptions.Grep, shape, (input) => ({
    subject: input.pattern,
    async clear() {
      const root = await place.reach('Read', input.path || '.');
      return () => search(place, root, input);
    },
  }));
}

function outputOfProgram(place: Workplace, program: string, args: string[]): Promise<string> {
  const env = allowedEnvironment(place.env, { network: false });
  const options = { cwd: place.cwd, env, signal: place.job.signal, timeout: TIMEOUT_MS, maxBuffer: 32 * MIB };
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      // Both programs exit with 1 when nothing matches, and with 2 when one file of many is unreadable.
      if (!error || error.code === 1 || (stdout && !error.killed)) resolve(stdout);
      else reject(new Problem(`The search failed. ${stderr || 'Narrow it with path or glob.'}`));
    });
  });
}

async function filesUnder(place: Workplace, root: string, rg: string | undefined): Promise<string[]> {
  if (rg) {
    const args = ['--no-config', '--files', '--hidden', '--null', '--glob=!.git', '--glob=!node_modules', '--', root];
    return (await outputOfProgram(place, rg, args)).split('\0').filter(Boolean);
  }
  const files: string[] = [];
  const isWhole = await walk(root, MOST_FILES, (path, entry) => {
    if (entry.isFile()) files.push(path);
    return entry.name !== '.git' && entry.name !== 'node_modules';
  });
  if (!isWhole) throw new Problem('That folder is too large to search. Narrow it with path.');
  return files;
}

async function search(place: Workplace, root: string, input: Search): Promise<string> {
  const rg = trustedProgram('rg', place.cwd);
  const program = rg ?? trustedProgram('grep', place.cwd);
  if (!program) throw new Problem('Neither ripgrep nor grep is installed.');
  const isOneFile = !isFolder(root);
  if (isOneFile && !statOf(root)?.isFile()) throw new Problem(`There is no file or folder ${input.path}.`);
  const glob = input.glob || '**';
  const fits = picomatch(glob, { dot: true, basename: !glob.includes('/') });
  const files = isOneFile
    ? [root]
    : (await filesUnder(place, root, rg)).filter(
        (file) => fits(relative(root, file)) || fits(relative(place.cwd, file)),
      );
  const options = [
    ...(rg ? ['--no-config', '--no-heading', '--sort=path'] : ['-E', '-I']),
    input.files_only ? '-l' : '-nH',
    ...(input.ignore_case ? ['-i'] : []),
    ...(input.context ? [`-C${input.context}`] : []),
  ];

  let found = '';
  files.sort();
  for (let start = 0; start < files.length && found.length <= OUTPUT_CHARS; start += FILES_PER_RUN) {
    const batch = files.slice(start, start + FILES_PER_RUN).filter((file) => isOneFile || place.mayShow(file));
    if (batch.length === 0) continue;
    // A bare "-" would mean standard input.
    const names = batch.map((file) => relative(place.cwd, file).replace(/^-/, './-'));
    const output = await outputOfProgram(place, program, [...options, '-e', input.pattern, '--', ...names]);
    found += scrub(output).replace(/.+/g, (line) => clip(line, LINE_CHARS));
  }
  if (found.length <= OUTPUT_CHARS) return found || 'No matches.';
  return `${clip(found, OUTPUT_CHARS)}\n[There are more matches. Narrow the search.]`;
}
