import * as z from 'zod';
import { clip, oneLine, type Span } from '../../shared/text.ts';
import { type Command, flag, hubCommand, type Outcome, spell } from '../commands/command.ts';
import type { InboxItem } from './inbox.ts';
import { itemCard } from './item-card.ts';

const BRIEF_CHARS = 200;
const LISTED_CHARS = 16 * 1024 * 1024;

const common = { group: 'Inbox', offline: true };
const oneId = { input: z.object({ id: z.string() }), args: ['id' as const] };

/** Whole texts while there is room, and after that only their starts. */
function fitted(items: InboxItem[], room: number): InboxItem[] {
  return items.map((item) => {
    room -= item.what.length;
    if (room >= 0 || item.what.length <= BRIEF_CHARS) return item;
    const what = `${clip(item.what, BRIEF_CHARS)} ("inbox ${item.id}" shows it all)`;
    return { ...item, what, marks: item.marks.filter((mark) => mark.end < BRIEF_CHARS) };
  });
}

function decided(item: InboxItem, decision: string, line: string): Outcome {
  return { value: [{ ...item, decision }], show: () => ({ text: [`${oneLine(line, 4000)}\n`] }) };
}

export const inboxCommands: Command[] = [
  hubCommand({
    ...common,
    name: 'inbox',
    summary: 'Show what waits for your yes or no',
    examples: ['inbox --brief', 'inbox 7hq2mxk4tb'],
    input: z.object({ id: z.string().optional(), brief: flag('Show only the start of each text') }),
    args: ['id'],
    readOnly: true,
    run({ id, brief }, { hub: { inbox }, surface }) {
      const whole = id === undefined ? inbox.items() : [inbox.find(id).item];
      const items = fitted(whole, brief ? 0 : LISTED_CHARS).map((item) => ({
        ...item,
        expires: new Date(inbox.expiryOf(item)).toISOString(),
      }));
      const note =
        items.length > 0
          ? `Answer with ${spell(surface, 'approve ID')} or ${spell(surface, 'deny ID')}.`
          : 'Nothing is waiting.';
      return { value: items, show: () => ({ text: items.flatMap(itemCard) }), notes: [note] };
    },
  }),

  hubCommand({
    ...common,
    ...oneId,
    name: 'approve',
    summary: 'Say yes to an item of the inbox',
    examples: ['approve 7hq2mxk4tb', 'approve 7hq2mxk4tb --always'],
    input: oneId.input.extend({ always: flag("Remember a tool permission's patterns for that agent") }),
    run({ id, always }, { hub }) {
      const item = hub.inbox.decide(id, 'approved', always);
      return decided(
        item,
        'approved',
        `Approved ${item.id}. ${item.effect}${always ? ` Remembered: ${item.patterns?.join(', ')}` : ''}`,
      );
    },
  }),

  hubCommand({
    ...common,
    ...oneId,
    name: 'deny',
    summary: 'Say no to an item of the inbox',
    examples: ['deny 7hq2mxk4tb'],
    run({ id }, { hub }) {
      const item = hub.inbox.decide(id, 'denied');
      return decided(item, 'denied', `Denied ${item.id}.`);
    },
  }),

  hubCommand({
    ...common,
    name: 'grants',
    summary: 'List the remembered tool permissions',
    input: z.object({}),
    readOnly: true,
    async run(_input, { hub, surface }) {
      const value = hub.permissions.grants();
      if (value.length === 0)
        return { value, notes: [`None. ${spell(surface, 'approve ID --always')} remembers one.`] };
      const { columns } = await import('../commands/columns.ts');
      const rows = value.map(({ id, alias, pattern }): Span[] => [id, ['name', alias], pattern]);
      return { value, show: () => ({ text: columns(['ID', 'AGENT', 'MAY USE'], rows) }) };
    },
  }),

  hubCommand({
    ...common,
    ...oneId,
    name: 'revoke',
    summary: 'Forget a remembered tool permission',
    examples: ['revoke 7hq2mxk4tb'],
    run({ id }, { hub }) {
      const grant = hub.permissions.revoke(id);
      return {
        value: grant,
        show: () => ({ text: [`${grant.alias} has to ask again for ${oneLine(grant.pattern, 500)}.\n`] }),
      };
    },
  }),
];
