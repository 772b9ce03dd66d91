import { hash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { LowSync } from 'lowdb';
import * as z from 'zod';
import { aliasKey } from '../shared/alias.ts';
import { type Definition, definitionSchema } from '../shared/definition.ts';
import { readText, replaceFile } from '../shared/files.ts';
import type { Home } from '../shared/home.ts';
import { newSecret, sameSecret } from '../shared/hub-address.ts';
import { messageOf, Problem } from '../shared/problem.ts';

const FORMAT = 1;

const dataSchema = z.object({
  format: z.literal(FORMAT, 'it was written by a newer Peerdeck'),
  operatorTokenHash: z.string(),
  agents: z.array(z.object({ definition: definitionSchema, tokenHash: z.string() })),
  /** Kept so that `adopt` can bring an agent back as it was. */
  removed: z.array(definitionSchema),
});

type Data = z.infer<typeof dataSchema>;
type Agent = Data['agents'][number];

function hashOf(token: string): string {
  return hash('sha256', token.trim());
}

function readData(path: string): Data | null {
  const text = readText(path);
  try {
    return text === undefined ? null : dataSchema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Problem(`The registry ${path} can't be read, and was left as it is. Correct or restore it.\n${cause}`);
  }
}

/** An agent as the file has it now. The file is only ever replaced whole, so this needs no lock. */
export function peekDefinition(home: Home, alias: string): Definition | undefined {
  return readData(home.registry)?.agents.find(({ definition }) => aliasKey(definition.alias) === aliasKey(alias))
    ?.definition;
}

/** Who is on the team. Only the holder of the home's lock may have one. */
export class Registry {
  private readonly db: LowSync<Data>;
  private byKey = new Map<string, Agent>();

  constructor(private readonly home: Home) {
    // lowdb's own file adapters never sync, and write a file that others can read.
    const adapter = {
      read: () => readData(home.registry),
      write: (data: Data) => replaceFile(home.registry, `${JSON.stringify(data, null, 2)}\n`),
    };
    this.db = new LowSync<Data>(adapter, { format: FORMAT, operatorTokenHash: '', agents: [], removed: [] });
    this.db.read();
    this.index();
    if (!this.isOperator(readText(home.operatorToken) ?? '')) {
      this.save({ operatorTokenHash: this.issueToken(home.operatorToken) });
    }
  }

  all(): Definition[] {
    return this.db.data.agents.map((agent) => agent.definition);
  }

  find(alias: string): Definition | undefined {
    return this.agent(alias)?.definition;
  }

  findRemoved(alias: string): Definition | undefined {
    return this.db.data.removed.find((definition) => aliasKey(definition.alias) === aliasKey(alias));
  }

  isOperator(token: string): boolean {
    return sameSecret(hashOf(token), this.db.data.operatorTokenHash);
  }

  /** The agent, if `token` is the token of that alias. */
  backs(alias: string, token: string): Definition | undefined {
    const agent = this.agent(alias);
    return agent && sameSecret(hashOf(token), agent.tokenHash) ? agent.definition : undefined;
  }

  hasTokenFile(alias: string): boolean {
    return this.backs(alias, readText(this.home.peerFile(alias, 'token')) ?? '') !== undefined;
  }

  /** Adds or changes an agent. It keeps its token, unless the token's file was lost. */
  put(definition: Definition): void {
    const { alias } = definition;
    const old = this.agent(alias);
    const tokenHash =
      old && this.hasTokenFile(alias) ? old.tokenHash : this.issueToken(this.home.peerFile(alias, 'token'));
    const { agents, removed } = this.db.data;
    const former = this.findRemoved(alias);
    this.save({
      agents: old
        ? agents.with(agents.indexOf(old), { definition, tokenHash })
        : [...agents, { definition, tokenHash }],
      removed: removed.filter((each) => each !== former),
    });
  }

  remove(definition: Definition): void {
    const { agents, removed } = this.db.data;
    this.save({ agents: agents.filter((agent) => agent.definition !== definition), removed: [...removed, definition] });
    rmSync(this.home.peerFile(definition.alias, 'token'), { force: true });
  }

  private agent(alias: string): Agent | undefined {
    return this.byKey.get(alias) ?? this.byKey.get(aliasKey(alias));
  }

  private issueToken(path: string): string {
    const token = `pdk_${newSecret()}`;
    replaceFile(path, `${token}\n`);
    return hashOf(token);
  }

  private save(change: Partial<Data>): void {
    const before = this.db.data;
    this.db.data = { ...before, ...change };
    try {
      this.db.write();
    } catch (error) {
      this.db.data = before;
      throw error;
    }
    this.index();
  }

  private index(): void {
    this.byKey = new Map(this.db.data.agents.map((agent) => [aliasKey(agent.definition.alias), agent]));
  }
}
