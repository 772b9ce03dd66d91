import { customAlphabet } from 'nanoid';

const ALPHABET = '23456789abcdefghjkmnpqrstuvwxyz';
const LENGTH = 10;

/** An id that people can read aloud and type: no capitals, no look-alikes, no leading dash. */
export const newId: () => string = customAlphabet(ALPHABET, LENGTH);

export const ID_SHAPE = new RegExp(`^[${ALPHABET}]{${LENGTH}}$`);

/** An id as somebody typed it. */
export function readId(typed: string): string {
  return typed.normalize('NFKC').trim().toLowerCase();
}
