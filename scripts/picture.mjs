// Pictures the real dashboard, with command-backed peers at work on a small repository.
// Usage: npm run picture -- [--size 80x24] [--light] [--type LINE]... [--out FILE]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { emulate, whenShown } from '../test/support/emulator.mjs';
import { svgOf } from './screen-svg.mjs';

const { values } = parseArgs({
  options: {
    size: { type: 'string', default: '100x31' },
    light: { type: 'boolean' },
    type: { type: 'string', multiple: true, default: [] },
    out: { type: 'string', default: 'docs/dashboard.svg' },
  },
});
const [cols, rows] = values.size.split('x').map(Number);
const root = mkdtempSync(join(tmpdir(), 'peerdeck-picture-'));
const cwd = join(root, 'shop');
const env = { PATH: process.env.PATH, HOME: root, LANG: 'C.UTF-8' };
const run = (program, ...args) => execFileSync(program, args, { cwd, env, stdio: 'pipe' });
const cli = [process.execPath, resolve('dist/cli.js')];

mkdirSync(cwd);
const source = (limit) => `export function canRetry(attempt) {\n  return attempt ${limit};\n}\n`;
writeFileSync(join(cwd, 'retry.js'), source('< 3'));
run('git', 'init', '-q');
run('git', 'add', '.');
run(
  'git',
  '-c',
  'user.name=Example',
  '-c',
  'user.email=example@example.com',
  'commit',
  '-qm',
  'Limit retries to three',
);
writeFileSync(join(cwd, 'retry.js'), source('<= 5'));
const team = { files: 'peerdeck search files -', history: 'peerdeck search history -', shell: 'sh', watcher: 'sh' };
for (const [alias, command] of Object.entries(team)) run(...cli, 'add', alias, '--exec', command);

const { terminal, pty, exited } = emulate([...cli, 'up'], { cols, rows, cwd, env });
const enter = (line, shown) => (pty.write(`${line}\r`), whenShown(terminal, shown));
try {
  await whenShown(terminal, /4 of 4 active/);
  await enter('@files rm -rf build', /anyway\?/);
  await enter('@watcher tail -n 1 -f retry.js', /watcher running/);
  await enter('@history retries', /history done/);
  await enter('@shell git diff | tail -n 5', /shell done/);
  for (const line of values.type) {
    pty.write(`${line}\r`);
    await sleep(700);
  }
  await sleep(1100);
  writeFileSync(values.out, svgOf(terminal, values.light));
} finally {
  pty.kill('SIGTERM');
  await exited;
  rmSync(root, { recursive: true });
}
