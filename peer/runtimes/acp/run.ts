import { join } from 'node:path';
import { client, RequestError } from '@agentclientprotocol/sdk';
import type { Home } from '../../../shared/home.ts';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { shellWord } from '../../../shared/text.ts';
import type { Ending, Job } from '../runtime.ts';
import { taskEnvironment } from '../task-environment.ts';
import { taskPrompt } from '../task-prompt.ts';
import { AgentProcess, atMost } from './agent-process.ts';
import { Conversation } from './conversation.ts';
import { deniedReadsFor } from './denied-reads.ts';
import { Gate } from './gate.ts';
import { mcpServersFor } from './mcp-servers.ts';
import { Meter } from './meter.ts';
import { type Choice, explainError, programOf } from './program.ts';
import prompts from './prompts.json';
import { openSession } from './session.ts';
import { ThreadFile } from './thread-file.ts';

const OPEN_WAIT_MS = 120_000;
/** Time to stop its tools and report what it spent. */
const CANCEL_WAIT_MS = 3000;
const EXIT_WAIT_MS = 1000;

function paragraphs(...texts: (string | false)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

/** Gives a task to an agent program that speaks the Agent Client Protocol. */
export async function runAcp(job: Job, choice: Choice, home: Home): Promise<Ending> {
  const { definition, terms } = job;
  const program = programOf(choice);
  const { title, dialect } = program;
  const { cwd, env } = taskEnvironment(job, home);
  const thread = new ThreadFile(job, home);
  const servers = mcpServersFor(definition, env);
  const meter = new Meter(job, thread, title);
  const gate = new Gate(
    job,
    home,
    dialect,
    servers.map(({ name }) => name),
  );
  const conversation = new Conversation(job, dialect, gate, meter);
  const { halt } = conversation;
  const deniedReads = terms.guard.policy ? await deniedReadsFor(dialect, cwd, home) : [];
  const configFile = join(home.peerFile(definition.alias, 'threads'), 'settings');
  const launch = dialect.launch({ definition, env, servers, deniedReads, configFile });

  const command = [program.command, ...(launch.args ?? []).map(shellWord)].join(' ');
  const running = new AgentProcess(command, cwd, { ...env, ...launch.env });
  const connection = client({ name: 'peerdeck' })
    .onNotification('session/update', ({ params }) => conversation.onUpdate(params))
    .onRequest('session/request_permission', ({ params }) => conversation.onPermission(params))
    .connect(running.stream);
  // A child that it left behind may hold its output open.
  void running.exited.then(() => atMost(EXIT_WAIT_MS, connection.closed)).then(() => connection.close());
  job.signal.addEventListener('abort', () => halt.abort('The task was stopped.'));
  halt.signal.addEventListener('abort', () => {
    running.pause(false);
    setTimeout(() => connection.close(), conversation.isPrompting ? CANCEL_WAIT_MS : 0).unref();
  });

  async function converse(): Promise<Ending> {
    const briefing = paragraphs(
      prompts.briefing.replace('{{alias}}', definition.alias),
      terms.declaration,
      definition.role.trim(),
    );
    const opening = openSession(connection.agent, {
      title,
      briefing,
      request: { cwd, mcpServers: launch.servers ?? servers, _meta: launch.meta },
      askingModes: dialect.askingModes,
      needsMode: choice.agent !== undefined,
      earlier: thread.sessionId,
    });
    const session = await atMost(OPEN_WAIT_MS, opening);
    if (!session) throw new Problem(`${title} opened no session in two minutes. Does it speak ACP?\n${running.stderr}`);
    if (!session.mode) job.output(`[${title} has no modes, so only the program decides when it asks]\n`);
    meter.model = session.model;
    thread.sessionId = session.id;
    thread.save();
    if (session.reloads) job.resumable();
    job.started();
    // Not sooner, or a pause would use up the time for opening.
    job.onPause((paused) => halt.signal.aborted || running.pause(paused));
    // The heading also keeps a task such as "/logout" from being run as one of the program's own commands.
    const task = paragraphs(!session.briefed && briefing, job.resumes && prompts.cutOff, prompts.task, taskPrompt(job));
    return conversation.carryOut(connection.agent, session, task);
  }

  async function explain(error: unknown): Promise<string> {
    if (halt.signal.aborted) return String(halt.signal.reason);
    if (!connection.signal.aborted)
      return error instanceof RequestError ? explainError(program, error) : messageOf(error);
    const how = (await atMost(EXIT_WAIT_MS, running.exited)) ?? `broke off: ${messageOf(error)}`;
    return `${title} ${how}.\n${running.stderr}`.trimEnd();
  }

  try {
    if (job.signal.aborted) return { outcome: 'failed' };
    return await converse();
  } catch (error) {
    return { outcome: 'failed', error: await explain(error) };
  } finally {
    halt.abort('The task is over.');
    await running.end();
  }
}
