import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';
import { KEY, Screen } from '../support/terminal.ts';

async function inboxOf(...texts) {
  const deck = new Deck();
  const screen = await Screen.open(deck, ['hub'], { env: { NO_COLOR: '1' } });
  await deck.exec('counter', 'wc -w');
  const ids = [];
  for (const text of texts) ids.push(await deck.send('counter', text));
  await screen.shows(`Inbox (${texts.length})`);
  screen.type(KEY.shiftTab);
  await screen.shows(/▶ \w{10} task from operator[^]*│ /);
  return { deck, screen, ids };
}

test('one key approves the item on screen, and the next item needs choosing first', async () => {
  const { deck, screen, ids } = await inboxOf('please sudo reboot', 'then rm -rf build');
  await screen.shows(/Why: .+[^]*If approved: [^]*│ please sudo reboot[^]*y approve {2}n deny/);
  expect(screen.highlighted).toMatch('sudo');
  await screen.pressUntil('y', '1 of 1');
  await screen.pressUntil('y', 'the list has changed');
  expect(deck.events('task.approved').map((event) => event.item)).toEqual([ids[0]]);
  screen.type(KEY.enter);
  await screen.pressUntil('n', 'Nothing is waiting');
  expect(deck.events('task.denied').map((event) => event.item)).toEqual([ids[1]]);
});

test('a paste, a word and a key that repeats decide nothing', async () => {
  const { deck, screen } = await inboxOf('please sudo reboot', 'then rm -rf build');
  screen.type(KEY.down);
  await screen.pressUntil('n', '1 of 1');
  screen.type(KEY.enter);
  await screen.hides('take this one');
  for (const [send, line] of [
    [() => screen.paste('y'), '❯ y'],
    [() => screen.type('yes'), '❯ yes'],
    [() => screen.type('y', KEY.left, 'x'), '❯ x'],
  ]) {
    send();
    await expect.poll(() => screen.cursor.line).toBe(line);
    screen.type(KEY.escape);
    await screen.shows('y approve');
  }
  await screen.pressUntil('yyyy', 'Press y once, by itself');
  const held = setInterval(() => screen.type('y'), 30);
  for (let n = 0; n < 5; n++) await deck.run('inbox');
  clearInterval(held);
  await screen.pressUntil('n', 'Nothing is waiting');
  expect(deck.events('task.approved')).toEqual([]);
});

test('an item that slides under the cursor is not decided', async () => {
  const { deck, screen, ids } = await inboxOf('please sudo reboot', 'then rm -rf build');
  await deck.run('deny', ids[0]);
  await screen.shows('│ then rm -rf build');
  await screen.pressUntil('y', 'the list has changed');
  expect(deck.events('task.approved')).toEqual([]);
});

test('a long text opens at its match, and takes a yes only when all of it has been on screen', async () => {
  const { deck, screen } = await inboxOf(`first\n${'fine\n'.repeat(20)}sudo reboot\n${'fine\n'.repeat(20)}last`);
  await screen.shows(/more above · ↓ more below[^]*│ sudo reboot/);
  await screen.pressUntil('y', 'has not been on screen');
  await screen.pressUntil(KEY.pageUp, /Why: /);
  await screen.pressUntil(KEY.pageDown, /│ last/);
  await screen.pressUntil('y', 'Nothing is waiting');
  expect(deck.events('task.approved')).toHaveLength(1);
});

test('"always" shows its patterns, and remembers them', async () => {
  const deck = new Deck();
  const screen = await Screen.open(deck);
  await deck.exec('shell', 'sh');
  await deck.exec('lead', 'peerdeck delegate shell -', '--lead');
  screen.run('/view inbox');
  await screen.shows('Nothing is waiting');
  await deck.send('lead', 'git init -q one');
  await screen.shows(/Always would allow: .*git init/);
  screen.type(KEY.enter);
  await screen.shows('a always');
  await screen.pressUntil('a', 'Nothing is waiting');
  expect(await deck.json('grants')).toHaveLength(1);
});
