import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Generous, because they only bound a hang: no test asserts on time.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['test/**/*.test.{ts,tsx}'], exclude: ['test/{agents,install,live}/**'] },
      },
      { extends: true, test: { name: 'install', include: ['test/install/*.test.ts'], testTimeout: 600_000 } },
      { extends: true, test: { name: 'live', include: ['test/live/*.test.ts'], testTimeout: 600_000 } },
      {
        extends: true,
        test: {
          name: 'agents',
          include: ['test/agents/*.test.ts'],
          setupFiles: ['test/agents/isolation.ts'],
          testTimeout: 240_000,
          expect: { poll: { timeout: 90_000, interval: 100 } },
        },
      },
    ],
  },
});
