import { defineConfig } from 'playwright/test';
import { getLaunchOptions } from './tests/support/chromium.ts';

const baseOptions = getLaunchOptions();

/** A test's pages live for seconds, so optimizing compilers and helper processes cost more CPU time than they save. */
const LOW_CPU_ARGS = [
  '--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=32',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
  '--num-raster-threads=1',
  '--process-per-site',
  '--disable-site-isolation-trials',
];

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '*.spec.ts',
  reporter: 'list',
  // CI's core count plus one, because tests also wait for animations and reconnections.
  workers: 3,
  fullyParallel: true,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  use: {
    launchOptions: { ...baseOptions, args: [...(baseOptions.args ?? []), ...LOW_CPU_ARGS] },
    actionTimeout: 15_000,
  },
});
