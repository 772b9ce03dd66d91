import { expect, test } from 'vitest';
import * as z from 'zod';
import { parseYaml } from '../../shared/user-file.ts';

const schema = z.strictObject({ name: z.string(), list: z.array(z.string()), unset: z.number().default(7) });
const CLEAN = 'name: a\u3000b\nlist:\n  - one\nunset:\n';

test.each([
  ['as it is', CLEAN],
  ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['with CR', CLEAN.replaceAll('\n', '\r')],
  ['pasted from a web page', CLEAN.replaceAll(' ', '\u00a0')],
  ['typed with full-width spaces', CLEAN.replaceAll(' ', '\u3000')],
])('a file reads the same %s', (_name, text) => {
  expect(parseYaml(text, schema, 'file')).toEqual({ name: 'a\u3000b', list: ['one'], unset: 7 });
});

test('an error names the file, the line and the cause', () => {
  expect(() => parseYaml('name: a\nlist:\n  - 3\n', schema, 'file')).toThrow(
    /^file, line 3: list\.0: .*expected string/,
  );
});
