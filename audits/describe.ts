import type { LoggedEvent } from '../shared/protocol.ts';
import { clockTime, oneLine, quote, type Style, type Text } from '../shared/text.ts';

const STYLES: [RegExp, Style][] = [
  [/\.(done|approved)$/, 'good'],
  [/\.(held|flagged|stalled|interrupted|torn|late|repaired|expired)$/, 'warn'],
  [/\.(failed|denied|refused)$/, 'bad'],
];

/** What people said. It is quoted whole, under the event's line. */
const SPOKEN = ['text', 'result', 'error'];
const UNSHOWN = new Set([
  ...SPOKEN,
  'time',
  'type',
  'sender',
  'recipient',
  'seq',
  'hash',
  'bytes',
  'epoch',
  'call',
  'ref',
]);

export function styleOf(type: string): Style {
  return STYLES.find(([pattern]) => pattern.test(type))?.[1] ?? 'dim';
}

function detail(key: string, value: unknown, event: LoggedEvent): string {
  if (
    value === undefined ||
    UNSHOWN.has(key) ||
    (key === 'attempt' && value === 1) ||
    (key === 'item' && value === event.task)
  )
    return '';
  if (typeof value === 'string' && (key === 'task' || key === 'reason')) return ` ${oneLine(value, 2000)}`;
  if (key === 'findings' && Array.isArray(value)) {
    const rules = value.map((finding: { rule?: string }) => finding.rule);
    return ` rules=${oneLine(rules.join(','), 500)}`;
  }
  const shown = typeof value === 'string' && /^\S+$/.test(value) ? value : JSON.stringify(value);
  return ` ${oneLine(key, 40)}=${oneLine(shown, 500)}`;
}

/** Any event, for people. It goes by the names of the fields, so it needs to know no feature. */
export function describeEvent(event: LoggedEvent): Text {
  const text: Text = [
    ['dim', `${clockTime(new Date(event.time))} `],
    [styleOf(event.type), oneLine(event.type, 40).padEnd(18)],
    ['name', ` ${oneLine(event.sender, 80)} → ${oneLine(event.recipient, 80)}`],
    `${Object.keys(event)
      .map((key) => detail(key, event[key], event))
      .join('')}\n`,
  ];
  for (const key of SPOKEN) {
    const said = event[key];
    if (typeof said === 'string' && said) text.push(...quote(said));
  }
  return text;
}
