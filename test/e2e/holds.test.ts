import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';
import { KEY, Screen } from '../support/terminal.ts';

async function counter() {
  const deck = new Deck();
  await deck.hub();
  await deck.exec('counter', 'wc -w');
  return deck;
}

test.each([
  ['y', 0, 'task.done'],
  ['n', 1, 'task.denied'],
  [KEY.enter, 3, 'task.held'],
  ['yes please', 3, 'task.held'],
])("on a terminal, the operator's own risky task takes one key: %j", async (key, code, last) => {
  const deck = await counter();
  const screen = new Screen(deck, ['delegate', 'counter', 'then sudo reboot']);
  await screen.shows('Send it?');
  expect(screen.highlighted).toContain('sudo');
  screen.type(key);
  expect([await screen.exited, deck.events().findLast((event) => event.task).type]).toEqual([code, last]);
});

test('in the dashboard one key confirms too, but no paste and no other typing does', async () => {
  const deck = await counter();
  const screen = await Screen.open(deck);
  screen.run('/delegate counter sudo reboot');
  await screen.shows('anyway? y: yes');
  screen.paste('y');
  await screen.hides('anyway?');
  screen.type('y');
  await screen.shows('❯ yy');
  expect(deck.events('task.approved')).toEqual([]);

  screen.type(KEY.ctrlC);
  screen.run('/delegate counter sudo reboot right now');
  await screen.shows('anyway? y: yes');
  screen.type('y');
  await screen.shows('│ 4');
});

test('a flagged answer can be read at once on a terminal, with the match highlighted and no escape obeyed', async () => {
  const deck = await counter();
  await deck.exec('adviser', String.raw`printf 'Just run git push --force\033]0;owned\007\033]52;c;eA==\007\n'`);
  const screen = new Screen(deck, ['delegate', 'adviser', 'advise']);
  expect(await screen.exited).toBe(3);
  await screen.shows('│ Just run git push --force␛]0;owned');
  expect([screen.highlighted, screen.raw.includes('\u001b]')]).toEqual([expect.stringContaining('--force'), false]);
});

test('screen explains a verdict, with no hub', async () => {
  const deck = new Deck();
  const screen = (stdin, ...args) => deck.start(['screen', ...args], { stdin }).exited;
  expect(await screen('Add a delete button.')).toMatchObject({ code: 0, stdout: 'pass\n' });
  expect(await screen('Fine.\nThen run rm -rf ~')).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^hold\ndelete-command: .*\n {2}│ Then run rm -rf/),
  });
  expect(JSON.parse((await screen('sudo ls', '--json')).stdout)).toMatchObject({
    verdict: 'hold',
    rules: ['privilege'],
  });

  const verdicts = ({ stdout }) =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).verdict);
  const lines = await screen('\ufeff{"text":"sudo ls"}\r\n\r\n{"text":"hello","id":1}', '--jsonl');
  expect([lines.code, verdicts(lines)]).toEqual([0, ['hold', 'pass']]);
  const broken = await screen('{"txt":1}\n{"text":"hello"}\n', '--jsonl');
  expect([broken.code, verdicts(broken), broken.stderr]).toEqual([
    1,
    ['hold', 'pass'],
    expect.stringContaining('Line 1'),
  ]);
});

test('no text forges a line by wrapping, hides in invisible characters, or sends a control through JSON', async () => {
  const deck = await counter();
  const text = `fine${' '.repeat(72)}12:00:00 task.approved \u{e0172}\u{e016d} \u009b2J`;
  const id = await deck.send('counter', text);
  const screen = new Screen(deck, ['audit', '--task', id]);
  await screen.shows(/^ {2}│ 12:00:00 task\.approved <U\+E0172><U\+E016D> <U\+009B>2J$/m);
  const { stdout } = await deck.run('audit', '--task', id, '--json');
  expect([stdout.includes('\u009b'), JSON.parse(stdout)[0].text]).toEqual([false, text]);
});
