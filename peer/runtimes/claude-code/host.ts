import { connect } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { readText } from '../../../shared/files.ts';

const statusSchema = z.object({ status: z.string(), statusUpdatedAt: z.number() });

/** The Claude Code that started this process. Neither the wake message nor the status file is documented. */
export class Host {
  constructor(
    readonly pid: number,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** Since when it has been idle; Infinity while it is not; undefined if it does not tell. No hook reports Esc. */
  idleSince(): number | undefined {
    const folder = this.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
    const file = readText(join(folder, 'sessions', `${this.pid}.json`));
    if (file === undefined) return undefined;
    try {
      const known = statusSchema.safeParse(JSON.parse(file)).data;
      // `shell` is idle with a command running in the background.
      return known && (known.status === 'idle' || known.status === 'shell' ? known.statusUpdatedAt : Infinity);
    } catch {
      // It is being written.
      return Infinity;
    }
  }

  /** Gives the reason if the message could not be sent. The socket acknowledges nothing, so success proves little. */
  wake(content: string): Promise<string | undefined> {
    const { CLAUDE_CODE_MESSAGING_SOCKET: path, CLAUDE_CODE_MESSAGING_TOKEN: token } = this.env;
    if (!path || !token) return Promise.resolve('it offers no messaging socket');
    const lines = [
      { type: 'auth', token },
      { type: 'user', message: { role: 'user', content } },
    ];
    return new Promise((resolve) => {
      const socket = connect(path).resume();
      socket.on('error', (error) => resolve(`its messaging socket failed: ${error.message}`));
      socket.on('finish', () => resolve(undefined));
      socket.end(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    });
  }
}
