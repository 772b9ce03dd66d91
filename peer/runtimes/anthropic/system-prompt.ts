import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type Anthropic from '@anthropic-ai/sdk';
import { mayUse } from '../../../shared/tool-limits.ts';
import agentPrompt from '../agent-prompt.md?raw';
import notes from './prompts/notes.json';
import type { Skill } from './skills.ts';
import type { ThreadLog } from './thread-log.ts';
import { readMemory } from './tools/memory.ts';
import { scrub } from './tools/output.ts';
import { clipMiddle, enclose } from './wording.ts';
import type { Workplace } from './workplace.ts';
import { fill } from '../../../shared/template.ts';

const GUIDES = ['AGENTS.md', 'CLAUDE.md'];
const GUIDE_CHARS = 20_000;

function guidesOf(place: Workplace): string[] {
  if (!mayUse(place.job.definition, 'Read')) return [];
  // One is often a link to the other.
  const byText = new Map(GUIDES.map((name) => [place.readIfAllowed(join(place.cwd, name))?.trim(), name]));
  return [...byText].flatMap(([text, name]) =>
    text ? enclose(notes.guide, clipMiddle(scrub(text), GUIDE_CHARS), { name }) : [],
  );
}

function surroundingsOf(place: Workplace, skills: Skill[]): string {
  const memory = readMemory(place);
  const listed = skills.map(({ name, description }) => `- ${name}: ${description}`).join('\n');
  const parts = [
    fill(notes.folder, { cwd: place.cwd, platform: process.platform, date: new Date().toDateString() }),
    ...guidesOf(place),
    listed && enclose(notes.skills, listed),
    memory && enclose(notes.memory, memory),
  ];
  return scrub(parts.filter(Boolean).join('\n\n'));
}

/**
 * The part that all of an agent's tasks share comes first, to be cached. The rest is frozen when a conversation
 * begins, and made anew only if the operator has since changed what the agent is or may do.
 */
export function systemPrompt(
  log: ThreadLog,
  place: Workplace,
  tools: Anthropic.Tool[],
  skills: Skill[],
): Anthropic.TextBlockParam[] {
  const { definition, terms } = place.job;
  const stable = [fill(agentPrompt, { alias: definition.alias }), terms.declaration, definition.role.trim()]
    .filter(Boolean)
    .join('\n\n');
  const basis = createHash('sha256')
    .update(JSON.stringify([stable, place.cwd, tools]))
    .digest('hex');
  let setup = log.last('setup');
  if (setup?.basis !== basis) {
    setup = { type: 'setup', basis, surroundings: surroundingsOf(place, skills) };
    log.append(setup);
  }
  return [
    { type: 'text', text: stable, cache_control: { type: 'ephemeral' } },
    { type: 'text', text: setup.surroundings },
  ];
}
