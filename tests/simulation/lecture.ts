// Simulates a whole lecture from one seed, with the real room runner and client stores, under fault injection.
import { hash } from 'node:crypto';
import { connectToRoom, type Connection } from '#lib/client/connection.ts';
import type { Device } from '#lib/client/device.ts';
import { connectHost, type HostClient } from '#lib/client/host-client.ts';
import type { CommandIntent, HostCommandInput } from '#lib/client/host-commands.ts';
import { connectStudent, type StudentClient } from '#lib/client/student-client.ts';
import type { TransportFactory } from '#lib/client/transport.ts';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import { QUESTION_FORMAT_NAMES } from '#lib/questions/question-formats.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { isPending } from '#lib/questions/question.ts';
import { decideCommand } from '#lib/room/core/decide-command.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import type { View } from '#lib/room/core/slices.ts';
import type { Room } from '#lib/room/core/state.ts';
import { hashToken } from '#server/auth/token.ts';
import type { EventStore } from '#server/storage/event-store.ts';
import { createMemoryStorage } from '#tests/support/device.ts';
import { createInvariantChecker } from './invariants.ts';
import { createSimulatedDatabase, type FaultInjectionState } from './database.ts';
import { createSimulatedNetwork } from './network.ts';
import { createScheduler } from './scheduler.ts';

const ACTION_COUNT = 150;
/** Simulated time after the last fault. It covers every retry, and the longest vote timer with its grace period. */
const RECOVERY_TIME_MS = 25_000;

type Wrapper<Dependency> = (dependency: Dependency) => Dependency;

/** Functions that replace a dependency of the product, to inject a defect. */
export interface DependencyWrappers {
  wrapEventStore?: Wrapper<EventStore>;
  wrapDecideCommand?: Wrapper<typeof decideCommand>;
  wrapTransportFactory?: Wrapper<TransportFactory>;
}

export interface SimulatedPage {
  view: View;
  device: Device;
  client: Connection;
  isOpen: boolean;
}

const getUnchanged = <Dependency>(dependency: Dependency) => dependency;

/**
 * Throws if an invariant is violated. Otherwise returns the event, vote and fault counts, and a SHA-256 digest of the
 * event log.
 */
