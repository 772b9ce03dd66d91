/** Every format has a run of key characters this long, except URL passwords and short header values. */
const SHORTEST_RUN = 16;

const IS_KEY_CHARACTER = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.~+/=-]/.test(String.fromCharCode(code))),
);

/** Clears most messages at a fraction of the cost of the full search. */
export function mayHoldSecret(text: string): boolean {
  return hasLongRun(text) || text.includes('://') || text.includes('zation') || text.includes('AUTHORIZATION');
}

/** Each window is read backwards, so that one space rules out all that comes before it. */
function hasLongRun(text: string): boolean {
  let start = 0;
  while (start + SHORTEST_RUN <= text.length) {
    let at = start + SHORTEST_RUN - 1;
    while (at >= start && isKeyCharacter(text.charCodeAt(at))) at--;
    if (at < start) return true;
    start = at + 1;
  }
  return false;
}

function isKeyCharacter(code: number): boolean {
  return code < IS_KEY_CHARACTER.length && IS_KEY_CHARACTER[code] === 1;
}
