import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { findPostgresDirectory } from './tests/support/programs.ts';
import { WAIT_TIMEOUT_MS } from './tests/support/timeouts.ts';

// Inherited by the workers and by the hundreds of `dist/cli.js` processes that the tests spawn.
process.env.NODE_COMPILE_CACHE ??= join(tmpdir(), 'node-compile-cache');

/** Runs the database tests (`*.db.test.ts`) a second time, on PostgreSQL. */
const postgresProject: TestProjectInlineConfiguration = {
  extends: true,
  test: {
    name: 'postgres',
    include: ['tests/server/**/*.db.test.ts'],
    globalSetup: 'tests/support/postgres-setup.ts',
  },
};

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['tests/**/*.test.ts'], globalSetup: 'tests/support/programs.ts' },
      },
      ...(process.env.CI || findPostgresDirectory() ? [postgresProject] : []),
    ],
    setupFiles: ['tests/support/seed.ts'],
    // Node loads the TypeScript natively, and a worker reuses its module cache across test files.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    isolate: false,
    // The simulation and the property tests allocate heavily. A larger young generation reduces their garbage
    // collection time.
    execArgv: ['--min-semi-space-size=32'],
    restoreMocks: true,
    unstubEnvs: true,
    // The server's tests spend most of their time waiting on timers.
    maxWorkers: 5,
    testTimeout: 120_000,
    expect: { poll: { timeout: WAIT_TIMEOUT_MS, interval: 10 } },
  },
});
