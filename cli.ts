#!/usr/bin/env node
import { main } from './hub/cli/main.ts';

await main(process.argv.slice(2), {
  peer: async (home, alias) => (await import('./peer/main.ts')).runPeer(home, alias),
  seat: async (home, options) => (await import('./peer/open/seat.ts')).takeSeat(home, options),
  hook: async (home, host) => (await import('./peer/runtimes/claude-code/hook-socket.ts')).relayHook(home, host),
  search: async (where, query) => (await import('./peer/search/search.ts')).search(where, query),
});
