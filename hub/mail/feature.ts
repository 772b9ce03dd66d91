import * as z from 'zod';
import { aliasKey, HUB, OPERATOR } from '../../shared/alias.ts';
import { fence } from '../../shared/fence.ts';
import { EXIT, Problem, usageProblem } from '../../shared/problem.ts';
import { redact } from '../../shared/secrets/redact.ts';
import { oneLine } from '../../shared/text.ts';
import { type Call, flag, hubCommand, type Outcome, words } from '../commands/command.ts';
import type { Feature } from '../features.ts';
import type { Hub } from '../hub.ts';
import { reasons } from '../inbox/held-tasks.ts';
import { redactionNotice } from '../mesh/checkpoint.ts';
import { Mail } from './mail.ts';
import type { Letter } from './mail-fold.ts';
import { placeOf } from './repository.ts';

/** A client may cut a long tool result short, and what it cut would count as read. */
const CHARS_PER_READING = 32_000;

const mails = new WeakMap<Hub, Mail>();
const common = { group: 'Messages', forAgents: true };

function mailOf({ hub }: Call): Mail {
  const mail = mails.get(hub);
  if (!mail) throw new Problem('This hub has no mail.');
  return mail;
}

function agentOf({ caller }: Call): string {
  if (caller.name === OPERATOR) throw usageProblem('This is for agents. What they write to you is in "inbox".');
  return caller.name;
}

function handedOver({ hub, caller }: Call, from: string, text: string): string {
  const trusted = from === OPERATOR || from === HUB || caller.name === OPERATOR || !hub.config.guard.boundary;
  return trusted ? text : fence(from, text);
}

function outcome(value: object, said: string, redacted?: string[]): Outcome {
  const notes = redacted ? [redactionNotice('your text', redacted)] : [];
  return { value: { ...value, said }, show: () => ({ text: [`${said}\n`] }), notes };
}

function oneReading(letters: Letter[]): Letter[] {
  let room = CHARS_PER_READING;
  return letters.filter(({ text }) => (room -= text.length + 300) >= 0);
}

const send = hubCommand({
  ...common,
  name: 'send',
  summary: 'Leave a message for an agent; it starts no work',
  input: z.object({ to: z.string().meta({ title: 'ALIAS' }), text: z.string().regex(/\S/, 'it is empty') }),
  args: ['to', 'text'],
  freeText: true,
  examples: ['send pair "The migration is merged"'],
  run({ to, text }, call) {
    const { hub, caller } = call;
    if (aliasKey(to) === OPERATOR) {
      const answer = hub.messages.post(agentOf(call), text);
      if (!answer.posted) throw new Problem(answer.text);
      return outcome({ to: OPERATOR, state: 'queued' }, answer.text);
    }
    const reader = hub.presence.resolve(to);
    const { alias } = reader;
    const { id, findings, redacted } = mailOf(call).send(caller.name, reader, text);
    if (findings.length > 0) {
      const said = `Message ${id} is held: ${reasons(findings)}. ${alias} gets it only if the operator approves it.`;
      return { ...outcome({ id, to: alias, state: 'held' }, said, redacted), exit: EXIT.unfinished };
    }
    const dormant = hub.presence.active(alias) ? '' : `${alias} is dormant. `;
    const said = `${dormant}Message ${id} waits for ${alias}, who gets it on next checking for messages.`;
    return outcome({ id, to: alias, state: 'queued' }, said, redacted);
  },
});

const messages = hubCommand({
  ...common,
  name: 'messages',
  summary: 'As an agent, read your messages',
  examples: ['messages --keep'],
  input: z.object({
    keep: flag('Leave them unread'),
    read: words('IDS', 'First mark these as read; separate them with commas'),
  }),
  run({ keep, read = '' }, call) {
    const [mail, alias] = [mailOf(call), agentOf(call)];
    mail.markRead(alias, read.split(','));
    const unread = mail.unread(alias);
    const letters = oneReading(unread);
    const ids = letters.map(({ id }) => id);
    if (!keep) mail.markRead(alias, ids);
    const parts = letters.map(({ from, since, text }) => `From ${from}, at ${since}:\n${handedOver(call, from, text)}`);
    if (unread.length > letters.length) parts.push(`${unread.length - letters.length} more wait. Check again.`);
    return outcome({ ids }, parts.join('\n\n') || 'No new messages.');
  },
});

const summary = hubCommand({
  ...common,
  name: 'summary',
  summary: 'As an agent, tell the team what you are working on',
  examples: ['summary "Rewriting the importer"'],
  input: z.object({ text: z.string() }),
  args: ['text'],
  freeText: true,
  run(input, call) {
    const { text, redacted } = mailOf(call).setSummary(agentOf(call), input.text);
    return outcome({ summary: text }, text ? 'Your summary is set.' : 'Your summary is cleared.', redacted);
  },
});

const peers = hubCommand({
  ...common,
  name: 'peers',
  summary: 'Show what each agent says it is working on',
  examples: ['peers repo'],
  input: z.object({
    scope: z.enum(['machine', 'directory', 'repo']).default('machine').meta({ title: 'machine|directory|repo' }),
  }),
  args: ['scope'],
  readOnly: true,
  offline: true,
  run({ scope }, call) {
    const { hub, caller, cwd } = call;
    const mail = mailOf(call);
    const found = hub.presence.seats().flatMap(({ alias, status, peer, definition }) => {
      if (!definition || alias === caller.name) return [];
      const folder = peer?.hello.open ? peer.hello.cwd : definition.cwd;
      if (scope !== 'machine' && placeOf(folder, scope) !== placeOf(cwd, scope)) return [];
      const own = mail.summaryOf(alias);
      const summary = own ? handedOver(call, alias, own) : null;
      return {
        alias,
        status,
        cwd: folder,
        role: redact(definition.role).text,
        readsMessages: mail.canRead(definition),
        summary,
      };
    });
    const cards = found.map(({ alias, status, cwd: folder, role, readsMessages, summary }) =>
      [
        `ID: ${alias} (${status}; takes ${readsMessages ? 'tasks and messages' : 'tasks only'})`,
        `Folder: ${JSON.stringify(folder)}`,
        role ? `Role: ${oneLine(role, 200)}` : [],
        summary ? `Summary: ${caller.name === OPERATOR ? oneLine(summary, 500) : summary}` : [],
      ]
        .flat()
        .join('\n'),
    );
    return outcome({ peers: found }, cards.join('\n\n') || `No other agent is in the scope "${scope}".`);
  },
});

export const mailFeature: Feature = {
  install: (hub) => mails.set(hub, new Mail(hub)),
  commands: [peers, send, messages, summary],
};
