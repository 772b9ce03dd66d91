import * as z from 'zod';
import { redact } from '../../../../shared/secrets/redact.ts';
import { clipMiddle, wellFormed } from '../wording.ts';
import { apiKey } from '../../../../shared/model/api-key.ts';

/** Above what Read gives, so that a file never loses its middle. */
const RESULT_CHARS = 120_000;
/** A placeholder such as "x", for a proxy that needs no key, would be found in any text. */
const SHORTEST_KEY = 8;

const base64 = { type: z.literal('base64'), data: z.string() };
const blockSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({
    type: z.literal('image'),
    source: z.object({ ...base64, media_type: z.enum(['image/jpeg', 'image/png', 'image/gif', 'image/webp']) }),
  }),
  z.object({ type: z.literal('document'), source: z.object({ ...base64, media_type: z.literal('application/pdf') }) }),
]);

export const outputSchema = z.array(blockSchema);
export type Output = z.infer<typeof outputSchema>;

/** Text with no recognizable secret in it, nor this peer's own key in whatever format. */
export function scrub(text: string): string {
  const key = apiKey();
  return wellFormed(redact(key.length < SHORTEST_KEY ? text : text.replaceAll(key, '[redacted: API key]')).text);
}

/** What a tool gave, made fit for the model and the disk. It is cut only after redaction, which needs secrets whole. */
export function outputOf(given: string | object[]): Output {
  const blocks = (typeof given === 'string' ? [{ type: 'text', text: given }] : given).map(
    (block) => blockSchema.safeParse(block).data ?? { type: 'text' as const, text: JSON.stringify(block) },
  );
  const text = scrub(blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n'));
  const media = blocks.filter(({ type }) => type !== 'text');
  if (text.trim()) return [{ type: 'text', text: clipMiddle(text, RESULT_CHARS) }, ...media];
  return media.length > 0 ? media : [{ type: 'text', text: '(empty)' }];
}
