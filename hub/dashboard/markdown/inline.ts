import { Lexer, type MarkedOptions, type MarkedToken, type Token, type Tokens } from 'marked';
import type { Style } from '../../../shared/text.ts';
import { type Row, styled } from '../rows.ts';

/** The lexer takes more than linear time in the length of a line and in its marks. */
const LINE_CHARS = 2000;
const LINE_MARKS = 80;
const MARK = /[*_`[<]/g;
const WIDE = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]/;
const WORD_END = /[A-Za-z0-9/.]$/;
const TOLD: ReadonlySet<string> = new Set(['strong', 'em', 'codespan', 'link', 'image', 'escape']);

/** CommonMark wants a space outside `**` where punctuation is inside it, and Japanese has no spaces. */
function wideStrong(source: string): Tokens.Strong | undefined {
  const [raw, text] = /^\*\*([^\s*](?:[^*]*[^\s*])?)\*\*/.exec(source) ?? [];
  return raw && text && WIDE.test(text) ? { type: 'strong', raw, text, tokens: lex(text) } : undefined;
}

function lex(line: string): Token[] {
  const options: MarkedOptions = { extensions: { renderers: {}, childTokens: {}, inline: [wideStrong] } };
  return Lexer.lexInline(line, options);
}

function isTold(token: Token): token is MarkedToken {
  return TOLD.has(token.type);
}

/** In `a*b*c`, `src/*.ts` and `__init__`, the marks are part of the word. */
function isLiteral({ raw, text }: Tokens.Strong | Tokens.Em, before: string): boolean {
  return raw.startsWith('__') ? !/\s/.test(text) : WORD_END.test(before) && !WIDE.test(text);
}

function linkSpans({ raw, text }: Tokens.Link | Tokens.Image, style?: Style): Row {
  const label = `[${text}]`;
  if (!raw.startsWith(`${label}(`)) return [styled(style, raw)];
  return [...inlineSpans(text, 'name'), ['dim', ` ${raw.slice(label.length)}`]];
}

function tokenSpans(token: Token, before: string, style?: Style): Row {
  const asWritten = [styled(style, token.raw)];
  if (!isTold(token)) return asWritten;
  if (token.type === 'codespan') return [['code', token.text]];
  if (token.type === 'link' || token.type === 'image') return linkSpans(token, style);
  if (token.type === 'escape') return /[*_`|]/.test(token.text) ? [styled(style, token.text)] : asWritten;
  if ((token.type !== 'strong' && token.type !== 'em') || isLiteral(token, before)) return asWritten;
  return spansOf(token.tokens, token.type === 'strong' ? 'bold' : (style ?? 'italic'));
}

function spansOf(tokens: Token[], style?: Style): Row {
  return tokens.flatMap((token, index) => tokenSpans(token, tokens[index - 1]?.raw ?? '', style));
}

/** One line with its emphasis, code and links styled. Whatever else it holds, HTML included, stays as written. */
export function inlineSpans(line: string, style?: Style): Row {
  const marks = line.length > LINE_CHARS ? 0 : (line.match(MARK)?.length ?? 0);
  return marks === 0 || marks > LINE_MARKS ? [styled(style, line)] : spansOf(lex(line), style);
}
