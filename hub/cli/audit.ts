import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { DAY_SHAPE, localDay, loggedDays } from '../../audits/days.ts';
import { describeEvent } from '../../audits/describe.ts';
import { LogQuery, type Match } from '../../audits/query.ts';
import { Damage, replay } from '../../audits/replay.ts';
import { suggestion } from '../../shared/alias.ts';
import { HubClient } from '../../shared/hub-client.ts';
import { readId } from '../../shared/id.ts';
import { EXIT, type ExitCode, Problem, usageProblem } from '../../shared/problem.ts';
import { count, type Text } from '../../shared/text.ts';
import type { AuditInput } from '../commands/audit.ts';
import type { Terminal } from '../commands/command.ts';
import { reach } from './reach.ts';

const FOLLOW_MS = 100;

function verify({ home, surface, print, write, note }: Terminal): ExitCode {
  try {
    const { end, extents, torn } = replay(home, () => {});
    if (surface === 'json') write(`${JSON.stringify({ ok: true, events: end.seq, days: extents.length })}\n`);
    else print([`The chain is whole: ${count(end.seq, 'event')} over ${count(extents.length, 'day')}.\n`]);
    if (torn) note('The log ends in part of a line. Unless a hub is writing it now, the next one sets it aside.');
    return EXIT.ok;
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    const { file, line, what } = error;
    if (surface === 'json') write(`${JSON.stringify({ ok: false, file, line, what })}\n`);
    else print([`${error.message}\n`]);
    return EXIT.failure;
  }
}

async function repair({ home, surface, print, write }: Terminal): Promise<ExitCode> {
  const reached = await reach(home, 'command');
  if (reached instanceof HubClient) {
    reached.close();
    throw new Problem('A hub is writing to this log. Stop it first.');
  }
  const { repairLog } = await import('../../audits/repair.ts');
  const done = repairLog(home, Date.now());
  if (surface === 'json') write(`${JSON.stringify({ repaired: done !== undefined, what: done })}\n`);
  else print([`${done ?? 'The chain is whole, so nothing was changed.'}\n`]);
  reached?.release();
  return EXIT.ok;
}

function dayTest({ date, task, follow }: AuditInput): (day: string) => boolean {
  const now = new Date();
  const named = date?.normalize('NFKC').trim().toLowerCase() ?? (task ? 'all' : 'today');
  if (named === 'all') return () => true;
  // A hub whose clock was set back goes on in the latest day's file, so today reaches to the end of the log.
  if (named === 'today') return (day) => day >= localDay(now);
  if (named === 'yesterday') now.setDate(now.getDate() - 1);
  const first = named === 'yesterday' ? localDay(now) : named;
  if (!DAY_SHAPE.test(first) || localDay(new Date(`${first}T12:00`)) !== first) {
    throw usageProblem(`--date ${JSON.stringify(date)} is not a day. Write YYYY-MM-DD, today, yesterday or all.`);
  }
  return (day) => (follow ? day >= first : day === first);
}

export async function audit(input: AuditInput, terminal: Terminal): Promise<ExitCode> {
  if (input.action) return input.action === 'verify' ? verify(terminal) : repair(terminal);
  const { home, surface, print, write, note } = terminal;
  const { follow } = input;
  if (follow && surface === 'dashboard')
    throw usageProblem('The dashboard follows the log already. Leave --follow out.');
  const query = new LogQuery(home, dayTest(input), { ...input, task: input.task && readId(input.task) });
  let shown = 0;
  let shownDay: string | undefined;

  const describe = ({ event }: Match): Text => {
    const day = localDay(new Date(event.time));
    const heading: Text = day === shownDay ? [] : [['bold', `${day}\n`]];
    shownDay = day;
    return [...heading, ...describeEvent(event)];
  };
  const show = async (): Promise<void> => {
    for (const matches of query.read()) {
      const lines = matches.map((match) => match.line);
      if (surface !== 'json') print(matches.flatMap(describe));
      // A list that never ends can't be one JSON value, so --follow prints one event a line.
      else write(follow ? `${lines.join('\n')}\n` : `${shown === 0 ? '[' : ','}\n${lines.join(',\n')}`);
      shown += matches.length;
      await nextTurn();
      while (process.stdout.writableNeedDrain) await sleep(1);
    }
  };

  await show();
  if (follow) for (;;) await sleep(FOLLOW_MS).then(show);
  if (surface === 'json') write(shown === 0 ? '[]\n' : '\n]\n');
  else if (shown === 0) {
    const last = loggedDays(home).at(-1);
    note(
      last
        ? `No event matches.${input.peer ? suggestion(input.peer, query.names) : ''} The latest day in the log is ${last}; --date all reads every day.`
        : 'The log is empty.',
    );
  }
  if (query.unreadable === 0) return EXIT.ok;
  note(`${count(query.unreadable, 'line')} could not be read. "peerdeck audit verify" names the first.`);
  return EXIT.failure;
}
