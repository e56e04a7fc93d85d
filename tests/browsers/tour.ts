// Takes the stage and a phone through every scene, question and reveal. Socket clients act as the host and the class.
import { expect } from 'playwright/test';
import type { Connection } from '#lib/client/connection.ts';
import type { Device } from '#lib/client/device.ts';
import { buildDisplayedQuestion } from '#lib/client/displayed-question.ts';
import { connectHost } from '#lib/client/host-client.ts';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import { startRoom } from '#lib/client/identity.ts';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';
import { createSocketTransportFactory } from '#lib/client/network/socket-transport.ts';
import { selectProjectorSlices } from '#lib/client/slice-selectors.ts';
import { connectStudent } from '#lib/client/student-client.ts';
import type { DatasetName } from '#lib/perceptron/dataset-names.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { computeRecentRows, computeRunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { getFormatType, QUESTION_FORMAT_NAMES, type QuestionFormatName } from '#lib/questions/question-formats.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { isRejection } from '#lib/rejection.ts';
import { DEFAULT_SCENE } from '#lib/scenes/registry.ts';
import { SCENE_VIEWS } from '#lib/scenes/scene-state.ts';
import { createDevice } from '#tests/support/device.ts';
import { findAskableStep } from '#tests/support/questions.ts';
import { type BrowserPage, pollValue, readText, waitForLayout, waitForText } from './browser-page.ts';

/** The datasets with the fewest points and with the most crowded ones. */
export const TOUR_DATASETS = ['Four points', 'Iris'] as const satisfies DatasetName[];

const STUDENT_COUNT = 12;
/** A demo with more positions is visited only at its first two and its last. */
const MAX_DEMO_POSITION_COUNT = 8;

interface TourOptions {
  /** The server's address for socket clients, which must be loopback, and its origin for pages. */
  serverUrl: string;
  origin: string;
  stage: BrowserPage;
  phone?: BrowserPage;
  /** Called in each state, once the pages display it. */
  visitState: (stateName: string) => Promise<unknown>;
}

/** A device whose storage can be copied into a page, so that the page and a socket client share one identity. */
function createSharedDevice() {
  const entries = new Map<string, string | null>();
  const device: Device = {
    ...createDevice(),
    storage: { get: (key) => entries.get(key) ?? null, set: (key, value) => entries.set(key, value) },
  };
  async function loadAsDevice(page: BrowserPage, url: string) {
    await page.loadUrl(new URL('/learn', url).href);
    await page.evaluate(
      (pairs) => {
        for (const [key, value] of pairs) if (value !== null) localStorage.setItem(`perceptron-live:${key}`, value);
      },
      [...entries],
    );
    await page.loadUrl(url);
  }
  return { device, loadAsDevice };
}

