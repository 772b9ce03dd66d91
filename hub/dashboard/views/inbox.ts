import * as z from 'zod';
import { localDay } from '../../../audits/days.ts';
import { clockTime, oneLine, quote, type Text } from '../../../shared/text.ts';
import { textEntries } from '../activity/scrollback.ts';
import { Viewport } from '../activity/viewport.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Item } from '../hub-watch.ts';
import type { Binding } from '../input/bindings.ts';
import { title } from '../panes/pane.ts';
import { type Row, remark, type Size } from '../rows.ts';
import { ask, Fetched } from './fetched.ts';
import { emptyView, List } from './list.ts';
import type { View } from './view.ts';

const ON_SCREEN_MS = 600;
const CHANGED = 'Nothing was decided: the list has changed. Enter takes this item.';
const EMPTY =
  'Nothing is waiting. Risky tasks, flagged answers and requests to use a tool come here for your yes or no.';

const wholeSchema = z.object({
  what: z.string(),
  why: z.string(),
  effect: z.string(),
  expires: z.string(),
  marks: z.array(z.object({ start: z.int(), end: z.int() })),
  patterns: z.array(z.string()).default([]),
});
type Whole = z.infer<typeof wholeSchema>;

/** An id alone is not enough: a task and then its answer can wait under the same one. */
function identity({ id, kind, what }: Item): string {
  return `${id} ${kind} ${what}`;
}

function dayAndTime(time: Date): string {
  return `${localDay(time)} ${clockTime(time).slice(0, 5)}`;
}

function wholeText({ what, why, effect, marks, patterns }: Whole): Text {
  const field = (name: string, value: string): Text => [['bold', `  ${name}: `], `${oneLine(value, Infinity)}\n`];
  return [
    ...field('Why', why),
    ...field('If approved', effect),
    ...(patterns.length > 0 ? field('Always would allow', patterns.join(', ')) : []),
    ...quote(what, marks),
  ];
}

export class InboxView implements View {
  readonly name = 'Inbox';
  readonly reader: Viewport = new Viewport();
  readonly bindings: Binding[];
  private readonly list = new List<Item>(identity);
  private readonly whole: Fetched<Whole>;
  /** The item that the operator went to. One that came under the cursor by itself is not it. */
  private chosen?: string;
  private isOpen = false;
  private reading?: { item: Whole; since: number; sawStart: boolean; sawEnd: boolean };

  constructor(private readonly dashboard: Dashboard) {
    this.whole = new Fetched(dashboard, async (key) => {
      const [item] = await ask(
        dashboard,
        { command: 'inbox', input: { id: key.split(' ')[0] } },
        z.tuple([wholeSchema]),
      );
      return item;
    });
    this.bindings = [
      this.decision('y', 'approve', 'approve'),
      this.decision('n', 'deny', 'deny'),
      {
        ...this.decision('a', 'always', 'approve --always'),
        when: () => this.isChosen && Boolean(this.reading?.item.patterns.length),
      },
      this.list.action(
        ['enter'],
        ['Enter', 'take this one'],
        () => this.choose(),
        () => !this.isChosen,
      ),
      {
        keys: ['y', 'n', 'a'],
        label: ['y, n, a', 'wait for Enter or ↑↓ after the list has changed'],
        helpOnly: true,
        when: () => this.list.selected !== undefined && !this.isChosen,
        run: () => dashboard.tell(CHANGED, 'warn'),
      },
      this.list.binding(() => this.choose()),
    ];
  }

  private get isChosen(): boolean {
    const { selected } = this.list;
    return selected !== undefined && identity(selected) === this.chosen;
  }

  waiting(): number {
    return this.dashboard.hub.inbox.length;
  }

  hide(): void {
    this.isOpen = false;
    this.chosen = this.reading = undefined;
  }

  rows({ width, height }: Size): Row[] {
    this.list.update(this.dashboard.hub.inbox);
    if (!this.isOpen) this.choose();
    this.isOpen = true;
    const item = this.list.selected;
    if (!item) {
      this.reading = undefined;
      return emptyView(this.name, EMPTY, width);
    }
    const list = this.list.rows(this.name, { width, height: Math.floor(height / 3) }, ({ id, kind, from, what }) => [
      ['warn', id],
      ['bold', ` ${kind}`],
      ` from ${from}  `,
      ['dim', oneLine(what, width)],
    ]);
    const rows = this.read(this.whole.get(identity(item), item.why), {
      width,
      height: Math.max(1, height - list.length - 1),
    });
    const more = [this.reader.hasAbove && '↑ more above', this.reader.hasBelow && '↓ more below'].filter(Boolean);
    const expires = this.reading ? `· expires ${dayAndTime(new Date(this.reading.item.expires))}` : '';
    const detail: Text = more.length > 0 ? [['warn', more.join(' · ')]] : [['dim', expires]];
    return [...list, title(`${item.kind} from ${item.from}`, detail, width), ...rows].slice(0, height);
  }

  private read(item: Whole | undefined, size: Size): Row[] {
    const { reader } = this;
    if (!item || item !== this.reading?.item) {
      this.reading = item && { item, since: performance.now(), sawStart: false, sawEnd: false };
      reader.replace(textEntries(item ? wholeText(item) : remark(this.whole.problem ?? 'Loading…', 'dim')));
      reader.toStart();
      reader.toMark(size);
    }
    const rows = reader.view(size);
    if (this.reading && !reader.hasAbove) this.reading.sawStart = true;
    if (this.reading && !reader.hasBelow) this.reading.sawEnd = true;
    return rows;
  }

  private choose(): void {
    const wasChosen = this.isChosen;
    this.chosen = this.list.selected && identity(this.list.selected);
    if (this.reading && !wasChosen) this.reading.since = performance.now();
  }

  private decision(key: string, meaning: string, command: string): Binding {
    const decide = ({ id }: Item): void => {
      this.chosen = undefined;
      this.dashboard.command(`/${command} ${id}`);
    };
    return {
      ...this.list.action([key], [key, meaning], decide, () => this.isChosen),
      lone: true,
      obstacle: () => this.obstacle(command !== 'deny'),
    };
  }

  private obstacle(approves: boolean): string | undefined {
    const { reading } = this;
    this.list.update(this.dashboard.hub.inbox);
    if (!this.isChosen) return CHANGED;
    if (!reading || performance.now() - reading.since < ON_SCREEN_MS)
      return 'Nothing was decided: this item has only just appeared.';
    if (approves && !(reading.sawStart && reading.sawEnd))
      return `Part of the text has not been on screen. Read it with PgUp and PgDn, or type /approve ${this.list.selected?.id}`;
    return undefined;
  }
}
