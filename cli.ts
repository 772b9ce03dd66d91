#!/usr/bin/env node
import { main } from './hub/cli/main.ts';

await main(process.argv.slice(2), {
  peer: async (home, alias) => (await import('./peer/main.ts')).runPeer(home, alias),
  search: async (where, query) => (await import('./peer/search/search.ts')).search(where, query),
});
