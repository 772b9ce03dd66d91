const OPENINGS = [
  'Please review',
  'Can you explain',
  'Write a test for',
  'Summarise',
  'Find the bug in',
  'Document',
  'We should simplify',
  'Check and update',
  'I would like you to profile',
  'Run the linter on',
  'Remove the dead code from',
];
const SUBJECTS = [
  'the retry logic',
  'our CSV importer',
  'the login form',
  "yesterday's migration",
  'the cache in src/store.ts',
  'all the date handling',
  'the release script',
  'the search index',
  'each error message',
  'the billing report',
  'this pull request',
  'the file upload',
  'the new settings page',
];
const ENDINGS = [
  'before we ship on Friday.',
  'and list what you would change.',
  'because it fails on empty input.',
  'so that a newcomer can follow it.',
  'but do not rename anything yet.',
  'when you have a moment.',
  'and say how long it took.',
];

/** The lists' lengths share no factor, so every combination comes up before any repeats. */
function sentence(n) {
  return [OPENINGS, SUBJECTS, ENDINGS].map((words) => words[n % words.length]).join(' ');
}

/** Exactly `bytes` bytes of ordinary English, different for each `seed`. */
export function prose(bytes, seed = 0) {
  let text = `Ticket ${seed}:`;
  for (let n = seed * 5; text.length < bytes; n++) text += ` ${sentence(n)}`;
  return Buffer.from(text).toString('utf8', 0, bytes);
}
