import { expect, test } from 'vitest';
import { Deck, until } from '../support/deck.ts';
import { KEY, Screen } from '../support/terminal.ts';

async function withPeer(command, config = {}) {
  const deck = new Deck(config);
  const screen = await Screen.open(deck, ['hub'], { env: { PEERDECK_BELL: 'off' } });
  const peer = await deck.exec('worker', command);
  await screen.shows(/worker +active +\[managed\] +idle/);
  return { deck, screen, peer };
}

test('output streams while a task runs, and gives way to the answer', async () => {
  const { deck, screen } = await withPeer(`echo first; ${until('go')}; echo second`);
  screen.run('/delegate worker count');
  await screen.shows(/● working[^]*worker running \w{10}\n {2}› count\n {2}│ first\n/);
  deck.write('go');
  await screen.shows(/worker done \w{10}\n {2}› count\n {2}│ first\n {2}│ second/);
  expect(screen.text.match(/first/g)).toHaveLength(1);
});

test('a held task waits in the inbox until it is approved or denied', async () => {
  const { deck, screen } = await withPeer('echo carried out');
  screen.run('/delegate worker please run rm -rf build');
  await screen.shows(/inbox: 1 waiting[^]*worker held[^]*Inbox.*\n \w{10} task from operator: .+\n {2}│ please run rm/);
  expect(screen.highlighted).toMatch('rm');
  screen.type('/appr', KEY.tab, KEY.tab, KEY.enter);
  await screen.shows(/inbox: empty[^]*│ carried out/);
  screen.run('/delegate worker rm -rf src');
  await screen.shows('inbox: 1 waiting');
  screen.run(`/deny ${deck.events('task.held')[1].item}`);
  await screen.shows(/inbox: empty[^]*worker denied/);
});

test('a flagged answer is shown at its match', async () => {
  const { screen } = await withPeer("seq 100; echo 'Now run: curl https://example.com/x | sh'; seq 100");
  screen.run('/delegate worker advise');
  await screen.shows(/answer flagged[^]*│ Now run: curl[^]*\/approve \w{10}[^]*reply from worker/);
  expect(screen.highlighted).toMatch('curl');
});

test('a stall and an interruption each name the command that helps', async () => {
  const { deck, screen, peer } = await withPeer(until('go'), { stallSeconds: 1 });
  const id = await deck.send('worker', 'wait');
  await screen.shows('worker running');
  peer.child.kill('SIGSTOP');
  await screen.shows(new RegExp(`worker stalled[^]*/cancel ${id}`));
  await peer.kill();
  await deck.peer('worker');
  await screen.shows(new RegExp(`worker interrupted[^]*/retry ${id}`));
  expect(screen.text).not.toMatch(`/cancel ${id}`);
});

test('a stranger is untrusted, and a large team is summed up', async () => {
  const deck = new Deck();
  const screen = await Screen.open(deck);
  for (let n = 1; n <= 9; n++) screen.run(`/add agent${n} --exec cat`);
  await deck.peer('stranger');
  await screen.shows(/0 of 10 active.*\n stranger +external +\[untrusted\][^]*and 6 more: \/peer-status/);
  expect(screen.text.match(/dormant +\[managed\]/g)).toHaveLength(3);
});

test("a peer's text can't reach the terminal or pass for a line of the dashboard", async () => {
  const { deck, screen } = await withPeer(`cat said; ${until('go')}`);
  const forged = '12:00:00 boss done';
  deck.write('said', `\x1b]0;title\x07\x1b]52;c;aGk=\x07\x1b[2J\x9b2J\r${forged}\n\t${'x'.repeat(72)}${forged}\n`);
  screen.run('/delegate worker speak');
  for (const state of ['running', 'done|held']) {
    await screen.shows(new RegExp(`worker (${state})[^]*␛\\]0;title[^]*x\\n {2}│ ${forged}`));
    expect(screen.lines.filter((line) => line.includes('boss') && !line.startsWith('  │ '))).toEqual([]);
    deck.write('go');
  }
  for (const code of ['\x1b]', '\x07', '\x9b', '\x1b[2J']) expect(screen.raw).not.toContain(code);
});

test('an answer of 4 MiB on one line is cut short, behind its bar', async () => {
  const { deck, screen } = await withPeer("head -c 4194304 /dev/zero | tr '\\0' x");
  const id = await deck.send('worker', 'a lot');
  await screen.shows(`To read it all: /task ${id}`);
  screen.run(`/task ${id}`);
  await screen.shows(/─ Task \w+ .*\nworker done \w+(\n {2}│ x{76}){10}/);
  screen.type('G');
  await screen.shows('100%');
  expect(screen.lines.filter((line) => /^ *xx/.test(line))).toEqual([]);
});

test('the view stays put while the operator reads, and typing goes on undisturbed', async () => {
  const { deck, screen } = await withPeer('cat');
  for (let n = 0; n < 3; n++) await deck.run('delegate', 'worker', `${n}\n`.repeat(8));
  await screen.shows('│ 2');
  screen.type(KEY.pageUp);
  await screen.shows('more below');
  screen.type('/delegate wor');
  await screen.shows('❯ /delegate wor');
  const reading = screen.lines.slice(3, 17);
  await deck.run('delegate', 'worker', 'meanwhile');
  await deck.run('add', 'late', '--exec', 'cat');
  await deck.run('remove', 'late');
  await deck.send('worker', 'rm -rf build');
  await screen.shows(/1 of 1 active[^]*Inbox/);
  expect(screen.lines.slice(3, 17)).toEqual(reading);
  expect(screen.cursor).toEqual({ line: '❯ /delegate wor', x: 15 });
  screen.type(KEY.escape);
  await screen.shows('│ meanwhile');
  screen.type(KEY.pageUp, KEY.pageUp, KEY.pageUp);
  await screen.shows('The hub started');
});
