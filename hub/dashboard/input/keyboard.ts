import type { Dashboard } from '../dashboard.ts';
import { activeBindings, type Binding } from './bindings.ts';
import type { Key } from './keys.ts';
import { EDITS, insert } from './line.ts';

/** A lone key has this much silence on either side. The letters of a word, and a key that repeats, come faster. */
const QUIET_MS = 400;

/** Gives each key to its binding, or else to the editor. */
export class Keyboard {
  private lastInput = -Infinity;
  /** A lone key, while the silence after it lasts. */
  private pending?: { character: string; timer: NodeJS.Timeout };

  constructor(private readonly dashboard: Dashboard) {}

  press(key: Key): void {
    const { dashboard, pending } = this;
    const afterSilence = performance.now() - this.lastInput >= QUIET_MS;
    this.lastInput = performance.now();
    clearTimeout(pending?.timer);
    this.pending = undefined;
    if (dashboard.prompt.isEmpty) dashboard.prompt.hint = undefined;

    if (dashboard.confirming && this.answer(key)) return;
    if ('name' in key) return this.pressNamed(key.name);
    if (pending && !key.text.startsWith(pending.character)) return this.type(pending.character + key.text);
    const [character = '', ...repeats] = key.pasted ? [] : key.text.normalize('NFKC');
    const isKey = dashboard.prompt.isEmpty && (character === '?' || !dashboard.views.shown.takesTyping);
    const binding = isKey && repeats.every((each) => each === character) ? this.bindingOf(character) : undefined;
    if (!binding) return this.type(key.text);
    if (binding.lone) return this.pressLone(binding, character, afterSilence && repeats.length === 0);
    for (const each of [character, ...repeats]) if (dashboard.prompt.isEmpty) binding.run(dashboard, each);
  }

  /** Only one key answers. Any other typing leaves the item in the inbox; scrolling leaves the question open. */
  private answer(key: Key): boolean {
    const typed = 'text' in key && !key.pasted ? key.text.normalize('NFKC').toLowerCase() : '';
    const decision = typed === 'y' ? 'approve' : typed === 'n' ? 'deny' : undefined;
    if ('text' in key || !key.name.startsWith('page-')) this.dashboard.settle(decision);
    return decision !== undefined;
  }

  private pressNamed(name: string): void {
    const binding = this.bindingOf(name);
    const edit = EDITS.get(name);
    if (binding) binding.run(this.dashboard, name);
    else if (edit) this.dashboard.prompt.edit(edit);
  }

  private pressLone(binding: Binding, character: string, isAlone: boolean): void {
    const { dashboard } = this;
    const obstacle = (): string | undefined =>
      binding.obstacle?.() ?? (isAlone ? undefined : `Nothing was done. Press ${character} once, by itself.`);
    const proceeds = (): boolean => {
      const why = obstacle();
      if (why) dashboard.tell(why, 'warn');
      return !why;
    };
    if (!proceeds()) return;
    const lastInput = this.lastInput;
    const act = (): void => {
      if (this.lastInput !== lastInput) return;
      this.pending = undefined;
      if (this.bindingOf(character) === binding && proceeds()) binding.run(dashboard, character);
      dashboard.host.changed();
    };
    // After a stall, timers fire before input is read. The extra turn lets that input be heard first.
    this.pending = { character, timer: setTimeout(() => setImmediate(act), QUIET_MS).unref() };
  }

  private bindingOf(key: string): Binding | undefined {
    return activeBindings(this.dashboard).find(({ keys }) => keys.includes(key));
  }

  private type(text: string): void {
    this.dashboard.prompt.edit((line) => insert(line, text));
  }
}
