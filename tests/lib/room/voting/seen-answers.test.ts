// A question is scored unless the class has seen its answer. scoring.test.ts covers the questions about a step.
import { expect, test } from 'vitest';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import { defineStop } from '#lib/room/plan/built-in-stop.ts';
import { createTestRoom } from '#tests/support/room.ts';

const createAskCommands = (format: string, type = 'reveal') => [{ type: 'ask', format }, { type }];
const createDatasetCommand = (name: string) => ({ type: 'select-dataset', name });
const createSceneCommand = (change: object) => ({ type: 'update-scene', change });
const createOptionsCommand = (change: object) => ({ type: 'set-options', options: { ...DEFAULT_OPTIONS, ...change } });

const LINE_COMMANDS = createAskCommands('separating-line');
const CONVERGE_COMMANDS = createAskCommands('converge');
const [XOR_COMMAND, NO_BIAS_COMMAND] = [createDatasetCommand('XOR'), createOptionsCommand({ bias: false })];
const THEOREM_COMMAND = createSceneCommand({ scene: 'theorem' });
const STEP_COMMAND = { type: 'step' };

test.each<[string, string, boolean, object[]]>([
  ['separating-line', 'one step', true, [STEP_COMMAND]],
  ['separating-line', 'its own cancellation', true, createAskCommands('separating-line', 'cancel')],
  ['separating-line', 'its reveal on other points', true, [...LINE_COMMANDS, XOR_COMMAND]],
  ['separating-line', 'a proof that no line exists', true, [XOR_COMMAND, ...CONVERGE_COMMANDS]],
  ['separating-line', 'its reveal', false, [XOR_COMMAND, ...LINE_COMMANDS]],
  ['separating-line', 'its reveal under another rule', false, [...LINE_COMMANDS, createOptionsCommand({ eta: '2' })]],
  ['separating-line', 'the final line of a reveal', false, CONVERGE_COMMANDS],
  ['separating-line', 'a converged run', false, [{ type: 'finish' }, { type: 'reset' }]],
  ['separating-line', 'the last update of a run', false, Array<object>(7).fill(STEP_COMMAND)],
  ['converge', 'a separating line', false, LINE_COMMANDS],
  [
    'converge',
    'a separating line that needs a bias',
    true,
    [createDatasetCommand('AND'), NO_BIAS_COMMAND, ...LINE_COMMANDS],
  ],
  ['converge', 'the absence of a separating line', false, [XOR_COMMAND, NO_BIAS_COMMAND, ...LINE_COMMANDS]],
  ['converge', 'the statement of the theorem', false, [THEOREM_COMMAND]],
  ['converge', 'a change of dataset under the theorem', false, [THEOREM_COMMAND, XOR_COMMAND]],
  ['converge', 'the bound of the run', false, [createSceneCommand({ scene: 'theorem', showsRunBound: true })]],
  ['converge', 'the demo of the gap', true, [createSceneCommand({ scene: 'theorem', showsGapDemo: true })]],
  ['converge-new', 'the statement of the theorem', true, [THEOREM_COMMAND]],
  ['which-side', 'its reveal and a converged run', true, [...createAskCommands('which-side'), { type: 'finish' }]],
])('%s after %s has scored = %s', (format, _, expectedScored, commands) => {
  const { room, sendCommand } = createTestRoom();
  for (const command of [...commands, { type: 'ask', format }])
    expect(sendCommand(command)).not.toHaveProperty('rejected');
  expect(room.displayedQuestion).toMatchObject({ state: 'open', scored: expectedScored });
});

test('a stop that leaves the theorem for another dataset does not display the outcome on that dataset', () => {
  const { room, sendCommand } = createTestRoom();
  const stops = [defineStop('Four points', 0, { scene: 'theorem' }, ''), defineStop('XOR', 0, {}, '')];
  sendCommand({ type: 'load-plan', plan: { title: '', stops } });
  for (const to of ['next', 'next']) sendCommand({ type: 'go-to-stop', to });
  sendCommand({ type: 'ask', format: 'converge' });
  expect(room.displayedQuestion).toMatchObject({ correctAnswer: 'no', scored: true });
});

test.each([15, 50] as const)('the %i-minute plan scores every question', (durationMinutes) => {
  const { room, sendCommand } = createTestRoom();
  const plan = getBuiltInPlan(durationMinutes);
  sendCommand({ type: 'load-plan', plan });
  for (const { question } of plan.stops) {
    sendCommand({ type: 'go-to-stop', to: 'next' });
    if (question) sendCommand({ type: 'reveal' });
  }
  expect(room.questions.map(({ scored }) => scored)).toEqual(
    plan.stops.flatMap(({ question }) => (question ? true : [])),
  );
});
