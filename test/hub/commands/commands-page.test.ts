import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { optionsOf, synopsis } from '../../../hub/commands/arguments.ts';
import { readSlashLine } from '../../../hub/commands/slash.ts';
import { COMMANDS } from '../../../hub/commands/table.ts';

const PAGE = new URL('../../../docs/commands.md', import.meta.url).pathname;
const MARK = '<!-- The rest is generated from the command table. -->\n';

function section(command) {
  const rows = optionsOf(command).map(
    ({ flag, placeholder, description }) => `| \`--${[flag, placeholder].join(' ').trim()}\` | ${description} |`,
  );
  const parts = [`### \`${synopsis(command)}\``, `${command.summary}.${command.offline ? ' Works with no hub.' : ''}`];
  if (rows.length > 0) parts.push(['| Option | Meaning |', '|---|---|', ...rows].join('\n'));
  if (command.examples) parts.push(['```sh', ...command.examples.map((line) => `peerdeck ${line}`), '```'].join('\n'));
  return parts.join('\n\n');
}

test('the page on commands matches the command table', async () => {
  const groups = [...new Set(COMMANDS.map((command) => command.group))];
  const sections = groups.flatMap((group) => [
    `## ${group}`,
    ...COMMANDS.filter((command) => command.group === group).map(section),
  ]);
  const [written] = readFileSync(PAGE, 'utf8').split(MARK);
  await expect(`${written}${MARK}\n${sections.join('\n\n')}\n`).toMatchFileSnapshot(PAGE);
});

test.each(COMMANDS.filter((command) => synopsis(command) !== command.name || optionsOf(command).length > 0))(
  '$name has examples, and they are valid',
  (command) => {
    const inputs = (command.examples ?? []).map((line) => readSlashLine(line.replace(/ (>>?|<|\|) .*/, '')).input);
    expect(inputs.map((input) => command.input.safeParse(input).error)).toEqual([
      undefined,
      ...inputs.slice(1).map(() => undefined),
    ]);
  },
);
