import { OPERATOR } from '../../../shared/alias.ts';
import type { LoggedEvent } from '../../../shared/protocol.ts';
import { oneLine, quote, type Span, type Style, type Text } from '../../../shared/text.ts';

const QUOTED_CHARS = 200;

/** An event's field, on one line. */
type Field = (name: string) => string;
type Sentence = (field: Field) => Text;

function named(field: Field, name: 'sender' | 'recipient'): Span {
  return ['name', field(name)];
}

function choice(field: Field): Span {
  return ['warn', `/approve ${field('item')} or /deny ${field('item')}`];
}

/** Somebody's words go behind the bar, under the sentence. */
function said(field: Field): Text {
  return ['\n', ...quote(oneLine(field('text'), QUOTED_CHARS))];
}

const ENDINGS: [decision: string, words: Span][] = [
  ['approved', ['good', 'was approved.']],
  ['denied', ['bad', 'was denied.']],
  ['expired', ['warn', 'expired with no answer, which is a no.']],
];

function decisions(kind: string, subject: Sentence): Record<string, Sentence> {
  return Object.fromEntries(
    ENDINGS.map(([decision, words]) => [
      `${kind}.${decision}`,
      (field: Field): Text => [...subject(field), ' ', words],
    ]),
  );
}

function about(name: 'sender' | 'recipient', words: string, style: Style = 'dim'): Sentence {
  return (field) => [named(field, name), [style, words]];
}

const SENTENCES: Record<string, Sentence> = {
  'hub.started': () => [['dim', 'The hub started.']],
  'hub.stopped': () => [['dim', 'The hub stopped.']],
  'agent.added': about('recipient', ' was added to the team.'),
  'agent.updated': about('recipient', ' was changed.'),
  'agent.removed': about('recipient', ' was removed from the team.'),
  'peer.connected': (field) => [named(field, 'sender'), ['dim', ` connected as ${field('status')}.`]],
  'peer.disconnected': (field) => [named(field, 'sender'), ` disconnected. ${field('reason')}`],
  'connection.refused': (field) => [named(field, 'recipient'), ['bad', ' was refused. '], field('reason')],

  'permission.asked': (field) => [
    named(field, 'sender'),
    ` asks to use ${field('tool')}. `,
    choice(field),
    ...said(field),
  ],
  ...decisions('permission', (field) => [`Request ${field('item')} of `, named(field, 'recipient')]),
  'permission.recalled': (field) => [
    named(field, 'sender'),
    ['dim', ` uses ${field('tool')}, as you allowed before. /grants lists what you have.`],
    ...said(field),
  ],
  'permission.blocked': (field) => [
    named(field, 'sender'),
    ['bad', ` was kept from using ${field('tool')}. `],
    field('reason'),
    ...said(field),
  ],
  'permission.revoked': (field) => [named(field, 'recipient'), ` must ask again for ${field('pattern')}`],

  'message.received': (field) => [
    named(field, 'sender'),
    ' wrote to you. ',
    ['warn', `/inbox ${field('item')}`],
    ...said(field),
  ],
  ...decisions('message', (field) => [`Message ${field('item')} of `, named(field, 'recipient')]),
  'message.refused': (field) => [
    'A message of ',
    named(field, 'recipient'),
    ['bad', ' was refused. '],
    field('reason'),
  ],

  'mail.sent': (field) => [named(field, 'sender'), ' wrote to ', named(field, 'recipient'), '.', ...said(field)],
  'mail.held': (field) => [
    'A message from ',
    named(field, 'sender'),
    ' to ',
    named(field, 'recipient'),
    ' is held. ',
    ['warn', `/inbox ${field('item')}`],
  ],
  ...decisions('mail', (field) => [`Message ${field('item')}`]),
  'mail.read': about('sender', ' read its messages.'),
  'summary.set': (field) => [named(field, 'sender'), ['dim', ' says what it is working on.'], ...said(field)],
  'summary.refused': about('sender', ' gave a summary that the screen refused. /audit shows it.', 'bad'),

  'budget.set': () => ['The caps were changed. /budget shows them.'],
  'budget.reached': (field) => [`${field('reason')} To raise it or not: `, choice(field)],
  'budget.raised': () => [['good', 'The cap was raised for today.'], ' /budget shows it.'],
  'budget.denied': () => ['The cap stays, and so does the stop. /help budget says how to change it.'],
  'budget.expired': () => ['The offer to raise the cap expired. /help budget says how to change it.'],
  'team.paused': () => [['warn', 'The team is paused.'], ' To go on: /resume'],
  'team.resumed': () => [['good', 'The team goes on.']],
};

const UNTOLD = new Set(['client.connected', 'model.used', 'broadcast.started']);

/** The operator has the reason for a refused command in its own reply. */
export function isUntold({ type, recipient }: LoggedEvent): boolean {
  return UNTOLD.has(type) || (type === 'command.refused' && recipient === OPERATOR);
}

/** An event in plain words, with the command that helps, if it is of a type that has a sentence. */
export function sentenceFor(event: LoggedEvent): Text | undefined {
  return SENTENCES[event.type]?.((name) => {
    const value = event[name];
    return typeof value === 'string' ? oneLine(value, 500) : '';
  });
}
