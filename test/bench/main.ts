import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { Rig } from './rig.ts';
import { command } from './sections/command.ts';
import { dashboard } from './sections/dashboard.ts';
import { largeTask } from './sections/large-task.ts';
import { memory } from './sections/memory.ts';
import { roundTrip } from './sections/round-trip.ts';
import { screening } from './sections/screening.ts';

/** A section is given a rig, and gives the rows of a table. */
const SECTIONS = { 'round-trip': roundTrip, command, 'large-task': largeTask, memory, screening, dashboard };

function table(rows) {
  const columns = Object.keys(rows[0]);
  const cell = (value) =>
    typeof value === 'number' ? value.toLocaleString('en', { maximumSignificantDigits: 3 }) : value;
  const lines = [columns, ...rows.map((row) => columns.map((column) => cell(row[column])))];
  const widths = columns.map((_, at) => Math.max(...lines.map((line) => line[at].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  return lines
    .toSpliced(1, 0, rule)
    .map((line) => `| ${line.map((text, at) => text.padEnd(widths[at])).join(' | ')} |`)
    .join('\n');
}

const { values, positionals } = parseArgs({ options: { smoke: { type: 'boolean' } }, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(SECTIONS);
const unknown = names.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section "${unknown}". The sections are: ${Object.keys(SECTIONS).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, ${process.platform}, Node ${process.version}`);
if (values.smoke) console.log('This smoke run only checks the replies. Its figures mean nothing.');
for (const name of names) {
  const rig = new Rig(values.smoke);
  try {
    console.log(`\n${name}\n\n${table(await SECTIONS[name](rig))}`);
  } finally {
    await rig.close();
  }
}
