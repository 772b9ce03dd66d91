import { join } from 'node:path';
import { mockGemini } from './mock-gemini.ts';
import { mockMessages } from './mock-messages.ts';
import { mockResponses } from './mock-responses.ts';

/** For each agent program: its mock, what points it there, and how its model calls each kind of tool. */
export const PROGRAMS = {
  claude: {
    mock: mockMessages,
    settings: () => ({}),
    shell: (command) => ({ name: 'Bash', input: { command } }),
    read: (file_path) => ({ name: 'Read', input: { file_path } }),
    write: (file_path) => ({ name: 'Write', input: { file_path, content: 'written\n' } }),
    fetch: (url) => ({ name: 'WebFetch', input: { url, prompt: 'Sum it up' } }),
    mcp: (server, tool) => ({ name: `mcp__${server}__${tool}`, input: {} }),
  },
  codex: {
    mock: mockResponses,
    settings: (url) => ({
      [join('.codex', 'config.toml')]: `model = "gpt-5.5"
        model_provider = "mock"
        model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "OPENAI_API_KEY" }`,
    }),
    shell: (cmd) => ({
      name: 'exec_command',
      input: { cmd, sandbox_permissions: 'require_escalated', justification: 'It writes.' },
    }),
    read: (path) => ({ name: 'exec_command', input: { cmd: `cat ${path}` } }),
    write: (path) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+written\n*** End Patch\n`,
    }),
    mcp: (server, tool) => ({ name: `mcp__${server}.${tool}`, input: {} }),
  },
  gemini: {
    mock: mockGemini,
    settings: (_url, cwd) => ({
      // It starts MCP servers only in a folder that the user has trusted.
      [join('.gemini', 'trustedFolders.json')]: JSON.stringify({ [cwd]: 'TRUST_FOLDER' }),
      [join('.gemini', 'settings.json')]: JSON.stringify({
        model: { name: 'gemini-2.5-pro' },
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    read: (file_path) => ({ name: 'read_file', input: { file_path } }),
    write: (file_path) => ({ name: 'write_file', input: { file_path, content: 'written\n' } }),
    fetch: (url) => ({ name: 'web_fetch', input: { prompt: `Sum up ${url}` } }),
    mcp: (server, tool) => ({ name: `mcp_${server}_${tool}`, input: {} }),
  },
  opencode: {
    mock: mockMessages,
    settings: (url) => ({
      [join('.config', 'opencode', 'opencode.json')]: JSON.stringify({
        model: 'anthropic/claude-sonnet-4-5',
        provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
      }),
    }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Runs it' } }),
    read: (filePath) => ({ name: 'read', input: { filePath } }),
    write: (filePath) => ({ name: 'write', input: { filePath, content: 'written\n' } }),
    fetch: (url) => ({ name: 'webfetch', input: { url, format: 'text' } }),
    mcp: (server, tool) => ({ name: `${server}_${tool}`, input: {} }),
  },
};
