// Measures many clients downloading static files concurrently, and the effect on the latency of votes in other rooms.
import { Agent, get } from 'node:http';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerProcess } from '#tests/support/cli-process.ts';
import { readCpuTimeMs, type Measurement, summarizeDurations } from './measurement.ts';
import { recordTimeRange, startLatencyProbe } from './latency-probe.ts';
import { openRoom, sendCommand } from './socket-client.ts';
import { launchBrowser, openStudentPage } from './browser.ts';

/** The scene with the largest download. */
const LARGEST_SCENE = 'xor';
/** A browser's limit on concurrent connections to one host. */
const MAX_CONNECTIONS_PER_HOST = 6;

/** Returns the paths that a real browser requests to join a room, and then to show `LARGEST_SCENE`. */
async function recordRequestedPaths(url: string): Promise<Record<string, string[]>> {
  const { room, stageClient } = await openRoom(url);
  const browser = await launchBrowser();
  const page = await openStudentPage(browser, new URL(url).port, room);
  await page.waitForLoadState('networkidle');
  const listRequestedPaths = (): Promise<string[]> =>
    page.evaluate(() =>
      performance
        .getEntries()
        .flatMap((entry) => (entry instanceof PerformanceResourceTiming ? new URL(entry.name).pathname : [])),
    );

  const joinPaths = await listRequestedPaths();
  await sendCommand(stageClient, { type: 'update-scene', change: { scene: LARGEST_SCENE } });
  await page.getByText('A random start.').waitFor();
  const scenePaths = (await listRequestedPaths()).slice(joinPaths.length);
  await browser.close();
  stageClient.socket.disconnect();
  return { 'load the page': joinPaths, 'switch scene': scenePaths };
}

/** Downloads the first of `paths`, then the rest concurrently. Resolves with the total bytes transferred. */
async function downloadFiles(url: string, paths: string[]): Promise<number> {
  const agent = new Agent({ keepAlive: true, maxSockets: MAX_CONNECTIONS_PER_HOST });
  let byteCount = 0;
  const fetchFile = (path: string): Promise<void> =>
    new Promise((resolve, reject) => {
      get(url + path, { agent, headers: { 'Accept-Encoding': 'gzip' } }, (response) => {
        byteCount += Number(response.headers['content-length']);
        resolve(finished(response.resume()));
      }).on('error', reject);
    });
  await fetchFile(paths[0] ?? '/');
  await Promise.all(paths.slice(1).map(fetchFile));
  agent.destroy();
  return byteCount;
}

export async function measureDownloads({ url, pid }: ServerProcess, studentCount: number): Promise<Measurement[]> {
  const pathsByAction = await recordRequestedPaths(url);
  const { getLatenciesMs, stop: stopProbe } = await startLatencyProbe(url);
  const measurements = summarizeDurations(
    'Vote latency on an idle server',
    getLatenciesMs([await recordTimeRange(() => sleep(2000))]),
  );

  for (const [action, paths] of Object.entries(pathsByAction)) {
    const namePrefix = `${studentCount} phones ${action}`;
    const cpuBeforeMs = readCpuTimeMs(pid);
    let byteCounts: number[] = [];
    const timeRange = await recordTimeRange(
      async () =>
        (byteCounts = await Promise.all(Array.from({ length: studentCount }, () => downloadFiles(url, paths)))),
    );
    await sleep(1000);
    measurements.push(
      { name: `${namePrefix}: ${paths.length} files each`, value: (byteCounts[0] ?? NaN) / 1000, unit: 'kB' },
      { name: `${namePrefix}: time until all finish`, value: timeRange[1] - timeRange[0], unit: 'ms' },
      { name: `${namePrefix}: server CPU`, value: readCpuTimeMs(pid) - cpuBeforeMs, unit: 'ms' },
      ...summarizeDurations(`${namePrefix}: concurrent vote latency`, getLatenciesMs([timeRange])),
    );
  }
  stopProbe();
  return measurements;
}
