import { expect } from 'vitest';

/** Waits for the inbox to hold something, and gives it. */
export async function firstQuestion(deck) {
  await expect.poll(() => deck.json('inbox')).not.toEqual([]);
  return (await deck.json('inbox'))[0];
}
