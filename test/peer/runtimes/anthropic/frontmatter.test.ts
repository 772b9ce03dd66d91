import { expect, test } from 'vitest';
import { splitFrontmatter } from '../../../../peer/runtimes/anthropic/frontmatter.ts';

test.each([
  ['---\ndescription: Use when: it is #1\n---\nBody', 'Use when: it is #1'],
  ['\ufeff\r\n--- \r\nDescription : Plain\r\nname: a\r\n---\r\nBody', 'Plain'],
  ['---\ndescription: >-\n  Two\n\n  lines\nname: a\n---\nBody', 'Two lines'],
  ['---\ndescription:\n  Two\n  lines\n---\nBody', 'Two lines'],
  ['---\ndescription: "Say \\"hi\\"" # why\n---\nBody', 'Say "hi"'],
  ['---\ndescription: "Ship" it\ntools: [a\n---\nBody', '"Ship" it'],
  ['---\nmetadata:\n  description: inner\n---\nBody', undefined],
  ['---\n---\nBody', undefined],
  ['Body', undefined],
])('%j', (file, description) => {
  const { fields, body } = splitFrontmatter(file);
  expect([fields.get('description'), body]).toEqual([description, 'Body']);
});