export async function simulateLecture(seed: number, wrappers: DependencyWrappers = {}) {
  const {
    wrapEventStore = getUnchanged,
    wrapDecideCommand = getUnchanged,
    wrapTransportFactory = getUnchanged,
  } = wrappers;
  const scheduler = createScheduler(seed);
  const { randomBelow, sampleChance, pickRandom, advanceTime } = scheduler;
  const faultState: FaultInjectionState = { isDisabled: false, faultCounts: {} };
  const database = createSimulatedDatabase(scheduler, faultState);
  const network = createSimulatedNetwork(scheduler, database, 1 + (seed % 2), (isAlive) => ({
    eventStore: wrapEventStore(database.openConnection(isAlive)),
    decideCommand: wrapDecideCommand(decideCommand),
  }));
  const createTransport = wrapTransportFactory(network.createTransport);
  const pages: SimulatedPage[] = [];
  /** Caches the latest replay of the log. A simulated student reads only fields that never change. */
  let questionsByRoundId: Room['questionsByRoundId'] = new Map();

  function createSimulatedDevice(): Device {
    return {
      storage: createMemoryStorage(),
      clock: scheduler.createScopedClock(() => true, 60_000 * (randomBelow(21) - 10)),
      generateRandomHex: (byteCount) =>
        Array.from({ length: 2 * byteCount }, () => randomBelow(16).toString(16)).join(''),
    };
  }

  const hostDevice = createSimulatedDevice();
  const hostToken = hostDevice.generateRandomHex(16);
  const code = await network.startRoom(hashToken(hostToken));
  hostDevice.storage.set(`token:host:${code}`, hostToken);
  const invariantChecker = createInvariantChecker(code, database, network);

  function openPage(view: View, device: Device) {
    const client =
      view === 'student'
        ? connectStudent(createTransport, device, code)
        : view === 'screen'
          ? connectToRoom(createTransport, device, { room: code, view })
          : connectHost(createTransport, device, code, view);
    const page = { view, device, client, isOpen: true };
    pages.push(page);
    invariantChecker.watchPage(page);
    if (view === 'student') void (client as StudentClient).joinRoom(`Student ${pages.length}`);
  }

  function closePage(page: SimulatedPage) {
    page.isOpen = false;
    page.client.close();
  }

  const listOpenPages = (...views: View[]) => pages.filter(({ view, isOpen }) => isOpen && views.includes(view));
  const pickOpenPage = () => pickRandom(pages.filter(({ isOpen }) => isOpen));
  const sendHostCommand = (intent: CommandIntent) =>
    (pickRandom(listOpenPages('stage', 'console')).client as HostClient).dispatch(intent);
  const pickStudentNumber = () => 1 + randomBelow(8);

  function castRandomVote(page: SimulatedPage) {
    const { question } = page.client.store.getState().slices ?? {};
    if (question?.state !== 'open' || !database.events[question.id - 1]) return;
    if (!questionsByRoundId.has(question.id)) ({ questionsByRoundId } = replayEvents(database.events));
    const openQuestion = questionsByRoundId.get(question.id);
    if (openQuestion)
      (page.client as StudentClient).submitVote(
        QUESTION_TYPES[openQuestion.questionType].guessAnswer(openQuestion, randomBelow),
      );
  }

  const chooseTeachingCommand: CommandIntent = ({ question }) => {
    if (!isPending(question)) {
      if (sampleChance(60))
        return { type: 'ask', format: sampleChance(50) ? 'update' : pickRandom(QUESTION_FORMAT_NAMES) };
      return { type: pickRandom(['step', 'step', 'epoch', 'back', 'reset', 'play', 'pause'] as const) };
    }
    const type = pickRandom(['reveal', 'reveal', 'reveal', 'close', 'reopen', 'reopen', 'cancel', 'score'] as const);
    return { type, question: question.id };
  };

  const chooseManagementCommand = (): HostCommandInput =>
    pickRandom<HostCommandInput>([
      { type: 'select-dataset', name: pickRandom(['XOR', 'Separable', 'Four points'] as const) },
      {
        type: 'update-settings',
        change: { timerSeconds: pickRandom([null, 15] as const), speed: pickRandom([1, 5] as const) },
      },
      { type: 'update-settings', change: { overlay: pickRandom(['none', 'leaderboard'] as const) } },
      { type: 'go-to-stop', to: pickRandom(['next', 'next', 'previous']) },
      { type: 'update-scene', change: { scene: 'run' } },
      { type: 'rename', student: pickStudentNumber(), name: `Renamed ${randomBelow(100)}` },
      { type: 'remove', student: pickStudentNumber(), includeLater: sampleChance(20) },
      { type: 'restore', student: pickStudentNumber(), includeRemovedTogether: sampleChance(50) },
      { type: 'restore', student: pickStudentNumber(), includeRemovedTogether: true },
      { type: 'lock', locked: sampleChance(20) },
    ]);

  function pairConsole() {
    const pendingCodes = listOpenPages('console').flatMap(
      ({ client }) => client.store.getState().slices?.pairing?.code ?? [],
    );
    if (pendingCodes.length > 0) sendHostCommand({ type: 'pair', code: pickRandom(pendingCodes) });
    else if (listOpenPages('console').length < 4) openPage('console', createSimulatedDevice());
  }

  const recordFault = (faultName: string) => database.shouldInjectFault(faultName, 100);
  const weightedActions: [weight: number, runAction: () => unknown][] = [
    [
      40,
      () =>
        listOpenPages('student')
          .filter(() => sampleChance(40))
          .forEach(castRandomVote),
    ],
    [18, () => sendHostCommand(chooseTeachingCommand)],
    [4, () => [chooseTeachingCommand, chooseTeachingCommand].forEach(sendHostCommand)],
    [10, () => sendHostCommand(chooseManagementCommand())],
    [2, () => openPage('student', createSimulatedDevice())],
    [2, () => recordFault('second tab') && openPage('student', pickRandom(listOpenPages('student')).device)],
    [1, () => recordFault('second host') && openPage('stage', hostDevice)],
    [2, pairConsole],
    [3, () => recordFault('device suspended') && pickOpenPage().client.checkLiveness()],
    [1, () => recordFault('database down') && database.startOutage(randomBelow(4000))],
    [2, () => recordFault('server restarted') && network.restartProcess(sampleChance(30))],
    [
      6,
      () => {
        const page = pickOpenPage();
        recordFault('page reloaded');
        closePage(page);
        openPage(page.view, page.device);
      },
    ],
  ];
  const actionPool = weightedActions.flatMap(([weight, action]) => Array<typeof action>(weight).fill(action));

  for (const view of ['stage', 'console', 'screen'] as const) openPage(view, hostDevice);
  for (let index = 0; index < 5; index++) openPage('student', createSimulatedDevice());
  await advanceTime(500);
  if (sampleChance(30)) sendHostCommand({ type: 'load-plan', plan: getBuiltInPlan(15) });

  for (let actionIndex = 0; actionIndex < ACTION_COUNT; actionIndex++) {
    pickRandom(actionPool)();
    await advanceTime(sampleChance(3) ? randomBelow(8000) : randomBelow(400));
  }

  faultState.isDisabled = true;
  await advanceTime(RECOVERY_TIME_MS);
  const stage = listOpenPages('stage')[0]!.client as HostClient;
  const pendingPause = stage.tryDispatch({ type: 'pause' });
  await advanceTime(RECOVERY_TIME_MS / 5);
  invariantChecker.checkFinalState(pages, await Promise.race([pendingPause, Promise.resolve('timed out')]));

  const voteCount = database.events.filter(({ type }) => type === 'voted').length;
  return {
    digest: hash('sha256', JSON.stringify(database.events)),
    events: database.events.length,
    votes: voteCount,
    faults: faultState.faultCounts,
  };
}
