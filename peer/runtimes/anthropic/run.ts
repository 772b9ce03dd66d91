import { join } from 'node:path';
import type { Home } from '../../../shared/home.ts';
import { mayUse } from '../../../shared/tool-limits.ts';
import type { Ending, Job } from '../runtime.ts';
import { enterTask } from './conversation.ts';
import { workOn } from './loop.ts';
import { CallFailure, Model } from './model.ts';
import { findSkills, skillTool } from './skills.ts';
import { systemPrompt } from './system-prompt.ts';
import { ThreadLog } from './thread-log.ts';
import { Toolbox } from './toolbox.ts';
import { bashTool } from './tools/bash.ts';
import { fileTools } from './tools/files.ts';
import { grepTool } from './tools/grep.ts';
import { memoryTool } from './tools/memory.ts';
import type { Tool } from './tools/tool.ts';
import { webTools } from './tools/web.ts';
import { Workplace } from './workplace.ts';

/** Carries out a task as a coding agent on the Anthropic API. */
export async function runAnthropic(job: Job, home: Home, modelId: string = job.terms.defaultModel): Promise<Ending> {
  const { definition } = job;
  const model = new Model(job, modelId);
  // The task may have been cancelled while no peer ran.
  if (job.resumes) await model.clearance();
  const place = new Workplace(job, home);
  try {
    const log = new ThreadLog(join(home.peerFile(definition.alias, 'threads'), `${job.thread}.jsonl`));
    enterTask(log, job);
    job.resumable();
    job.started();

    const hasTools = definition.tools?.length !== 0;
    const skills = hasTools ? findSkills(place) : [];
    const limitable = [...fileTools(place), grepTool(place), bashTool(place), ...webTools(place, model)];
    const tools = [
      ...limitable.filter(({ spec }) => mayUse(definition, spec.name)),
      ...(await serverTools(place)),
      ...(skills.length > 0 ? [skillTool(place, skills)] : []),
      ...(hasTools ? [memoryTool(place)] : []),
    ];
    const toolbox = new Toolbox(place, tools);
    return await workOn({ job, log, model, toolbox, system: systemPrompt(log, place, toolbox.offered, skills) });
  } catch (error) {
    if (!(error instanceof CallFailure)) throw error;
    return { outcome: 'failed', error: error.message, result: error.partial.trim() ? error.partial : undefined };
  } finally {
    await place.leave();
  }
}

async function serverTools(place: Workplace): Promise<Tool[]> {
  if (Object.keys(place.job.definition.mcpServers).length === 0) return [];
  return (await import('./tools/mcp.ts')).mcpTools(place);
}
