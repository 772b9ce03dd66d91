export const EXIT = { ok: 0, failure: 1, usage: 2, unfinished: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** An error for a person: its message says what happened and what to do next, and it is shown with no stack. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly exit: ExitCode = EXIT.failure,
  ) {
    super(message);
  }
}

export function usageProblem(message: string): Problem {
  return new Problem(message, EXIT.usage);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
