import { expect, onTestFinished } from 'vitest';
import { HubClient } from '../../shared/hub-client.ts';

/** The operator's own client, for tests that make many calls. */
export async function operator(deck) {
  const client = await HubClient.connect(deck.home);
  onTestFinished(() => client.close());
  return client;
}

/** What a dashboard is sent. */
export async function watch(deck) {
  const seen = { output: '', frames: 0 };
  (await operator(deck)).watch((frame) => {
    seen.frames++;
    if (frame.type === 'output') seen.output += frame.text;
  });
  await expect.poll(() => seen.frames).toBeGreaterThan(0);
  return seen;
}
