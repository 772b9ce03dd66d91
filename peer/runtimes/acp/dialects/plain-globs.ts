import braces from 'braces';

/** The globs that a program with only `*`, `**` and `[]` can take. One that needs `!(...)` is left out. */
export function plainGlobs(globs: string[]): string[] {
  return globs
    .filter((glob) => !/(?<!\\)[!+@?*]\(/.test(glob))
    .flatMap((glob) => braces(glob, { expand: true, keepEscaping: true }));
}
