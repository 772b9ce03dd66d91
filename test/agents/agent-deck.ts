import { Deck } from '../support/deck.ts';

/** A deck whose processes find the real agent programs. `env` is that of a mock. */
export function agentDeck(env = {}, config = undefined) {
  const deck = new Deck(config);
  Object.assign(deck.env, { PATH: process.env.PATH, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' }, env);
  return deck;
}
