import * as z from 'zod';
import { newId } from '../../shared/id.ts';
import { Problem } from '../../shared/problem.ts';
import { type Command, flag, hubCommand } from '../commands/command.ts';
import system from './check-prompt.md?raw';

export const modelCommand: Command = hubCommand({
  name: 'model',
  group: 'Other',
  summary: "Show the hub's own model",
  examples: ['model --check'],
  input: z.object({ check: flag('Prove it with one small call') }),
  readOnly: true,
  async run({ check }, { hub, onEnd }) {
    const { hub: route, strongest: model } = hub.config.models;
    const { absence } = hub.model;
    if (check) {
      hub.store.assertWritable();
      const [word, controller] = [newId(), new AbortController()];
      const abort = (): void => controller.abort();
      onEnd.add(abort);
      const question = { system, prompt: word, schema: z.object({ echo: z.string() }), signal: controller.signal };
      const { echo } = await hub.model.ask(question).finally(() => onEnd.delete(abort));
      if (!echo.includes(word)) throw new Problem('The model answered, but not what it was asked.');
    }
    const through = route === 'claude' ? 'your claude program' : 'the Anthropic API';
    const line = absence
      ? `The hub has no model. ${absence}`
      : `${model}, through ${through}.${check ? ' It answered.' : ''}`;
    return { value: { route, model, available: !absence, detail: line }, show: () => ({ text: [`${line}\n`] }) };
  },
});
