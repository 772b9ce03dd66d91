import { join } from 'node:path';
import * as z from 'zod';
import { entriesOf, from, realPath } from '../../../shared/policy/paths.ts';
import { Problem } from '../../../shared/problem.ts';
import { clip } from '../../../shared/text.ts';
import { splitFrontmatter } from './frontmatter.ts';
import descriptions from './prompts/tools.json';
import { defineTool, type Tool } from './tools/tool.ts';
import type { Workplace } from './workplace.ts';

const MOST_SKILLS = 100;
const NAME_CHARS = 64;
const DESCRIPTION_CHARS = 1024;

export interface Skill {
  name: string;
  description: string;
  folder: string;
  read(file: string): string | undefined;
}

function skillsIn(root: string, readerFor: (folder: string) => Skill['read']): Skill[] {
  return entriesOf(root)
    .map(({ name }) => name)
    .sort()
    .flatMap((entry) => {
      const folder = join(root, entry);
      const read = readerFor(folder);
      const { fields, body } = splitFrontmatter(read('SKILL.md') ?? '');
      const description = fields.get('description') || /[^#\s].*/.exec(body)?.[0];
      if (!description || /^(true|yes)\b/i.test(fields.get('disable-model-invocation') ?? '')) return [];
      const name = clip(fields.get('name') || entry, NAME_CHARS);
      return { name, description: clip(description, DESCRIPTION_CHARS), folder, read };
    });
}

/** The folder's skills, then those of the home that have another name. */
export function findSkills(place: Workplace): Skill[] {
  const all = [
    ...skillsIn(join(place.cwd, '.claude', 'skills'), (folder) => (file) => place.readIfAllowed(from(folder, file))),
    ...skillsIn(join(place.home.root, 'skills'), (folder) => {
      // Judged as a folder of its own, a skill in the home opens up, and its secrets and the rest of the home don't.
      const rules = place.rulesFor(realPath(folder));
      return (file) => place.readIfAllowed(from(realPath(folder), file), rules);
    }),
  ];
  return all.filter((skill) => all.find(({ name }) => name === skill.name) === skill).slice(0, MOST_SKILLS);
}

export function skillTool(place: Workplace, skills: Skill[]): Tool {
  return defineTool('Skill', descriptions.Skill, { name: z.string(), file: z.string().optional() }, (input) => ({
    subject: `${input.name} ${input.file ?? ''}`,
    async clear() {
      const skill = skills.find(({ name }) => name === input.name);
      if (!skill) throw new Problem(`There is no such skill. There are: ${skills.map(({ name }) => name).join(', ')}`);
      await place.permit({ tool: 'Other', name: 'Skill', input: JSON.stringify(input) }, { vouched: true });
      return () => load(skill, input.file || 'SKILL.md');
    },
  }));
}

function load(skill: Skill, file: string): string {
  // Or an agent with no Read could read its whole folder through a skill.
  const isOwn = realPath(from(skill.folder, file)).startsWith(`${realPath(skill.folder)}/`);
  const text = isOwn || file === 'SKILL.md' ? skill.read(file) : undefined;
  if (text === undefined) throw new Problem(`The skill has no file ${file} that you may read.`);
  return file === 'SKILL.md' ? `(From ${skill.folder})\n\n${splitFrontmatter(text).body.trim()}` : text;
}
