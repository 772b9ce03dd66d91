import type { Text } from '../../../shared/text.ts';
import { textEntries } from '../activity/scrollback.ts';
import type { Viewport } from '../activity/viewport.ts';
import type { Binding } from '../input/bindings.ts';
import { title } from '../panes/pane.ts';
import { fit, type Row, remark, type Size, wrap } from '../rows.ts';

/** A list with a cursor. The cursor stays on its item as the list changes. */
export class List<Item> {
  items: readonly Item[] = [];
  private key?: string;
  private index = 0;
  private top = 0;

  constructor(private readonly keyOf: (item: Item) => string) {}

  get selected(): Item | undefined {
    return this.items[this.index];
  }

  /** The keys that move the cursor. `moved` hears of each press. */
  binding(moved: () => void): Binding {
    return {
      keys: ['up', 'down', 'k', 'j'],
      label: ['↑↓', 'select'],
      when: () => this.items.length > 0,
      run: (_, key) => {
        this.select(this.index + (key === 'up' || key === 'k' ? -1 : 1));
        moved();
      },
    };
  }

  /** A key that acts on the selected item, where `applies` accepts it. */
  action(
    keys: string[],
    label: Binding['label'],
    run: (item: Item) => void,
    applies?: (item: Item) => boolean,
  ): Binding {
    return {
      keys,
      label,
      when: () => this.selected !== undefined && (applies?.(this.selected) ?? true),
      run: () => this.selected && run(this.selected),
    };
  }

  update(items: readonly Item[]): void {
    this.items = items;
    const index = items.findIndex((item) => this.keyOf(item) === this.key);
    this.select(index < 0 ? this.index : index);
  }

  /** A title, and at most `height` rows in all. The cursor is a mark, so that it shows without colour. */
  rows(name: string, { width, height }: Size, describe: (item: Item) => Text): Row[] {
    const { items, index } = this;
    const room = Math.max(1, height - 1);
    this.top = Math.max(0, index - room + 1, Math.min(this.top, index, items.length - room));
    const rows = items
      .slice(this.top, this.top + room)
      .map((item) => fit([['bold', item === this.selected ? '▶ ' : '  '], ...describe(item)], width));
    return [title(name, [['dim', `${index + 1} of ${items.length}`]], width), ...rows];
  }

  private select(index: number): void {
    this.index = Math.max(0, Math.min(index, this.items.length - 1));
    this.key = this.selected && this.keyOf(this.selected);
  }
}

export function emptyView(name: string, message: string, width: number): Row[] {
  return [title(name, [], width), [], ...wrap(remark(message), width)];
}

/** A list, and in the rest of the room the text about its selected item. */
export function withDetail(list: Row[], heading: string, text: Text, reader: Viewport, { width, height }: Size): Row[] {
  reader.replace(textEntries(text));
  const rows = reader.view({ width, height: Math.max(1, height - list.length - 1) });
  return [...list, title(heading, reader.hasBelow ? [['warn', '↓ more below']] : [], width), ...rows].slice(0, height);
}
