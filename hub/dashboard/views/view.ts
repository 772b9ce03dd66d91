import type { Viewport } from '../activity/viewport.ts';
import type { Binding } from '../input/bindings.ts';
import type { Row, Size } from '../rows.ts';

/** What fills the main part of the screen. */
export interface View {
  /** In the tab strip, and for `/view NAME`. */
  readonly name: string;
  /** They apply while the command line is empty. */
  readonly bindings: Binding[];
  /** What PgUp and PgDn scroll. */
  readonly reader: Viewport;
  /** The reader is all there is to the view, so it also has search, and the keys that scroll by a row. */
  readonly isDocument?: true;
  /** Characters go to the command line, and none is a key. */
  readonly takesTyping?: true;
  rows(size: Size): Row[];
  /** How many things in it need the operator. */
  waiting?(): number;
  /** It has left the screen. */
  hide?(): void;
}
