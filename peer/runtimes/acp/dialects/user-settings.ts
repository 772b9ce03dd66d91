import * as z from 'zod';
import { Problem } from '../../../../shared/problem.ts';

const tableSchema = z.record(z.string(), z.unknown());
type Table = z.infer<typeof tableSchema>;

function merged(theirs: Table, ours: Table): Table {
  const entries = Object.entries(ours).map(([key, value]): [string, unknown] => {
    const [under, over] = [theirs[key], value].map((each) => tableSchema.safeParse(each).data);
    return [key, under && over ? merged(under, over) : value];
  });
  return { ...theirs, ...Object.fromEntries(entries) };
}

/** A variable that holds JSON settings, with ours laid over any that the user put there. */
export function withSettings(env: NodeJS.ProcessEnv, name: string, ours: Table): NodeJS.ProcessEnv {
  try {
    return { [name]: JSON.stringify(merged(tableSchema.parse(JSON.parse(env[name] || '{}')), ours)) };
  } catch {
    throw new Problem(`${name} is not a JSON object. Correct or unset it, and start the peer again.`);
  }
}
