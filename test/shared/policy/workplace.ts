import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadPolicy } from '../../../shared/policy/policy.ts';
import type { ToolCall } from '../../../shared/policy/tool-call.ts';
import { scratch } from '../../support/scratch.ts';

const FILES = `app/.env app/.env.example app/README.md app/src/credentials.ts app/src/credentials/index.ts app/build/a.js
  app/config/credentials.json app/.git/config .ssh/id_rsa .peerdeck/operator.token .peerdeck/work/a/notes.md other/a.txt`;

/** A home with a project in it. Commands are only judged, never run. */
export function workplace(policyText = '') {
  const userHome = join(scratch(), 'home');
  for (const file of FILES.split(/\s+/)) {
    mkdirSync(dirname(join(userHome, file)), { recursive: true });
    writeFileSync(join(userHome, file), '');
  }
  const place = { cwd: join(userHome, 'app'), userHome, peerdeckHome: join(userHome, '.peerdeck') };
  symlinkSync('.env', join(place.cwd, 'innocent'));
  symlinkSync('../other', join(place.cwd, 'away'));
  symlinkSync('../.ssh/new', join(place.cwd, 'dangling'));
  const file = join(place.peerdeckHome, 'policy.yaml');
  if (policyText) writeFileSync(file, policyText);
  const policy = loadPolicy(file);
  const judge = (call: ToolCall) => policy(call, place);
  return { place, file, policy, judge, bash: (command: string) => judge({ tool: 'Bash', command }) };
}
