import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { build } from 'esbuild';
import { notices } from './notices.mjs';
import { plugins } from './plugins.mjs';
import { changedAt, STAMP } from './stamp.mjs';

const ENTRY = 'dist/cli.js';
const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt';
/** The sandbox's helper, which keeps commands from Unix sockets. It looks for this beside its own chunk's folder. */
const HELPERS = ['x64', 'arm64'].map((arch) => `vendor/seccomp/${arch}/apply-seccomp`);
const SETTINGS = ['package-lock.json', 'tsconfig.json', ...readdirSync('scripts').map((name) => `scripts/${name}`)];
/** A running process loads the chunks of its own build, however many builds later. */
const KEEP_OLD_CHUNKS_MS = 30 * 24 * 60 * 60 * 1000;

/** How Peerdeck's source is bundled, whatever the entry point. */
export const bundling = {
  absWorkingDir: process.cwd(),
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  loader: { '.md': 'text', '.yaml': 'text', '.sh': 'text' },
  define: { 'process.env.NODE_ENV': '"production"' },
  // Bundled CommonJS may require Node's own modules and nothing else, so ws does without its optional add-ons.
  external: ['bufferutil', 'utf-8-validate'],
  banner: {
    js: 'function require(n){const m=process.getBuiltinModule(n);if(m)return m;throw Error(n+" is not bundled")}',
  },
};

function replace(path, contents) {
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents, { mode: path === ENTRY || HELPERS.includes(relative('dist', path)) ? 0o755 : 0o644 });
  renameSync(draft, path);
}

/** Builds `dist`. A process that starts at any moment of this gets one whole build, the old or the new. */
export async function buildDist() {
  const began = Date.now();
  const { metafile, outputFiles } = await build({
    ...bundling,
    entryPoints: ['cli.ts'],
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    splitting: true,
    minify: true,
    metafile: true,
    write: false,
    plugins,
  });
  const files = new Map(outputFiles.map(({ path, contents }) => [relative('.', path), contents]));
  files.set(NOTICES, notices(metafile));
  for (const path of HELPERS)
    files.set(`dist/${path}`, readFileSync(`node_modules/@anthropic-ai/sandbox-runtime/${path}`));
  const outputs = [...files.keys()];
  for (const path of outputs) if (path !== ENTRY) replace(path, files.get(path));
  replace(ENTRY, files.get(ENTRY));

  const packed = outputs.map((path) => `!/${relative('dist', path)}\n`).join('');
  replace('dist/.npmignore', `/*\n!/vendor\n!/chunks\n/chunks/*\n${packed}`);
  for (const path of readdirSync('dist/chunks').map((name) => `dist/chunks/${name}`)) {
    if (began - changedAt(path) > KEEP_OLD_CHUNKS_MS) rmSync(path);
  }

  const sources = Object.keys(metafile.inputs)
    .map((path) => path.replace(/\?raw$/, ''))
    .filter((path) => !path.includes('node_modules/') && existsSync(path));
  // A file saved during the build may have been read before that, so it gets a time that never matches.
  const inputs = [...sources, ...SETTINGS].map((path) => [
    path,
    Math.floor(changedAt(path)) > began ? 0 : changedAt(path),
  ]);
  replace(STAMP, JSON.stringify({ inputs: Object.fromEntries(inputs), outputs }));
}
