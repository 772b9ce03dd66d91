/** A named key, such as `enter`, `ctrl-a` or `alt-b`, or text that was typed or pasted. */
export type Key = { name: string } | { text: string; pasted?: true };

const ESCAPE = '\x1b';
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

const CONTROLS: Record<string, string> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  [ESCAPE]: 'escape',
};
const BY_LETTER: Record<string, string> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  H: 'home',
  F: 'end',
  Z: 'shift-tab',
};
const BY_NUMBER: Record<string, string> = {
  1: 'home',
  3: 'delete',
  4: 'end',
  5: 'page-up',
  6: 'page-down',
  7: 'home',
  8: 'end',
};
const MODIFIERS: Record<string, string> = { 2: 'shift-', 3: 'alt-', 5: 'ctrl-' };

// These three describe what follows an escape.
const SEQUENCE = /^[[O]([0-?]*)[ -/]*([@-~])/;
const UNFINISHED = /^(?:[[O][0-?]*[ -/]*)?$/;
const WITH_ALT = /^[ -~\r\x7f]/;

function controlName(character: string): string {
  return CONTROLS[character] ?? `ctrl-${String.fromCharCode(character.charCodeAt(0) + 0x60)}`;
}

function sequenceName(parameters: string, final: string): string {
  const [number = '', modifier = ''] = parameters.split(';');
  return (MODIFIERS[modifier] ?? '') + ((final === '~' ? BY_NUMBER[number] : BY_LETTER[final]) ?? 'unknown');
}

/** Turns a terminal's input into keys, however it is cut into chunks. */
export class KeyReader {
  private rest = '';
  private pasted?: string[];

  read(chunk: string): Key[] {
    // A paste whose end never comes must not lock the operator out.
    if (chunk === '\x03') {
      this.pasted = undefined;
      this.rest = '';
    }
    this.rest += chunk;
    const keys: Key[] = [];
    for (let key = this.next(); key; key = this.next()) keys.push(key);
    return keys;
  }

  /** Call after a pause: an escape that nothing has followed is the Esc key. */
  settle(): Key[] {
    if (this.pasted || this.rest !== ESCAPE) return [];
    return [this.take(1, { name: 'escape' })];
  }

  private take(length: number, key: Key): Key {
    this.rest = this.rest.slice(length);
    return key;
  }

  private next(): Key | undefined {
    if (!this.pasted && this.rest.startsWith(PASTE_START)) {
      this.rest = this.rest.slice(PASTE_START.length);
      this.pasted = [];
    }
    if (this.pasted) return this.paste(this.pasted);
    if (!this.rest) return undefined;
    const text = /^\P{Cc}+/u.exec(this.rest)?.[0];
    if (text) return this.take(text.length, { text });
    if (!this.rest.startsWith(ESCAPE)) return this.take(1, { name: controlName(this.rest.charAt(0)) });

    const after = this.rest.slice(1);
    if (UNFINISHED.test(after)) return undefined;
    const [sequence, parameters = '', final = ''] = SEQUENCE.exec(after) ?? [];
    if (sequence) return this.take(1 + sequence.length, { name: sequenceName(parameters, final) });
    const letter = WITH_ALT.exec(after)?.[0];
    if (letter) return this.take(2, { name: `alt-${CONTROLS[letter] ?? letter}` });
    return this.take(1, { name: 'escape' });
  }

  private paste(pieces: string[]): Key | undefined {
    const end = this.rest.indexOf(PASTE_END);
    const length = end >= 0 ? end : Math.max(0, this.rest.length - PASTE_END.length);
    pieces.push(this.rest.slice(0, length));
    this.rest = this.rest.slice(length);
    if (end < 0) return undefined;
    this.pasted = undefined;
    return this.take(PASTE_END.length, { text: pieces.join('').replace(/\r\n?/g, '\n'), pasted: true });
  }
}
