// Types alone, so that each side loads only the schemas of the frames that it reads.
export type { Invocation } from './frames/fields.ts';
export type * from './frames/from-hub.ts';
export type * from './frames/to-hub.ts';
