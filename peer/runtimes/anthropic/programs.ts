import { delimiter, isAbsolute } from 'node:path';
import { findProgram } from '../../../shared/agent-programs.ts';
import { isInside, realPath } from '../../../shared/policy/paths.ts';

const ORDINARY =
  /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_[A-Z]+|TZ|TMPDIR|(JAVA|CARGO|RUSTUP|PNPM|VOLTA)_HOME|GO(PATH|ROOT)|(PYENV|RBENV|DOTNET)_ROOT|NVM_DIR|VIRTUAL_ENV|CONDA_PREFIX|PEERDECK_(HOME|AGENT|AGENT_HOME|TASK))$/;
const FOR_THE_NETWORK = /^((https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|npm_config_registry)$/i;

/** The variables that an agent's programs get. It is a list of what may pass, since a secret can have any name. */
export function allowedEnvironment(env: NodeJS.ProcessEnv, { network }: { network: boolean }): NodeJS.ProcessEnv {
  const passes = (name: string): boolean => ORDINARY.test(name) || (network && FOR_THE_NETWORK.test(name));
  return Object.fromEntries(Object.entries(env).filter(([name]) => passes(name)));
}

/** A program to run outside the sandbox. Never one from the agent's folder, which `npm run` puts on the path. */
export function trustedProgram(name: string, cwd: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return findProgram(
    name,
    folders.filter((folder) => isAbsolute(folder) && !isInside(realPath(folder), cwd)),
  );
}
