import { build } from 'esbuild';
import { bundling } from '../../scripts/build.mjs';

// As deep as test/shared/screening, because hostile-inputs.ts finds the rule files from where it runs.
const outdir = 'node_modules/.cache/peerdeck-bench';

await build({
  ...bundling,
  entryPoints: ['test/bench/main.ts', 'test/bench/programs/*.ts'],
  entryNames: '[name]',
  outExtension: { '.js': '.mjs' },
  outdir,
  external: [...bundling.external, '@lydell/node-pty', '@xterm/headless'],
});
await import(`../../${outdir}/main.mjs`);
