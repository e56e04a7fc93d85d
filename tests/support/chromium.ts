// Chromium launch options for tests and benchmarks.
import { existsSync } from 'node:fs';
import { chromium, type LaunchOptions } from 'playwright';
import which from 'which';

/**
 * Browsers treat `localhost` as a secure context, unlike a classroom's plain HTTP address, so tests use this host name.
 */
export const CLASSROOM_HOST = 'class.test';

/** In order of preference. The headless shell opens no window per browser context, which halves the test duration. */
const BROWSER_EXECUTABLES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];

export function getLaunchOptions(): LaunchOptions {
  const installedBrowserPath = BROWSER_EXECUTABLES.map((command) => which.sync(command, { nothrow: true })).find(
    Boolean,
  );
  const executablePath = process.env.CHROMIUM_PATH ?? installedBrowserPath ?? chromium.executablePath();
  if (!existsSync(executablePath)) {
    console.error(
      'No browser found: run "npx playwright install chromium", or set CHROMIUM_PATH to a Chromium or Chrome.',
    );
    process.exit(1);
  }

  return {
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-gpu',
      `--host-resolver-rules=MAP ${CLASSROOM_HOST} 127.0.0.1`,
    ],
  };
}
