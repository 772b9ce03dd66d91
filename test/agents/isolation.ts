import { networkInterfaces } from 'node:os';

// Loaded before each test file, because a bare `vitest` would run the real programs with the real network.
if (Object.keys(networkInterfaces()).join() !== 'lo')
  throw new Error('The agent programs are run only where there is no network. Use: npm run test:agents');
