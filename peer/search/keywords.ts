import { usageProblem } from '../../shared/problem.ts';

const MOST_KEYWORDS = 16;
const FILLER = new Set(
  `a about an and any are as at be by can could did do does file files find for from has have how i in is it me of on or
  please search show tell that the there this to us was we were what when where which who why with would you your`.split(
    /\s+/,
  ),
);

export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** The words of a question that are worth looking for. */
export function keywordsOf(question: string): string[] {
  const typed = fold(question.slice(0, 10_000));
  // Japanese has no spaces, but its particles and endings are hiragana and its nouns mostly are not.
  const words = typed
    .split(/[\s\p{Script=Hiragana}、。「」]+/u)
    .map((word) => word.replace(/^["'`(]+|["'`).,:;?!]+$/g, ''));
  const telling = [...new Set(words)].filter((word) => word && !FILLER.has(word));
  const keywords = telling.length > 0 ? telling : typed.split(/\s+/).filter(Boolean);
  if (keywords.length === 0) throw usageProblem('Give a word to search for.');
  return keywords.slice(0, MOST_KEYWORDS);
}

/** How many of the keywords a text has. */
export function score(text: string, keywords: readonly string[]): number {
  const folded = fold(text);
  return keywords.filter((keyword) => folded.includes(keyword)).length;
}

export interface Hit {
  line: string;
  score: number;
}
