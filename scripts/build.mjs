import { chmodSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['cli.ts'],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  minify: true,
  loader: { '.md': 'text', '.yaml': 'text', '.sh': 'text' },
  define: { 'process.env.NODE_ENV': '"production"' },
  external: ['react-devtools-core', 'bufferutil', 'utf-8-validate'],
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
});
chmodSync('dist/cli.js', 0o755);
