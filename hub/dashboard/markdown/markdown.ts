import { disarm, QUOTE_BAR, quote, type Style } from '../../../shared/text.ts';
import { linesOf, plain, type Row, styled, wrap, wrapLine } from '../rows.ts';
import { changeStyle, findDiffs } from './diff.ts';
import { inlineSpans } from './inline.ts';
import { tableAt, tableLines } from './table.ts';

const MARKDOWN_CHARS = 64_000;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const HANG = /^ *(?:[•▎] |\d{1,3}[.)] )*/;

function split(text: string): string[] {
  return disarm(text).replace(/\n$/, '').split('\n');
}

/** Wrapped rows hang under the text of their list item or quotation. */
function behindBar(line: Row, width: number): Row[] {
  const hang = HANG.exec(plain(line))?.[0].replace(/[^▎]/g, ' ') ?? '';
  const indent = QUOTE_BAR + (hang.length < width / 3 ? hang : '');
  return linesOf([QUOTE_BAR, ...line]).flatMap((piece) => wrapLine(piece, width, indent));
}

function proseLine(line: string, startsBlock: boolean, width: number): Row {
  const heading = startsBlock ? /^(#{1,6} )(.*)/.exec(line) : undefined;
  // The marks stay: they give the level, and without colour nothing else would tell a heading.
  if (heading) return [['dim', heading[1] ?? ''], ...inlineSpans(heading[2] ?? '', 'bold')];
  if (startsBlock && /^(-{3,}|\*{3,})$/.test(line)) return [['dim', '─'.repeat(Math.max(1, Math.min(width, 40)))]];
  const [marks = '', quotes = '', indent = '', bullet] = /^((?:> |>$){0,8})(\s*)([-*+] )?/.exec(line) ?? [];
  const rest = line.slice(marks.length);
  const isCode = indent.length >= 4 && !bullet && !/^\d+[.)] /.test(rest);
  return [['dim', quotes.replaceAll('>', '▎')], indent, bullet ? '• ' : '', ...(isCode ? [rest] : inlineSpans(rest))];
}

/** The index of the line that closes a fence, or the number of lines while it is still open. */
function fenceEnd(lines: readonly string[], start: number, fence: string): number {
  const closing = new RegExp(`^\\s*${fence[0]}{${fence.length},}\\s*$`);
  let end = start + 1;
  while (end < lines.length && !closing.test(lines[end] ?? '')) end++;
  return end;
}

/**
 * Blocks are found line by line, and only the inside of a line goes to the lexer. CommonMark's blocks would join lines,
 * drop indentation and swallow link definitions, and nested ones take time without bound.
 */
function markdownLines(lines: readonly string[], width: number): Row[] {
  const diffs = findDiffs(lines);
  const shown: Row[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const fence = FENCE.exec(line)?.[1];
    const table = diffs.has(index) || fence ? undefined : tableAt(lines, index);
    if (diffs.has(index)) shown.push([styled(diffs.get(index), line)]);
    else if (fence) {
      const end = fenceEnd(lines, index, fence);
      const isDiff = /[`~] *(diff|patch)\b/.test(line);
      const styleAt = (at: number, code: string): Style | undefined => {
        if (at === index || at === end) return 'dim';
        if (diffs.has(at)) return diffs.get(at);
        return isDiff ? changeStyle(code) : 'code';
      };
      shown.push(...lines.slice(index, end + 1).map((code, at) => [styled(styleAt(index + at, code), code)]));
      index = end;
    } else if (table) {
      shown.push(...tableLines(table, width));
      index += table.length - 1;
    } else shown.push(proseLine(line, !lines[index - 1]?.trim() || line.startsWith('##'), width));
  }
  return shown;
}

/** A model's words as rows behind the bar. Marks of emphasis go; no word does. */
export function markdownRows(text: string, width: number): Row[] {
  if (text.length > MARKDOWN_CHARS) return outputRows(text, width);
  return markdownLines(split(text), width - QUOTE_BAR.length).flatMap((line) => behindBar(line, width));
}

/** A command's output as rows behind the bar: exactly as written, with any diff in it styled. */
export function outputRows(text: string, width: number): Row[] {
  const lines = split(text);
  const diffs = findDiffs(lines);
  if (diffs.size === 0) return wrap(quote(text), width);
  return lines.flatMap((line, index) => wrap([QUOTE_BAR, styled(diffs.get(index), line)], width));
}
