import { isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { OPERATOR } from '../../shared/alias.ts';
import type { Home } from '../../shared/home.ts';
import { MAX_TEXT_BYTES, tooLarge } from '../../shared/limits.ts';
import { spawnContained } from './contained.ts';
import type { Ending, Job } from './runtime.ts';
import { taskEnvironment } from './task-environment.ts';

const STDERR_KEPT_CHARS = 4000;
/** A bare shell, for which the task is a script, and so a call for the tool policy to judge. */
const SCRIPT_READER = /^\s*(exec\s+)?(\S*env\s+)?(\S*\/)?(ba|da|z|k|a)?sh(\s+(-[abd-z]*|--[\w-]*|pipefail|2>&1))*\s*$/;

/** Runs a shell command with the task on its stdin. Its stdout, byte for byte, is the result. */
export async function runExec(job: Job, command: string, home: Home): Promise<Ending> {
  const { cwd, env } = taskEnvironment(job, home);
  if (SCRIPT_READER.test(command)) {
    const { Permits } = await import('../permit.ts');
    const ruling = await new Permits(job, home).check(
      { tool: 'Bash', command: job.text },
      { ownWords: job.from === OPERATOR },
    );
    if (ruling.decision !== 'approved' || job.signal.aborted)
      return { outcome: 'failed', error: `It was not run. ${ruling.reason}` };
  }
  const contained = spawnContained(command, cwd, env);
  job.onPause(contained.pause);
  const { child } = contained;
  const chunks: Buffer[] = [];
  const decoder = new StringDecoder();
  let size = 0;
  let stderr = '';

  /** Why it failed, or undefined if it didn't. */
  const failure = await new Promise<string | undefined>((resolve) => {
    let stopping = false;
    const stop = (why: string): void => {
      stopping = true;
      void contained.stop().then(() => resolve(why));
    };
    job.signal.addEventListener('abort', () => stop('The command was stopped.'));
    child.once('spawn', () => job.started());
    child.once('error', (error) => resolve(`The command could not be started: ${error.message}`));
    child.once('close', (code, signal) => {
      if (stopping) return;
      resolve(
        code === 0 ? undefined : `The command ${signal ? `was ended by ${signal}` : `exited with code ${code}`}.`,
      );
    });
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_TEXT_BYTES) {
        child.stdout.destroy();
        return stop(tooLarge('The result'));
      }
      chunks.push(chunk);
      job.output(decoder.write(chunk));
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-STDERR_KEPT_CHARS);
      job.output(text);
    });
    // A command is free not to read its task.
    child.stdin.on('error', () => {}).end(job.text);
  }).finally(() => contained.release());
  child.stdout.destroy();
  child.stderr.destroy();

  if (size > MAX_TEXT_BYTES) return { outcome: 'failed', error: failure };
  const stdout = Buffer.concat(chunks);
  const answer = isUtf8(stdout) ? { result: stdout.toString() } : { bytes: stdout.toString('base64') };
  if (failure === undefined) return { outcome: 'done', ...answer };
  return { outcome: 'failed', ...(size > 0 ? answer : {}), error: `${failure}\n${stderr}`.trimEnd() };
}
