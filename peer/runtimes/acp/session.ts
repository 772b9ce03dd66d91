import {
  type ClientContext,
  type LoadSessionResponse,
  type NewSessionRequest,
  PROTOCOL_VERSION,
  type SessionConfigOption,
  type SessionUpdate,
} from '@agentclientprotocol/sdk';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { VERSION } from '../../../shared/version.ts';

export interface Session {
  id: string;
  /** Undefined for an agent that has no modes. */
  mode?: string;
  model?: string;
  /** Whether a later process of the agent can take it up. */
  reloads: boolean;
  /** Whether the agent took the briefing as a system prompt. */
  briefed: boolean;
}

interface Opening {
  title: string;
  request: NewSessionRequest;
  briefing: string;
  askingModes: string[];
  /** Only a program that is not known to have modes may have none. */
  needsMode: boolean;
  /** The session to take up again, if any. */
  earlier?: string;
}

function selector(options: SessionConfigOption[] | null | undefined, category: string) {
  return options?.filter((option) => option.type === 'select').find((option) => option.category === category);
}

/** The mode that an update says the agent is now in. */
export function modeIn(update: SessionUpdate): string | undefined {
  if (update.sessionUpdate === 'current_mode_update') return update.currentModeId;
  return update.sessionUpdate === 'config_option_update'
    ? selector(update.configOptions, 'mode')?.currentValue
    : undefined;
}

async function setAskingMode(
  agent: ClientContext,
  sessionId: string,
  { modes, configOptions }: LoadSessionResponse,
  { title, askingModes, needsMode }: Opening,
): Promise<string | undefined> {
  const option = selector(configOptions, 'mode');
  const choices = option?.options
    .flatMap((each) => ('group' in each ? each.options : [each]))
    .map(({ value }) => value);
  const offered = choices ?? modes?.availableModes.map(({ id }) => id) ?? [];
  if (!option && !modes && !needsMode) return undefined;
  const refusal = (why: string): Problem =>
    new Problem(`${title} was not given the task, because it might act without asking: ${why}`);
  const mode = askingModes.find((id) => offered.includes(id));
  if (!mode) throw refusal(`its modes are ${offered.join(', ') || 'none'}, and it needs ${askingModes.join(' or ')}.`);
  try {
    if (!option) await agent.request('session/set_mode', { sessionId, modeId: mode });
    else {
      const now = await agent.request('session/set_config_option', { sessionId, configId: option.id, value: mode });
      if (selector(now.configOptions, 'mode')?.currentValue !== mode) throw new Error('It stayed in another.');
    }
  } catch (error) {
    throw refusal(`the mode "${mode}" could not be set. ${messageOf(error)}`);
  }
  return mode;
}

/** Opens a new session or an earlier one, in the mode in which the agent asks permission. */
export async function openSession(agent: ClientContext, opening: Opening): Promise<Session> {
  const { title, earlier, briefing } = opening;
  const { protocolVersion, agentCapabilities: can } = await agent.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    // Otherwise an agent's warnings come as its own words, and end up in the result.
    clientCapabilities: { session: { notices: {} } },
    clientInfo: { name: 'peerdeck', version: VERSION },
  });
  if (protocolVersion !== PROTOCOL_VERSION)
    throw new Problem(`${title} speaks version ${protocolVersion} of ACP, and Peerdeck version ${PROTOCOL_VERSION}.`);
  const briefed = Boolean(can?.sessionCapabilities?.systemPrompt);
  const request: NewSessionRequest = {
    ...opening.request,
    ...(briefed && { systemPrompt: { mode: 'append', content: [{ type: 'text', text: briefing }] } }),
  };
  const resumes = Boolean(can?.sessionCapabilities?.resume);
  const reloads = resumes || Boolean(can?.loadSession);
  if (earlier && !reloads) throw new Problem(`${title} can't reload a conversation. Delegate a new task.`);

  const reload = (sessionId: string): Promise<LoadSessionResponse> =>
    resumes
      ? agent.request('session/resume', { ...request, sessionId })
      : agent.request('session/load', { ...request, sessionId });
  const state = earlier
    ? { ...(await reload(earlier)), sessionId: earlier }
    : await agent.request('session/new', request);
  const mode = await setAskingMode(agent, state.sessionId, state, opening);
  const model = selector(state.configOptions, 'model')?.currentValue;
  return { id: state.sessionId, mode, model: model === 'default' ? undefined : model, reloads, briefed };
}
