// The benchmark's entry point. docs/reference/performance.md describes the method.
import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { launchServer, type ServerProcess } from '#tests/support/cli-process.ts';
import { createIntegerParser } from '#server/cli/setup-flags.ts';
import { measureJoinLatency } from './join-latency.ts';
import { measureConcurrentRooms } from './concurrent-rooms.ts';
import { measureCli } from './cli.ts';
import { measureLargeDataset } from './large-dataset.ts';
import { measureDiagnosis } from './diagnosis.ts';
import { measureDownloads } from './downloads.ts';
import { measureEngine } from './engine.ts';
import { measureHosting } from './hosting.ts';
import { measureImport } from './dataset-import.ts';
import { measureRoomLimits } from './room-limits.ts';
import { type Measurement, runInTempDirectory } from './measurement.ts';
import { measurePageMemory, measureServerMemory } from './memory.ts';
import { measureStudentPage } from './student-page.ts';
import { renderChart } from './peers/chart.ts';
import { TARGET_NAMES, EARLY_JOIN_TARGET, pickSummaryMetrics } from './peers/targets.ts';
import { compareTargets } from './peers/comparison.ts';
import { measureDrawnLines, measureQuiz } from './quiz.ts';
import { measureRoomLoading, measureReconnect } from './restart.ts';
import { measureScenes } from './scenes.ts';

const MAX_STUDENT_COUNT = 10_000;
const TIMEOUT_MS = 30 * 60_000;

type Benchmark = (studentCount: number) => Measurement[] | Promise<Measurement[]>;

function wrapWithServer(
  runBenchmark: (server: ServerProcess, studentCount: number) => Promise<Measurement[]>,
): Benchmark {
  return (studentCount) =>
    runInTempDirectory(async (dataDirectory) => {
      const server = await launchServer(dataDirectory);
      return runBenchmark(server, studentCount).finally(() => server.kill());
    });
}

/** Each key is a CLI flag that runs its suite instead of the lecture benchmark. */
const SUITES: Record<string, { description: string; benchmarks: Benchmark[] }> = {
  phone: {
    description: 'join latency on a throttled phone, and concurrent page loads',
    benchmarks: [
      wrapWithServer(measureJoinLatency),
      wrapWithServer(measureStudentPage),
      wrapWithServer(measureDownloads),
    ],
  },
  scale: {
    description: '100 rooms, 5,000 students reconnecting, start-up and loading long event logs',
    benchmarks: [
      wrapWithServer((server) => measureConcurrentRooms(server, { roomCount: 100, studentCount: 100 })),
      () => measureReconnect(5000),
      () => measureRoomLoading(500, 20),
      () => measureRoomLoading(2000, 50),
    ],
  },
  memory: {
    description: 'memory over hours of lectures',
    benchmarks: [measureServerMemory, wrapWithServer(measurePageMemory)],
  },
  limits: { description: 'memory of a room at all of its limits', benchmarks: [measureRoomLimits] },
  hosting: { description: 'failover and capacity on PostgreSQL behind nginx', benchmarks: [measureHosting] },
  scenes: {
    description: 'the scenes and the questions in a browser',
    benchmarks: [wrapWithServer(measureScenes)],
  },
  quiz: {
    description: '50 questions of every type, and their report',
    benchmarks: [wrapWithServer(measureQuiz)],
  },
  lines: {
    description: '“Draw a separating line” on 100 and on 5,000 points',
    benchmarks: [wrapWithServer(measureDrawnLines)],
  },
  data: {
    description: 'the engine, the command line, imports and 5,000 points',
    benchmarks: [
      measureEngine,
      measureCli,
      wrapWithServer((server) => runInTempDirectory((directory) => measureImport(server, directory))),
      wrapWithServer(measureLargeDataset),
    ],
  },
  diagnosis: { description: 'the accuracy of the diagnosis', benchmarks: [measureDiagnosis] },
};

const command = new Command('npm run bench --')
  .description('Benchmarks a lecture, unless a flag selects another suite.')
  .option('--students <number>', 'the number of students', createIntegerParser(1, MAX_STUDENT_COUNT), 1000)
  .option('--peers', 'also run the lecture on the peer servers')
  .option('--json <file>', 'write the lecture’s metrics to this file')
  .option('--chart <file>', 'write a chart of the lecture’s metrics to this SVG file');
for (const [name, { description }] of Object.entries(SUITES)) command.option(`--${name}`, description);
const flags = command.parse().opts<{ students: number; peers?: true; json?: string; chart?: string }>();
const selectedSuites = Object.entries(SUITES).filter(([name]) => name in flags);
// The diagnosis suite has no timeout: it runs a fixed number of trials and puts no load on a server.
if (!('diagnosis' in flags))
  setTimeout(() => command.error(`The benchmark timed out after ${TIMEOUT_MS} ms.`), TIMEOUT_MS).unref();

for (const runBenchmark of selectedSuites.flatMap(([, { benchmarks }]) => benchmarks)) {
  for (const { name, value, unit } of await runBenchmark(flags.students)) {
    console.log(`${name.padEnd(76)}${value.toFixed(value < 100 ? 1 : 0).padStart(7)} ${unit}`);
  }
}

if (selectedSuites.length === 0) {
  const metricsByTarget = [...(await compareTargets(flags.peers ? TARGET_NAMES : ['perceptron-live'], flags.students))];
  console.table(Object.fromEntries(metricsByTarget));
  const summaries = Object.fromEntries(
    metricsByTarget
      .filter(([name]) => name !== EARLY_JOIN_TARGET)
      .map(([name, runMetrics]) => [name, pickSummaryMetrics(runMetrics)]),
  );
  if (flags.json) writeFileSync(flags.json, `${JSON.stringify(summaries, null, 2)}\n`);
  if (flags.chart) writeFileSync(flags.chart, renderChart(summaries, flags.students));
}
// Exits explicitly, because the clients of a killed server would keep trying to reconnect.
process.exit(0);
