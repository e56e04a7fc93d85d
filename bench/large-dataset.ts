// Measures a room that has both a large dataset and a large class.
import { setTimeout as sleep } from 'node:timers/promises';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import type { ServerProcess } from '#tests/support/cli-process.ts';
import { type Measurement, runSequentially, summarizeDurations, measureDurationMs } from './measurement.ts';
import { recordTimeRange, startLatencyProbe } from './latency-probe.ts';
import { generateRandomPoints } from './random-points.ts';
import {
  broadcastCommand,
  connectClient,
  connectStudents,
  disconnectClients,
  openRoom,
  sendCommand,
} from './socket-client.ts';
import { enableCpuThrottling, launchBrowser, openStudentPage } from './browser.ts';

const POINT_COUNT = 5000;
const RUN_COUNT = 5;

function createDataCommand(decimalPlaces: number): HostCommandInput {
  return {
    type: 'load-custom-dataset',
    dataset: { name: 'Large', points: generateRandomPoints(POINT_COUNT, decimalPlaces) },
  };
}

export async function measureLargeDataset({ url }: ServerProcess, studentCount: number): Promise<Measurement[]> {
  const mobileMeasurements = await measureMobileRendering(url);
  const { room, token, stageClient } = await openRoom(url);
  const consoleClient = await connectClient(url, { room, token, view: 'console' });
  const students = await connectStudents(url, room, studentCount);
  const latencyProbe = await startLatencyProbe(url);

  async function measureBroadcast(
    name: string,
    createCommand: () => HostCommandInput,
    setupCommand?: HostCommandInput,
  ): Promise<Measurement[]> {
    const latenciesMs: number[] = [];
    const timeRanges = await runSequentially(RUN_COUNT, async () => {
      if (setupCommand) await broadcastCommand(stageClient, setupCommand, students);
      const command = createCommand();
      await sleep(1000);
      return recordTimeRange(async () =>
        latenciesMs.push(await measureDurationMs(() => broadcastCommand(stageClient, command, students))),
      );
    });
    await sleep(200);
    return [
      ...summarizeDurations(`${name}: delivery to ${studentCount} students`, latenciesMs),
      ...summarizeDurations('  concurrent vote latency in other rooms', latencyProbe.getLatenciesMs(timeRanges)),
    ];
  }

  const measurements = [
    ...(await measureBroadcast(`${POINT_COUNT} points with 4 decimal places`, () => createDataCommand(4))),
    ...(await measureBroadcast(`${POINT_COUNT} points with 14 decimal places`, () => createDataCommand(14))),
    ...(await measureBroadcast('Finish, 500,000 steps', () => ({ type: 'finish' }), createDataCommand(14))),
  ];
  latencyProbe.stop();
  disconnectClients(stageClient, consoleClient, ...students);
  return [...measurements, ...mobileMeasurements];
}

/** Measures frame times in Chromium with a mobile viewport and 4× CPU throttling. */
async function measureMobileRendering(url: string): Promise<Measurement[]> {
  const { room, stageClient } = await openRoom(url);
  const browser = await launchBrowser();
  const page = await openStudentPage(browser, new URL(url).port, room);
  await enableCpuThrottling(page);

  async function measureFrames(name: string, commands: HostCommandInput[], intervalMs: number): Promise<Measurement[]> {
    const totalDurationMs = commands.length * intervalMs;
    const frameDurationsPromise = page.evaluate(async (durationMs) => {
      const frameTimestamps = [performance.now()];
      while (performance.now() < (frameTimestamps[0] ?? 0) + durationMs)
        frameTimestamps.push(await new Promise(requestAnimationFrame));
      return frameTimestamps.slice(1).map((timestamp, index) => timestamp - (frameTimestamps[index] ?? 0));
    }, totalDurationMs);
    for (const command of commands) await Promise.all([sendCommand(stageClient, command), sleep(intervalMs)]);
    const frameDurationsMs = await frameDurationsPromise;
    return [
      {
        name: `Phone, ${name}: frame rate`,
        value: (1000 * frameDurationsMs.length) / totalDurationMs,
        unit: 'frames/s',
      },
      { name: `Phone, ${name}: longest frame`, value: Math.max(...frameDurationsMs), unit: 'ms' },
    ];
  }

  const repeatCommand = (count: number, command: HostCommandInput): HostCommandInput[] =>
    Array<HostCommandInput>(count).fill(command);
  const measurements = [
    ...(await measureFrames('loading the dataset', [createDataCommand(4)], 2000)),
    ...(await measureFrames('10 steps', repeatCommand(10, { type: 'step' }), 450)),
    ...(await measureFrames('2 epochs', repeatCommand(2, { type: 'epoch' }), 2200)),
    ...(await measureFrames('10 more steps', repeatCommand(10, { type: 'step' }), 450)),
    ...(await measureFrames('Finish', [{ type: 'finish' }], 3000)),
    ...(await measureFrames(
      'the losses scene',
      [{ type: 'update-scene', change: { scene: 'losses' } }, { type: 'finish' }],
      3000,
    )),
  ];
  await browser.close();
  stageClient.socket.disconnect();
  return measurements;
}
