import { expect, test } from 'vitest';
import { Deck, until } from '../support/deck.ts';
import { mockAnthropic } from '../support/mock-anthropic.ts';
import { Screen } from '../support/terminal.ts';

test('with no colour, one glance tells who works, who needs the operator, who is stalled and who is away', async () => {
  const deck = new Deck({ stallSeconds: 2 });
  const screen = await Screen.open(deck, ['hub'], { env: { NO_COLOR: '1' } });
  const [, , frozen] = await Promise.all([
    deck.exec('busy', until('go')),
    deck.exec('asker', 'sh'),
    deck.exec('frozen', 'cat'),
  ]);
  await deck.run('add', 'away');
  frozen.child.kill('SIGSTOP');
  for (const [alias, task] of [
    ['busy', 'build it'],
    ['busy', 'then more'],
    ['asker', 'echo "open'],
    ['frozen', 'hello'],
  ])
    await deck.send(alias, task);

  await screen.shows(/^ busy +active +\[managed\] ● working \d+s +› build it +1 queued exec$/m);
  await screen.shows(/^ asker +active .*◆ needs you/m);
  await screen.shows(/^ frozen +active .*▲ stalled/m);
  await screen.shows(/^ away +dormant .*○ offline/m);
  await deck.run('pause');
  await screen.shows(/Peerdeck.*‖ paused/);
});

test("a model's Markdown is rendered, and its cost shows in the header and beside the agent", async () => {
  const reply = {
    text: ['## Verdict\n\nこれは**「重要」**です\n\n- use `lock()`'],
    usage: { input_tokens: 1_000_000, output_tokens: 0 },
  };
  const [deck, mock] = [new Deck(), await mockAnthropic(() => reply)];
  const screen = await Screen.open(deck);
  await deck.peer('claude', ['--role', 'Review.'], { env: mock.env });
  screen.run('@claude look');
  await screen.shows(/claude done[^]*│ これは「重要」です/);
  await screen.shows(/today \$2\.00 of \$20\.00[^]*anthropic \$2\.00/);
});

test("the bell rings for what an agent needs, with none of its words, and not for the operator's own hold", async () => {
  const deck = new Deck();
  const screen = await Screen.open(deck);
  await deck.exec('adviser', 'echo sudo reboot');
  await deck.send('adviser', 'sudo ls');
  await screen.shows('inbox: 1 waiting');
  expect(screen.raw).not.toContain('\u0007');
  await deck.send('adviser', 'advise');
  await expect
    .poll(() => screen.raw)
    .toContain('\u0007\u001b]9;Peerdeck: An answer of adviser is held for you\u001b\\');
});
