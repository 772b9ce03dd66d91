import * as z from 'zod';
import { clip, oneLine, quote, type Text } from '../../shared/text.ts';
import { type Command, flag, hubCommand, spell } from '../commands/command.ts';
import type { Decision, InboxItem } from './inbox.ts';

const BRIEF_CHARS = 200;

function card({ id, kind, from, what, why, effect, marks }: InboxItem): Text {
  return [
    ['warn', id],
    ['bold', ` ${kind} from ${from}\n`],
    ...quote(what, marks),
    `  Why: ${oneLine(why, 2000)}\n  If approved: ${oneLine(effect, 2000)}\n`,
  ];
}

function decisionCommand(name: string, decision: Decision, summary: string): Command {
  return hubCommand({
    name,
    group: 'Inbox',
    summary,
    input: z.object({ id: z.string() }),
    args: ['id'],
    offline: true,
    run({ id }, { hub }) {
      const item = hub.inbox.decide(id, decision);
      const text = decision === 'approved' ? `Approved ${item.id}. ${item.effect}\n` : `Denied ${item.id}.\n`;
      return { value: [{ ...item, decision }], show: () => ({ text: [text] }) };
    },
  });
}

export const inboxCommands: Command[] = [
  hubCommand({
    name: 'inbox',
    group: 'Inbox',
    summary: 'Show what waits for your yes or no',
    input: z.object({ id: z.string().optional(), brief: flag('Show only the start of each text') }),
    args: ['id'],
    offline: true,
    readOnly: true,
    run({ id, brief }, { hub, surface }) {
      const whole = id === undefined ? hub.inbox.items() : [hub.inbox.find(id).item];
      const items = brief ? whole.map((item) => ({ ...item, what: clip(item.what, BRIEF_CHARS) })) : whole;
      const note =
        items.length > 0
          ? `Answer with ${spell(surface, 'approve ID')} or ${spell(surface, 'deny ID')}.`
          : 'Nothing is waiting.';
      return { value: items, show: () => ({ text: items.flatMap(card) }), notes: [note] };
    },
  }),
  decisionCommand('approve', 'approved', 'Say yes to an item of the inbox'),
  decisionCommand('deny', 'denied', 'Say no to an item of the inbox'),
];
