export const MIB = 1024 * 1024;

/** A task or a result, in UTF-8. */
export const MAX_TEXT_BYTES = 4 * MIB;
/** JSON may spend six bytes on one, and a result that is not UTF-8 travels twice. */
export const MAX_MESSAGE_BYTES = 32 * MIB;
export const MAX_NOTE_CHARS = 16 * 1024;
export const MAX_FRAGMENT_CHARS = 64 * 1024;
export const MAX_CONCURRENCY = 256;

export const MAX_OPEN_TASKS_PER_PEER = 10_000;
export const MAX_OPEN_TASK_BYTES = 256 * MIB;
export const MAX_CONNECTIONS = 4096;
export const MAX_CALLS_PER_CONNECTION = 4096;
/** What may wait unread for one connection before it is dropped. */
export const MAX_BACKLOG_BYTES = 512 * MIB;
export const FRAMES_PER_SECOND = { trusted: 200_000, untrusted: 20 } as const;

/** What peers say to the operator unasked. */
export const MESSAGES_PER_MINUTE = { each: 10, all: 60 } as const;
export const MAX_MESSAGES_WAITING = 200;

export function tooLarge(what: string): string {
  return `${what} is larger than the limit of ${MAX_TEXT_BYTES / MIB} MiB. Put the data in a file and send its path.`;
}
