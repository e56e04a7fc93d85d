// Drives one run of a host, a projector and students against a server that is already listening. Prints the metrics as
// JSON.
import { setTimeout as sleep } from 'node:timers/promises';
import { readCpuTimeMs, computeMedian, readMemoryMiB, computePercentile, runSequentially } from '../measurement.ts';
import type { ServerEventType, Client, ClientFactory, HostCommandType } from './clients/client.ts';
import type { TargetName, RunMetrics } from './targets.ts';
import { HOST, PORT, type Tally, type ClientIdentity } from './mock-lecture.ts';

const [WARMUP_STEP_COUNT, STEP_COUNT] = [5, 30];
const [WARMUP_BURST_COUNT, BURST_COUNT] = [2, 5];
const QUESTIONS_PER_LECTURE = 10;
const VOTING_DURATION_MS = 5000;
/** Longer than every target's interval between tally broadcasts or state patches. */
const SETTLING_TIME_MS = 120;

const CLIENT_FACTORY_LOADERS: Record<TargetName, () => Promise<ClientFactory>> = {
  floor: async () => (await import('./clients/floor.ts')).connectClient,
  'colyseus-default': async () => (await import('./clients/colyseus.ts')).createClientFactory({ hasSchema: true }),
  'colyseus-tuned': async () => (await import('./clients/colyseus.ts')).createClientFactory({ hasSchema: false }),
  'socketio-stock': async () => (await import('./clients/socketio-stock.ts')).connectClient,
  'perceptron-live': async () =>
    (await import('./clients/perceptron-live.ts')).createClientFactory({ shouldJoinInHandshake: false }),
  'perceptron-live-early': async () =>
    (await import('./clients/perceptron-live.ts')).createClientFactory({ shouldJoinInHandshake: true }),
};

const [targetName, ...numericArgs] = process.argv.slice(2);
const [studentCount = 0, serverPid = 0] = numericArgs.map(Number);
const connectClient = await CLIENT_FACTORY_LOADERS[targetName as TargetName]();

type EventHandlers = Map<ServerEventType, (tally?: Tally) => void>;
const handlersByRole: Record<ClientIdentity['role'], EventHandlers> = {
  host: new Map(),
  projector: new Map(),
  student: new Map(),
};

/** Resolves once every client in `role` has received `event`, with each one's latency measured from this call. */
function waitForEvent(
  role: ClientIdentity['role'],
  event: ServerEventType,
): Promise<{ latenciesMs: number[]; maxLatencyMs: number; tally?: Tally }> {
  const startMs = performance.now();
  const latenciesMs: number[] = [];
  return new Promise((resolve) => {
    handlersByRole[role].set(event, (tally) => {
      const latencyMs = performance.now() - startMs;
      if (latenciesMs.push(latencyMs) < (role === 'student' ? studentCount : 1)) return;
      handlersByRole[role].delete(event);
      resolve({ latenciesMs, maxLatencyMs: latencyMs, tally });
    });
  });
}

async function connectClients(
  role: ClientIdentity['role'],
  clientCount: number,
): Promise<{ clients: Client[]; durationMs: number }> {
  const listener = {
    onEvent: (event: ServerEventType, tally?: Tally) => handlersByRole[role].get(event)?.(tally),
    onFailure(reason: unknown): never {
      throw new Error(`A ${role} client failed: ${String(reason)}`);
    },
  };
  const joinedPromise = waitForEvent(role, 'state');
  const clients = await Promise.all(
    Array.from({ length: clientCount }, (_, index) =>
      connectClient(`${HOST}:${PORT}`, { role, id: `${role}-${index}` }, listener),
    ),
  );
  return { clients, durationMs: (await joinedPromise).maxLatencyMs };
}

/** Returns the result of `task`, and the server's CPU time during `task` and the following `SETTLING_TIME_MS`. */
async function measureServerCpu<Result>(task: () => Promise<Result>): Promise<{ result: Result; cpuMs: number }> {
  const cpuBeforeMs = readCpuTimeMs(serverPid);
  const result = await task();
  await sleep(SETTLING_TIME_MS);
  return { result, cpuMs: readCpuTimeMs(serverPid) - cpuBeforeMs };
}

const [host] = (await connectClients('host', 1)).clients;
await connectClients('projector', 1);
const joinPhase = await measureServerCpu(() => connectClients('student', studentCount));
const students = joinPhase.result.clients;

async function sendHostCommand(commandType: HostCommandType): Promise<number> {
  const deliveryPromise = waitForEvent('student', commandType);
  host?.sendHostCommand(commandType);
  return (await deliveryPromise).maxLatencyMs;
}

async function runStep(): Promise<number> {
  // Randomizes the position of the command within the 50 ms interval between state patches.
  await sleep(5 + Math.random() * 50);
  return sendHostCommand('step');
}

let questionNumber = 0;
const sendVote = (student: Client, index: number): void =>
  student.sendVote({ question: questionNumber, update: index % 3 === 0 });

/**
 * Resolves with the times of the acknowledgements, in ascending order, in milliseconds from the call to `sendVotes`.
 */
async function runQuestion(sendVotes: () => void): Promise<number[]> {
  questionNumber += 1;
  await sendHostCommand('ask');
  const acksPromise = waitForEvent('student', 'ack');
  sendVotes();
  const { latenciesMs } = await acksPromise;
  const [{ tally }] = await Promise.all([waitForEvent('host', 'reveal'), sendHostCommand('reveal')]);
  if (tally?.update !== Math.ceil(studentCount / 3) || tally.update + tally.keep !== studentCount)
    throw new Error(`Incorrect tally for ${studentCount} students: ${JSON.stringify(tally)}.`);
  return latenciesMs;
}

await runSequentially(WARMUP_STEP_COUNT, runStep);
const stepPhase = await measureServerCpu(() => runSequentially(STEP_COUNT, runStep));
const burstPhases = await runSequentially(WARMUP_BURST_COUNT + BURST_COUNT, () =>
  measureServerCpu(() => runQuestion(() => students.forEach(sendVote))),
);

const sumBytesRead = (): number => students.reduce((sum, student) => sum + student.getBytesRead(), 0);
const bytesReadBefore = sumBytesRead();
const spacedVotePhase = await measureServerCpu(() =>
  runQuestion(() =>
    students.forEach((student, index) =>
      setTimeout(sendVote, (index * VOTING_DURATION_MS) / studentCount, student, index),
    ),
  ),
);

const runMetrics: RunMetrics = {
  lectureCpuMs: joinPhase.cpuMs + stepPhase.cpuMs + QUESTIONS_PER_LECTURE * spacedVotePhase.cpuMs,
  joinMs: joinPhase.result.durationMs,
  stepP50Ms: computePercentile(stepPhase.result, 50),
  ackP99Ms: computeMedian(burstPhases.slice(WARMUP_BURST_COUNT).map(({ result }) => computePercentile(result, 99))),
  bytesPerStudent: (sumBytesRead() - bytesReadBefore) / studentCount,
  rssMiB: readMemoryMiB(serverPid, 'VmRSS'),
  joinCpuMs: joinPhase.cpuMs,
  stepCpuMs: stepPhase.cpuMs / STEP_COUNT,
  questionCpuMs: spacedVotePhase.cpuMs,
  spreadAckMaxMs: Math.max(
    ...spacedVotePhase.result.map((elapsedMs, index) => elapsedMs - (index * VOTING_DURATION_MS) / studentCount),
  ),
  votes: questionNumber * studentCount,
};
console.log(JSON.stringify(runMetrics));
process.exit(0);
