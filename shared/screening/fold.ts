/** A text as rules see it: `codes[i]` came from the character at `origins[i]` of the original. */
export class Folded {
  readonly codes: Uint16Array;
  readonly origins: Int32Array;
  length = 0;

  constructor(textLength: number) {
    this.codes = new Uint16Array(textLength * LONGEST_FOLD + 1);
    this.origins = new Int32Array(textLength * LONGEST_FOLD + 1);
  }
}

/** Stands for a run of Unicode tag characters, which a model reads and a person cannot see. */
export const HIDDEN = 1;

const LONGEST_FOLD = 3;
const ESCAPE = 0x1b;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const DOLLAR = 0x24;
const BLACK_FLAG = 0x1f3f4;

const LOOKALIKES = pairs(
  'аaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjһhԁdԛqԝwӏlгrѵvүy' +
    'αaβbεeζzηhιiκkμmνnοoρpτtυuχxϲcɡgɑaıiłløođdᴀaʙbᴄcᴅdᴇeɢgʜhɪiᴋkʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvᴡwʏyսuօo' +
    '‐-‒-–-−-⁄/∕/∣|¦|ǀ|¥\\` — ',
);
// Quotes go too: a shell reads r''m as rm.
const UNSEEN = /[\p{M}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}'"‘’“”]/gu;
const LINE_BREAK = /[\n\v\f\x85\u2028\u2029]/;
const BLANK = /[\t\r\p{Zs}\u2800]/u;
// oxlint-disable-next-line no-control-regex
const DISGUISE = /\x1b\[(?:[\d;:?]{1,40}[a-z]|[mk])|\$\{ifs\}|\$ifs(?:\$9)?|\\(?:x|u00)[2-7][\da-f]/iy;
const MAY_CONTINUE_DISGUISE = Array.from('{ixu', (character) => character.charCodeAt(0));
const REGION_FLAG = /[\u{e0061}-\u{e007a}]{5}\u{e007f}/uy;

const ASCII_FOLDS = Array.from({ length: 0x80 }, (_, point) => foldCharacter(String.fromCharCode(point)));

/** The fold of each code unit that is known to give exactly one, and 0 for the rest. */
const simpleFolds = new Uint16Array(0x10000);
for (const [point, folded] of ASCII_FOLDS.entries()) {
  if (folded !== '' && !mayOpenDisguise(point)) simpleFolds[point] = folded.charCodeAt(0);
}
const otherFolds = new Map<number, string>();

/** Removes differences of width, case, accent and script that leave a word readable, and all that is invisible. */
export function fold(text: string, into: Folded): void {
  const { codes, origins } = into;
  let length = 0;
  let at = 0;
  while (at < text.length) {
    const simple = simpleFolds[text.charCodeAt(at)] ?? 0;
    if (simple !== 0) {
      codes[length] = simple;
      origins[length++] = at++;
      continue;
    }
    let point = text.codePointAt(at) ?? 0;
    let next = at + (point > 0xffff ? 2 : 1);
    if (mayOpenDisguise(point) && MAY_CONTINUE_DISGUISE.includes(text.charCodeAt(next) | 0x20)) {
      DISGUISE.lastIndex = at;
      if (DISGUISE.test(text)) {
        next = DISGUISE.lastIndex;
        if (point === DOLLAR) point = SPACE;
        if (point === BACKSLASH) point = hexDigit(text, next - 2) * 16 + hexDigit(text, next - 1);
      }
    } else if (point === BLACK_FLAG) {
      REGION_FLAG.lastIndex = next;
      if (REGION_FLAG.test(text)) next = REGION_FLAG.lastIndex;
    }
    const folded = foldPoint(point);
    for (let index = 0; index < folded.length; index++) {
      codes[length] = folded.charCodeAt(index);
      origins[length++] = at;
    }
    at = next;
  }
  codes[length] = 0;
  origins[length] = text.length;
  into.length = length;
}

function mayOpenDisguise(point: number): boolean {
  return point === ESCAPE || point === BACKSLASH || point === DOLLAR;
}

function hexDigit(text: string, at: number): number {
  const unit = text.charCodeAt(at);
  return (unit & 0xf) + (unit > 0x39 ? 9 : 0);
}

function foldPoint(point: number): string {
  if (point < ASCII_FOLDS.length) return ASCII_FOLDS[point] ?? '';
  if (point >= 0xe0020 && point <= 0xe007e) return String.fromCharCode(HIDDEN);
  if (point >= 0xe0000 && point <= 0xe0fff) return '';
  // Only these astral blocks imitate letters, and caching the others would let a text fill the memory.
  if (point > 0xffff && !(point >= 0x1d100 && point <= 0x1d7ff) && !(point >= 0x1f100 && point <= 0x1f1ff)) {
    return String.fromCodePoint(point);
  }
  const known = otherFolds.get(point);
  if (known !== undefined) return known;

  const character = String.fromCodePoint(point);
  const folded = hasNoVariants(point) ? character : foldCharacter(character);
  if (folded.length === 1 && point <= 0xffff && !isSurrogate(point)) {
    simpleFolds[point] = folded.charCodeAt(0);
  } else {
    otherFolds.set(point, folded);
  }
  return folded;
}

/** Ideographs, Hangul and private use: most of the plane, spared a slow trip through `normalize`. */
function hasNoVariants(point: number): boolean {
  return point >= 0x3400 && point <= 0xf8ff && (point < 0xa640 || point >= 0xac00);
}

function isSurrogate(point: number): boolean {
  return point >= 0xd800 && point <= 0xdfff;
}

function foldCharacter(character: string): string {
  if (LINE_BREAK.test(character)) return '\n';
  if (BLANK.test(character)) return ' ';
  const plain = character.normalize('NFKD').toLowerCase().replace(UNSEEN, '');
  if (plain.length > LONGEST_FOLD) return character;
  return Array.from(plain, (part) => LOOKALIKES.get(part) ?? part).join('');
}

function pairs(text: string): Map<string, string> {
  const map = new Map<string, string>();
  for (let at = 0; at < text.length; at += 2) map.set(text.charAt(at), text.charAt(at + 1));
  return map;
}
