import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/**
 * To prepare "npm install --global git+...", npm runs "npm install" in a temporary clone with --global still set. That
 * links the clone where the package is about to be unpacked, and the package would be deleted with the clone.
 */
function replaceLinkToClone() {
  const { _PACOTE_NO_PREPARE_: inClone, npm_config_global_prefix: prefix } = process.env;
  if (!inClone || !prefix) return;
  const installed = join(prefix, 'lib/node_modules/peerdeck');
  if (!existsSync(installed) || !lstatSync(installed).isSymbolicLink()) return;
  if (realpathSync(installed) !== realpathSync(join(import.meta.dirname, '..'))) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

await import('./ready.mjs');
replaceLinkToClone();
