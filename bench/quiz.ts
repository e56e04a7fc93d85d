// Measures a long quiz of every question type, with the stage and the console in Chromium, while other rooms vote
// concurrently.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright';
import { buildDisplayedQuestion } from '#lib/client/displayed-question.ts';
import { selectClassSlices } from '#lib/client/slice-selectors.ts';
import { type RandomBelow, createRandomBelow } from '#lib/perceptron/random.ts';
import { getFormatType, getQuestionFormat, type QuestionFormatName } from '#lib/questions/question-formats.ts';
import type { Choice } from '#lib/questions/question-type.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { SIMULATED_CLASS } from '#lib/diagnosis/simulated-class.ts';
import { simulateAnswer } from '#lib/diagnosis/simulated-student.ts';
import { isRejection } from '#lib/rejection.ts';
import { computeRecentRows, computeRunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import type { ServerProcess } from '#tests/support/cli-process.ts';
import {
  type Measurement,
  readPeakMemoryMb,
  runSequentially,
  summarizeDurations,
  measureDurationMs,
} from './measurement.ts';
import { recordTimeRange, type TimeRange, startLatencyProbe } from './latency-probe.ts';
import { generateRandomPoints } from './random-points.ts';
import {
  broadcastCommand,
  connectClient,
  connectStudents,
  createRoom,
  disconnectClients,
  sendCommand,
  sendVote,
  type SocketClient,
} from './socket-client.ts';
import { buildPageUrl, LAPTOP_OPTIONS, launchBrowser } from './browser.ts';

/** Each round starts by resampling the dataset. */
const ROUND_FORMATS: QuestionFormatName[] = [
  'converge',
  'line',
  'update',
  'weights',
  'weights-typed',
  'mistake',
  'diagnostic',
  'update',
  'weights',
  'diagnostic',
];
const ROUND_COUNT = 5;
const LINE_QUESTION_COUNT = 3;
/** Long enough to include the roster and diagnosis updates that follow a reveal. */
const POST_REVEAL_MS = 700;

export async function measureQuiz({ url, pid }: ServerProcess, studentCount: number): Promise<Measurement[]> {
  const { room, token } = await createRoom(url);
  const hostClient = await connectClient(url, { room, token, view: 'stage' }, true);
  const students = await connectStudents(url, room, studentCount);
  const browser = await launchBrowser();
  const stagePage = await openHostPage(browser, { url, room, token }, 'stage');
  const consolePage = await openHostPage(browser, { url, room, token }, 'console');

  const latencyProbe = await startLatencyProbe(url);
  const idleRange = await recordTimeRange(() => sleep(5000));

  const randomBelow = createRandomBelow(Date.now() % 2 ** 31);
  const renderDurationsByTitle = new Map<string, number[]>();
  const [revealRanges, diagnosticLatenciesMs]: [TimeRange[], number[]] = [[], []];
  await sendCommand(hostClient, { type: 'select-dataset', name: 'Separable' });
  for (const format of Array.from({ length: ROUND_COUNT }, () => ROUND_FORMATS).flat()) {
    if (getFormatType(format)?.subject === 'run') await sendCommand(hostClient, { type: 'resample' });
    if (hostClient.slices.run?.verdict && getFormatType(format)) await sendCommand(hostClient, { type: 'reset' });
    await sleep(200);
    const latencyMs = await measureDurationMs(() => broadcastCommand(hostClient, { type: 'ask', format }, students));
    if (!getFormatType(format)) diagnosticLatenciesMs.push(latencyMs);

    const { roundId = 0, questionType = 'update-or-not' } = hostClient.slices.question ?? {};
    const answers = simulateAnswers(hostClient, studentCount, randomBelow);
    await Promise.all(students.map((student, index) => sendVote(student, roundId, answers[index])));
    await stagePage.getByText(`${studentCount} of ${studentCount} voted`).waitFor();
    await sleep(400);
    const renderDurationsMs = renderDurationsByTitle.get(QUESTION_TYPES[questionType].title) ?? [];
    renderDurationsByTitle.set(QUESTION_TYPES[questionType].title, renderDurationsMs);
    revealRanges.push(
      await recordTimeRange(() =>
        Promise.all([
          measureClickToPaintMs(stagePage, 'Reveal', '[aria-label="How the class voted"]').then((durationMs) =>
            renderDurationsMs.push(durationMs),
          ),
          sleep(POST_REVEAL_MS),
        ]),
      ),
    );
  }

  await consolePage.getByRole('button', { name: 'No, show the console' }).click();
  const reportDurationsMs: number[] = [];
  const reportRanges = await runSequentially(5, async () => {
    await sleep(500);
    const timeRange = await recordTimeRange(async () =>
      reportDurationsMs.push(
        await measureClickToPaintMs(consolePage, 'Report', '[aria-label="Questions"] figure svg[viewBox]'),
      ),
    );
    await consolePage.getByText(`${studentCount} students · ${ROUND_COUNT * ROUND_FORMATS.length} questions`).waitFor();
    await consolePage.getByRole('button', { name: 'Controls' }).click();
    return timeRange;
  });
  await consolePage.getByRole('button', { name: 'Report' }).click();
  const exportMeasurements = await runSequentially(2, async (index) => {
    const name = index === 0 ? 'CSV by student' : 'CSV by answer';
    const value = await measureDurationMs(() =>
      Promise.all([consolePage.waitForEvent('download'), consolePage.getByRole('button', { name }).click()]),
    );
    return { name, value, unit: 'ms' };
  });

  latencyProbe.stop();
  await browser.close();
  disconnectClients(hostClient, ...students);
  const { getLatenciesMs } = latencyProbe;
  return [
    ...[...renderDurationsByTitle].flatMap(([title, renderDurationsMs]) =>
      summarizeDurations(`Reveal rendered: ${title}`, renderDurationsMs),
    ),
    ...summarizeDurations('Diagnostic question: delivery to the last student', diagnosticLatenciesMs),
    ...summarizeDurations('Opening the report', reportDurationsMs),
    ...exportMeasurements,
    ...summarizeDurations('Vote latency in other rooms, with this one idle', getLatenciesMs([idleRange])),
    ...summarizeDurations('Vote latency in other rooms, during reveals', getLatenciesMs(revealRanges)),
    ...summarizeDurations('Vote latency in other rooms, while the report opens', getLatenciesMs(reportRanges)),
    { name: 'Peak server memory', value: readPeakMemoryMb(pid), unit: 'MB' },
  ];
}

/** Asks "Draw a separating line" `LINE_QUESTION_COUNT` times on each dataset. Every student draws a different line. */
export async function measureDrawnLines({ url }: ServerProcess, studentCount: number): Promise<Measurement[]> {
  const { room, token } = await createRoom(url);
  const hostClient = await connectClient(url, { room, token, view: 'stage' }, true);
  const consoleClient = await connectClient(url, { room, token, view: 'console' });
  const students = await connectStudents(url, room, studentCount);
  const browser = await launchBrowser();
  const stagePage = await openHostPage(browser, { url, room, token }, 'stage');
  const latencyProbe = await startLatencyProbe(url);
  const randomBelow = createRandomBelow(1);

  const measurements: Measurement[] = [];
  for (const [name, command] of [
    ['Iris', { type: 'select-dataset', name: 'Iris' }],
    [
      '5,000 points',
      { type: 'load-custom-dataset', dataset: { name: 'Large', points: generateRandomPoints(5000, 4) } },
    ],
  ] as const) {
    await broadcastCommand(hostClient, command, students);
    const runs = await runSequentially(LINE_QUESTION_COUNT, async () => {
      await sleep(300);
      const askRange = await recordTimeRange(() =>
        broadcastCommand(hostClient, { type: 'ask', format: 'separating-line' }, students),
      );
      const roundId = hostClient.slices.question?.roundId ?? 0;
      const answers = simulateAnswers(hostClient, studentCount, randomBelow);
      const votesMs = await measureDurationMs(() =>
        Promise.all(students.map((student, index) => sendVote(student, roundId, answers[index]))),
      );
      await stagePage.getByText(`${studentCount} of ${studentCount} voted`).waitFor();
      await sleep(300);
      const revealMs = await measureClickToPaintMs(stagePage, 'Reveal', '[aria-label="How the class voted"]');
      return { askRange, votesMs, revealMs };
    });
    measurements.push(
      ...summarizeDurations(
        `${name}: vote latency in other rooms, while asking`,
        latencyProbe.getLatenciesMs(runs.map(({ askRange }) => askRange)),
      ),
      ...summarizeDurations(
        `${name}: marking and saving all lines`,
        runs.map(({ votesMs }) => votesMs),
      ),
      ...summarizeDurations(
        `${name}: reveal rendered`,
        runs.map(({ revealMs }) => revealMs),
      ),
    );
  }

  latencyProbe.stop();
  await browser.close();
  disconnectClients(hostClient, consoleClient, ...students);
  return measurements;
}

async function openHostPage(
  browser: Browser,
  { url, room, token }: Record<'url' | 'room' | 'token', string>,
  view: string,
): Promise<Page> {
  const page = await browser.newPage(LAPTOP_OPTIONS);
  await page.addInitScript(`localStorage.setItem('perceptron-live:token:host:${room}', '${token}')`);
  await page.goto(buildPageUrl(new URL(url).port, `${room}/${view}`));
  return page;
}

/** Simulated students derive the question from the slices that a student client receives. */
function simulateAnswers(client: SocketClient, studentCount: number, randomBelow: RandomBelow): Choice[] {
  const slices = selectClassSlices(client.slices);
  if (!slices?.question) throw new Error('No question is open.');
  const { question, setup, run } = slices;
  const displayedQuestion = buildDisplayedQuestion(
    question,
    setup,
    computeRunSnapshot(setup, run, computeRecentRows(setup, run), run.t),
  );
  const answerKey = QUESTION_TYPES[displayedQuestion.questionType].generate(displayedQuestion, {
    format: getQuestionFormat(question),
    randomBelow,
  });
  if (isRejection(answerKey)) throw new Error(answerKey.message);
  const profiles = Array.from(
    { length: Math.ceil(studentCount / SIMULATED_CLASS.length) },
    () => SIMULATED_CLASS,
  ).flat();
  return profiles.map((profile) =>
    simulateAnswer(profile, { ...displayedQuestion, ...answerKey, prompt: question.prompt }, randomBelow),
  );
}

/**
 * Returns the time from clicking `buttonName` until two frames after `selector` matches, by which time the element is
 * painted.
 */
function measureClickToPaintMs(page: Page, buttonName: string, selector: string): Promise<number> {
  return page.evaluate(
    async ([buttonText, expectedSelector]) => {
      const startMs = performance.now();
      [...document.querySelectorAll('button')].find(({ textContent }) => textContent === buttonText)?.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(expectedSelector));
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return performance.now() - startMs;
    },
    [buttonName, selector] as const,
  );
}
