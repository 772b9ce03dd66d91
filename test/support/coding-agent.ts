import { expect } from 'vitest';
import { Deck } from './deck.ts';
import { mockAnthropic } from './mock-anthropic.ts';

export const bash = (command, more = {}) => ['Bash', { command, ...more }];

/** A hub and an `anthropic` peer named "dev". Its model gives the replies in `replies`, and after them "Done." */
export class CodingAgent {
  replies = [];
  deck;
  mock;
  peer;

  static async start({ deck = new Deck(), args = [], ...options } = {}) {
    const agent = new CodingAgent();
    agent.deck = deck;
    agent.mock = await mockAnthropic(() => agent.replies.shift() ?? { text: ['Done.'] });
    await deck.hub();
    await agent.launch(['--role', 'You write code.', ...args], options);
    return agent;
  }

  async launch(args = [], { env = {}, ...options } = {}) {
    this.peer = await this.deck.peer('dev', args, { env: { ...this.mock.env, ...env }, ...options });
  }

  get request() {
    return this.mock.requests.at(-1);
  }

  /** The tool results in the last request, as text. A failure begins with "ERROR". */
  get results() {
    return this.request.messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === 'tool_result')
      .map(
        ({ content, is_error }) => (is_error ? 'ERROR ' : '') + content.map((each) => each.text ?? each.type).join(''),
      );
  }

  /** Runs a task in which the model makes these calls, and gives their results. */
  async does(...calls) {
    this.replies.push({ calls });
    const task = await this.deck.json('delegate', 'dev', 'work', '--timeout', '30');
    expect(task, JSON.stringify(task)).toMatchObject({ state: 'done' });
    return this.results;
  }

  /** Starts such a task, and gives its id. */
  begins(...calls) {
    this.replies.push({ calls });
    return this.deck.send('dev', 'work');
  }

  /** Waits for the next question, answers it, and gives it. */
  async answer(decision, ...args) {
    await expect.poll(() => this.deck.json('inbox')).toHaveLength(1);
    const [item] = await this.deck.json('inbox');
    await this.deck.run(decision, item.id, ...args);
    return item;
  }
}
