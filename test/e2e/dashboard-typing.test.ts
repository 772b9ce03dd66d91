import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';
import { KEY, Screen } from '../support/terminal.ts';

async function withEcho(alias = 'echo') {
  const deck = new Deck();
  const screen = await Screen.open(deck);
  await deck.exec(alias, 'cat');
  await screen.shows('1 of 1 active');
  return { deck, screen };
}

test('a pasted newline does not submit', async () => {
  const { deck, screen } = await withEcho();
  screen.paste('/delegate echo one\r/quit\rthree\r');
  await screen.shows('/quit⏎\n  three⏎');
  screen.type(KEY.enter);
  await screen.shows('│ three');
  expect(deck.events('task.queued').map((event) => event.text)).toEqual(['one\n/quit\nthree']);
});

test('Japanese is edited by grapheme, with the cursor where an IME needs it', async () => {
  const { screen } = await withEcho('翻訳');
  screen.type('／delegate　翻', KEY.tab, '日本語か\u3099', KEY.backspace, KEY.left);
  await expect.poll(() => screen.cursor).toEqual({ line: '❯ ／delegate　翻訳 日本語', x: 23 });
  screen.run('の');
  await screen.shows(/翻訳 done[^]*│ 日本の語/);
});

test('text with no slash, and a line that does not parse, stay to be edited', async () => {
  const { deck, screen } = await withEcho();
  screen.run('hello there');
  await screen.shows(/Commands start with a slash[^]*❯ hello there/);
  screen.type(KEY.home, '/delegat echo ', KEY.enter);
  await screen.shows(/Did you mean "delegate"[^]*❯ \/delegat echo hello there/);
  screen.type(KEY.left.repeat(6), 'e', KEY.enter);
  await screen.shows('│ hello there');
  expect(deck.events('task.queued')).toHaveLength(1);
});

test('a line that the hub refuses comes back to the editor', async () => {
  const { screen } = await withEcho();
  screen.run('/delegate ecko hi');
  await screen.shows('Did you mean "echo"');
  await expect.poll(() => screen.cursor).toEqual({ line: '❯ /delegate ecko hi', x: 19 });
});

test('Tab lists the choices, and /audit prints in the activity pane', async () => {
  const { screen } = await withEcho();
  screen.type('/re', KEY.tab);
  await screen.shows('/replies /reply /retry /remove');
  screen.type(KEY.ctrlC, '/audit --pe', KEY.tab, KEY.tab, KEY.enter);
  await screen.shows(/❯ \/audit --peer echo[^]*peer\.connected +echo → hub/);
  expect(screen.text).not.toMatch('/replies');
});
