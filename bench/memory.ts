// Measures memory over simulated hours of lectures. Each reading follows a garbage collection.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Page } from 'playwright';
import { SCENE_NAMES } from '#lib/scenes/registry.ts';
import { CLI_PATH, type ServerProcess } from '#tests/support/cli-process.ts';
import { systemClock } from '#server/clock.ts';
import { createStaticSite } from '#server/http/static-site.ts';
import { startServer } from '#server/server.ts';
import { createEventStore } from '#server/storage/event-store.ts';
import { openSqlite } from '#server/storage/sqlite.ts';
import { createLogger } from '#server/observability/logger.ts';
import { type Measurement, runInTempDirectory, runSequentially } from './measurement.ts';
import {
  connectStudents,
  disconnectClients,
  openRoom,
  runQuestion,
  sendCommand,
  sendVote,
  type SocketClient,
} from './socket-client.ts';
import { buildPageUrl, launchBrowser, openStudentPage } from './browser.ts';

const STUDENT_COUNT = 300;
const ROUNDS_PER_HOUR = 24;
const STEPS_PER_ROUND = 10;
/** Server timers longer than a minute, such as the idle room timeout, are shortened by this factor. */
const TIMER_SPEEDUP = 2000;

/** Each round resamples the dataset, shows a scene, runs `STEPS_PER_ROUND` steps and an epoch, and asks a question. */
async function simulateLectureHour(
  stageClient: SocketClient,
  submitVotes: (roundId: number) => Promise<unknown>,
  pauseMs = 0,
): Promise<void> {
  await runSequentially(ROUNDS_PER_HOUR, async (roundIndex) => {
    await sendCommand(stageClient, { type: 'select-dataset', name: 'Non-separable' });
    await sendCommand(stageClient, { type: 'resample' });
    await sendCommand(stageClient, {
      type: 'update-scene',
      change: { scene: SCENE_NAMES[roundIndex % SCENE_NAMES.length] },
    });
    await sleep(5 * pauseMs);
    await sendCommand(stageClient, { type: 'update-scene', change: { scene: 'run' } });
    await runSequentially(STEPS_PER_ROUND, () => sendCommand(stageClient, { type: 'step' }).then(() => sleep(pauseMs)));
    await sendCommand(stageClient, { type: 'epoch' });
    await runQuestion(stageClient, [], submitVotes);
  });
}

/**
 * Runs the server in this process, so that its clock can be accelerated. Each hour uses a new room and new students.
 */
export function measureServerMemory(): Promise<Measurement[]> {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc') as () => void;
  return runInTempDirectory(async (dataDirectory) => {
    const database = await openSqlite(dataDirectory);
    const server = await startServer({
      port: 0,
      host: '127.0.0.1',
      database,
      eventStore: createEventStore(database),
      ...createStaticSite(join(CLI_PATH, '../pages')),
      monitor: { ...createLogger('error'), countRejection: () => undefined },
      clock: {
        ...systemClock,
        scheduleTask: (delayMs, task) =>
          systemClock.scheduleTask(delayMs > 60_000 ? delayMs / TIMER_SPEEDUP : delayMs, task),
      },
    });

    const measurements: Measurement[] = [];
    for (let hour = 1; hour <= 30; hour++) {
      const { room, stageClient } = await openRoom(server.url);
      const students = await connectStudents(server.url, room, STUDENT_COUNT);
      await simulateLectureHour(stageClient, (roundId) =>
        Promise.all(students.map((student) => sendVote(student, roundId))),
      );
      disconnectClients(stageClient, ...students);
      if (![1, 3, 10, 30].includes(hour)) continue;
      while (server.getStatus().roomCount > 0) await sleep(50);
      collectGarbage();
      measurements.push({
        name: `The server's heap after hour ${hour}`,
        value: process.memoryUsage().heapUsed / 1e6,
        unit: 'MB',
      });
    }
    await server.stop();
    return measurements;
  });
}

/** One student page and one screen page stay open in the same room for the whole measurement. */
export async function measurePageMemory({ url }: ServerProcess): Promise<Measurement[]> {
  const { room, stageClient } = await openRoom(url);
  const { port } = new URL(url);
  const browser = await launchBrowser();
  const pages = { phone: await openStudentPage(browser, port, room), screen: await browser.newPage() };
  await pages.screen.goto(buildPageUrl(port, `${room}/screen`));

  // Queries the DOM directly, because a Playwright locator would retain every button that it has matched.
  const submitVotes = async (): Promise<void> => {
    await pages.phone.waitForFunction(
      () =>
        document.querySelector<HTMLElement>('[aria-pressed=false]')?.click() ??
        document.body.textContent.includes('Vote saved'),
    );
  };
  const measurements: Measurement[] = [];
  for (let hour = 1; hour <= 9; hour++) {
    await simulateLectureHour(stageClient, submitVotes, 30);
    if (![1, 3, 6, 9].includes(hour)) continue;
    await sleep(1000);
    for (const [pageName, page] of Object.entries(pages))
      measurements.push(...(await measureHeapAndDom(page, `A ${pageName} after hour ${hour}`)));
  }
  stageClient.socket.disconnect();
  await browser.close();
  return measurements;
}

async function measureHeapAndDom(page: Page, namePrefix: string): Promise<Measurement[]> {
  const cdpSession = await page.context().newCDPSession(page);
  await cdpSession.send('HeapProfiler.collectGarbage');
  const [{ usedSize }, { nodes: nodeCount }] = [
    await cdpSession.send('Runtime.getHeapUsage'),
    await cdpSession.send('Memory.getDOMCounters'),
  ];
  return [
    { name: `${namePrefix}: heap`, value: usedSize / 1e6, unit: 'MB' },
    { name: `${namePrefix}: DOM`, value: nodeCount, unit: 'nodes' },
  ];
}
