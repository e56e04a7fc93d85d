// Measures the rendering of each scene and question type, on a laptop page and on a CPU-throttled mobile page.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { SCENE_VIEWS } from '#lib/scenes/scene-state.ts';
import type { QuestionFormatName } from '#lib/questions/question-formats.ts';
import type { ServerProcess } from '#tests/support/cli-process.ts';
import { type Measurement, measureDurationMs } from './measurement.ts';
import {
  openLaptopProbe,
  openMobileProbe,
  type RenderingProbe,
  LONG_TASK_UNIT,
  startRecordingSamples,
} from './rendering-probes.ts';
import { generateRandomPoints } from './random-points.ts';
import { openRoom, sendCommand, type SocketClient } from './socket-client.ts';
import { buildPageUrl, enableCpuThrottling, launchBrowser, PHONE_OPTIONS } from './browser.ts';

/** The smallest and the largest built-in datasets, and one with ten times as many points as the largest. */
const DATASET_COMMANDS: Record<string, HostCommandInput> = {
  'Four points': { type: 'select-dataset', name: 'Four points' },
  Iris: { type: 'select-dataset', name: 'Iris' },
  '1,000 points': { type: 'load-custom-dataset', dataset: { name: 'Random', points: generateRandomPoints(1000, 2) } },
};
const MEASURED_FORMATS: QuestionFormatName[] = [
  'converge',
  'update',
  'weights',
  'mistake',
  'line',
  'separating-line',
  'which-side',
];
const RUN_COMMAND_TYPES = ['step', 'step', 'epoch', 'finish', 'reset'] as const;
/** Slightly longer than the animation of the decision boundary. */
const COMMAND_INTERVAL_MS = 450;

async function sendCommands(stageClient: SocketClient, commands: HostCommandInput[]): Promise<void> {
  for (const command of commands) {
    await sendCommand(stageClient, command);
    await sleep(COMMAND_INTERVAL_MS);
  }
}

/** The measurement includes switching to `scene`, which on the student page includes loading its code. */
async function measureScene(
  probe: RenderingProbe,
  stageClient: SocketClient,
  { scene, selector, controlTarget }: (typeof SCENE_VIEWS)[number],
): Promise<number> {
  // If Epoch reaches the end of a short demo, Finish would be rejected.
  const isShortDemo =
    controlTarget !== 'run' && controlTarget && controlTarget.lastPosition <= controlTarget.positionsPerEpoch + 2;
  const commandTypes = controlTarget ? RUN_COMMAND_TYPES.filter((type) => !(isShortDemo && type === 'epoch')) : [];
  const runCommands = commandTypes.map((type) => ({ type }));
  return probe.measureTask(() =>
    sendCommands(stageClient, [{ type: 'update-scene', change: { scene, ...selector } }, ...runCommands]),
  );
}

/** Asks and reveals each of `MEASURED_FORMATS` in order, within one run. */
async function measureQuestionTypes(
  probe: RenderingProbe,
  stageClient: SocketClient,
  datasetName: string,
): Promise<Measurement[]> {
  await sendCommands(stageClient, [{ type: 'update-scene', change: { scene: 'run' } }]);
  const measurements: Measurement[] = [];
  for (const format of MEASURED_FORMATS) {
    const value = await probe.measureTask(async () => {
      await sendCommands(stageClient, [{ type: 'ask', format }]);
      await sendCommands(stageClient, [{ type: 'reveal', question: stageClient.slices.question?.id ?? 0 }]);
    });
    measurements.push({ name: `asking ${format}, ${datasetName}`, value, unit: probe.unit });
  }
  return measurements;
}

async function measureLongTable(probe: RenderingProbe, stageClient: SocketClient): Promise<Measurement[]> {
  const { page, unit } = probe;
  await sendCommands(stageClient, [
    { type: 'select-dataset', name: 'Non-separable' },
    { type: 'set-options', options: { ...DEFAULT_OPTIONS, maxEpochs: 5000 } },
    { type: 'update-scene', change: { scene: 'certificate' } },
  ]);

  let serverMs = NaN;
  const finishMetric = await probe.measureTask(async () => {
    serverMs = await measureDurationMs(() => sendCommand(stageClient, { type: 'finish' }));
    await page.getByText('all 100,000 rows').waitFor();
    await sleep(COMMAND_INTERVAL_MS);
  });
  // Scrolls three rows per frame, like a fast swipe, and jumps every 60 frames, like a drag of the scroll bar.
  const scrollMetric = await probe.measureTask(() =>
    page.evaluate(async () => {
      const scrollContainer = document.querySelector('[role=table]')?.parentElement;
      if (!scrollContainer) throw new Error('The run table is not on the page.');
      for (let frameIndex = 0; frameIndex < 180; frameIndex++) {
        scrollContainer.scrollTop -= frameIndex % 60 ? 115 : 500_000;
        await new Promise(requestAnimationFrame);
      }
    }),
  );
  return [
    { name: 'Finish to 100,000 rows: saved', value: serverMs, unit: 'ms' },
    { name: 'Finish to 100,000 rows: recomputed', value: finishMetric, unit },
    { name: 'Scrolling 100,000 rows', value: scrollMetric, unit },
  ];
}

async function measureGuide(browser: Browser, port: string): Promise<Measurement> {
  const page = await browser.newPage(PHONE_OPTIONS);
  await page.addInitScript(startRecordingSamples);
  await enableCpuThrottling(page);
  await page.goto(buildPageUrl(port, 'learn'), { waitUntil: 'networkidle' });
  await page.getByText('Soft-margin SVM', { exact: true }).waitFor();
  return {
    name: 'Loading the guide',
    value: Math.max(0, ...(await page.evaluate(() => renderingSamples.longTaskDurationsMs))),
    unit: LONG_TASK_UNIT,
  };
}

export async function measureScenes({ url }: ServerProcess): Promise<Measurement[]> {
  const browser = await launchBrowser();
  const measurements: Measurement[] = [];

  for (const openProbe of [openLaptopProbe, openMobileProbe]) {
    for (const [datasetName, datasetCommand] of Object.entries(DATASET_COMMANDS)) {
      const { room, stageClient } = await openRoom(url);
      await sendCommand(stageClient, datasetCommand);
      const probe = await openProbe(browser, new URL(url).port, room);
      const isFirstDataset = datasetName === 'Four points';

      for (const view of SCENE_VIEWS.filter(({ showsRoomDataset }) => isFirstDataset || showsRoomDataset)) {
        const name = [view.scene, view.subtitle, view.showsRoomDataset && datasetName].filter(Boolean).join(', ');
        measurements.push({ name, value: await measureScene(probe, stageClient, view), unit: probe.unit });
      }
      measurements.push(...(await measureQuestionTypes(probe, stageClient, datasetName)));
      if (datasetName === 'Iris') measurements.push(...(await measureLongTable(probe, stageClient)));

      stageClient.socket.disconnect();
      await probe.page.close();
    }
  }
  measurements.push(await measureGuide(browser, new URL(url).port));
  await browser.close();
  return measurements;
}
