import { ASK_COMMAND } from '#lib/client/host-commands.ts';
import type { ServerProcess } from '#tests/support/cli-process.ts';
import { startFaultInjectionProxy } from '#tests/support/fault-injection-proxy.ts';
import { type Measurement, measureDurationMs } from './measurement.ts';
import { openRoom, sendCommand } from './socket-client.ts';
import { launchBrowser, openStudentPage } from './browser.ts';

/**
 * Measures what the student page downloads until it renders the plot, with an empty cache and over plain HTTP, and its
 * time to resume on a dead connection.
 */
export async function measureStudentPage({ url }: ServerProcess): Promise<Measurement[]> {
  const { room, stageClient } = await openRoom(url);
  const proxy = await startFaultInjectionProxy(Number(new URL(url).port));
  const browser = await launchBrowser();
  const page = await openStudentPage(browser, proxy.port, room);

  const resources = await page.evaluate(async () => {
    await document.fonts.ready;
    return performance
      .getEntries()
      .flatMap((entry) =>
        entry instanceof PerformanceResourceTiming ? { name: entry.name, byteCount: entry.encodedBodySize } : [],
      );
  });

  // The proxy stops forwarding, a question is asked, and then the page receives `visibilitychange`.
  proxy.freezeConnections();
  await sendCommand(stageClient, ASK_COMMAND);
  const resumeMs = await measureDurationMs(async () => {
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await page.waitForFunction(() => document.body.textContent.includes('Update or not?'));
  });
  stageClient.socket.disconnect();
  proxy.close();
  await browser.close();

  const sumKilobytes = (suffix: string): number =>
    resources.filter(({ name }) => name.endsWith(suffix)).reduce((sum, { byteCount }) => sum + byteCount / 1000, 0);
  return [
    { name: 'Student page: JavaScript, compressed', value: sumKilobytes('.js'), unit: 'kB' },
    { name: 'Student page: total, with fonts', value: sumKilobytes(''), unit: 'kB' },
    { name: 'Student page: resuming after a dead connection', value: resumeMs, unit: 'ms' },
  ];
}