export async function openTour({ serverUrl, origin, stage, phone, visitState }: TourOptions) {
  const [instructor, student] = [createSharedDevice(), createSharedDevice()];
  const reply = await startRoom(instructor.device, (request) => sendCreateRoomRequest(serverUrl, request));
  if (isRejection(reply)) throw new Error(reply.message);
  const createTransport = createSocketTransportFactory(serverUrl);
  const host = connectHost(createTransport, instructor.device, reply.code, 'stage');
  const students = [student.device, ...Array.from({ length: STUDENT_COUNT - 1 }, createDevice)].map((device) =>
    connectStudent(createTransport, device, reply.code),
  );
  const clients: Connection[] = [host, ...students];
  const randomBelow = createRandomBelow(1);
  const getSlices = () => selectProjectorSlices(host.store.getState().slices)!;

  await pollValue(() => clients.every(({ store }) => store.getState().connectionStatus === 'connected')).toBe(true);
  await Promise.all(students.map((client, index) => client.joinRoom(`Student ${index + 1}`)));
  await instructor.loadAsDevice(stage, `${origin}/${reply.code}/stage`);
  await waitForText(stage, `${STUDENT_COUNT} students joined`);
  if (phone) {
    await student.loadAsDevice(phone, `${origin}/${reply.code}`);
    await waitForText(phone, 'Student 1');
  }

  async function sendCommands(...commands: HostCommandInput[]) {
    for (const command of commands) expect(await host.tryDispatch(command), JSON.stringify(command)).toBeNull();
  }

  /** Updates arrive in order, so a stage that shows a later change of the lock has applied every earlier command. */
  async function visitCurrentState(stateName: string) {
    for (const locked of [true, false]) {
      await sendCommands({ type: 'lock', locked });
      await pollValue(async () => (await readText(stage, 'header')).includes('Locked')).toBe(locked);
    }
    for (const page of phone ? [stage, phone] : [stage]) {
      await pollValue(() => readText(page)).not.toContain('Loading…');
      await waitForLayout(page);
    }
    await visitState(stateName);
  }

  async function visitScenes(datasetName: DatasetName) {
    await sendCommands({ type: 'select-dataset', name: datasetName });
    for (const [viewIndex, { scene, selector, controlTarget, showsRoomDataset }] of SCENE_VIEWS.entries()) {
      if (!showsRoomDataset && datasetName !== TOUR_DATASETS[0]) continue;
      const stateName = `scene-${viewIndex}-${scene}`;
      await sendCommands({ type: 'update-scene', change: { scene, ...selector } });
      if (controlTarget) await host.tryDispatch({ type: 'reset' });
      await visitCurrentState(`${stateName}-start`);
      if (!controlTarget) continue;

      const isShortDemo = controlTarget !== 'run' && controlTarget.lastPosition <= MAX_DEMO_POSITION_COUNT;
      const stepCount = isShortDemo ? controlTarget.lastPosition - 1 : controlTarget === 'run' ? 3 : 1;
      for (let position = 1; position <= stepCount; position++) {
        await sendCommands({ type: 'step' });
        if (isShortDemo || position === stepCount) await visitCurrentState(`${stateName}-${position}`);
      }
      await sendCommands({ type: 'finish' });
      await pollValue(() => getSlices().controls.playing).toBeFalsy();
      await visitCurrentState(`${stateName}-end`);
    }
  }

  async function submitRandomVotes() {
    const { question: questionSlice, setup, run } = getSlices();
    const runSnapshot = computeRunSnapshot(setup, run, computeRecentRows(setup, run), run.t);
    const question = buildDisplayedQuestion(questionSlice!, setup, runSnapshot);
    await pollValue(() => students.every(({ store }) => store.getState().slices?.question?.id === question.id)).toBe(
      true,
    );
    for (const { submitVote } of students)
      submitVote(QUESTION_TYPES[question.questionType].guessAnswer(question, randomBelow));
    await waitForText(stage, `${STUDENT_COUNT} of ${STUDENT_COUNT} voted`);
    return question.id;
  }

  async function visitQuestion(datasetName: DatasetName, format: QuestionFormatName) {
    await sendCommands(
      { type: 'update-scene', change: { scene: DEFAULT_SCENE } },
      { type: 'select-dataset', name: datasetName },
    );
    const stepCount = getFormatType(format) ? findAskableStep(format, getSlices().setup) : 0;
    await sendCommands(...Array<HostCommandInput>(stepCount).fill({ type: 'step' }), { type: 'ask', format });
    const questionId = await submitRandomVotes();
    await visitCurrentState(`question-${format}-vote`);
    await sendCommands({ type: 'reveal', question: questionId });
    await visitCurrentState(`question-${format}-reveal`);
  }

  return {
    visitScenes,
    visitQuestion,
    async visitQuestions(datasetName: DatasetName) {
      for (const format of QUESTION_FORMAT_NAMES) await visitQuestion(datasetName, format);
    },
    [Symbol.dispose]: () => clients.forEach((client) => client.close()),
  };
}
