// Simulates a student who has only a screen reader and a keyboard. Every answer is computed from the page's ARIA
// snapshot.
import { expect, type Page } from 'playwright/test';
import { askQuestion, chooseDataset, MOBILE_OPTIONS, clickButton, test as base } from './support/fixtures.ts';

const NUMBER_PATTERN = '(-?[\\d.]+)';

const readAriaSnapshot = async (studentPage: Page) =>
  (await studentPage.locator('body').ariaSnapshot()).replaceAll('−', '-');
const expectAriaText = (studentPage: Page, expectedText: string) =>
  expect.poll(() => readAriaSnapshot(studentPage)).toContain(expectedText);
const parseNumbers = (snapshot: string, pattern: string) =>
  new RegExp(pattern).exec(snapshot)!.slice(1).map(Number) as [number, number, number];

/** Returns the ARIA snapshot of the focused element, or an empty string if no element has the focus. */
const readFocusedSnapshot = async (studentPage: Page) =>
  (await studentPage.locator(':focus').count()) > 0
    ? (await studentPage.locator(':focus').ariaSnapshot()).replaceAll('−', '-')
    : '';

async function focusWithTab(studentPage: Page, controlDescription: string) {
  // The lines after the first describe the descendants of the focused element.
  const readFocusedDescription = async () => (await readFocusedSnapshot(studentPage)).split('\n')[0]!;
  for (
    let keyPressCount = 0;
    keyPressCount < 30 && !(await readFocusedDescription()).includes(controlDescription);
    keyPressCount++
  )
    await studentPage.keyboard.press('Tab');
  expect(await readFocusedDescription()).toContain(controlDescription);
}

async function activateButton(studentPage: Page, name: string) {
  await focusWithTab(studentPage, `button "${name}"`);
  await studentPage.keyboard.press('Enter');
}

const test = base.extend<{ studentPage: Page }>({
  async studentPage({ room, openPage }, provide) {
    const studentPage = await openPage(room.joinUrl, { ...MOBILE_OPTIONS, isMobile: false, hasTouch: false });
    await expect(studentPage.getByLabel('Name')).not.toHaveValue('');
    await activateButton(studentPage, 'Join');
    await expectAriaText(studentPage, 'No score yet');
    await provide(studentPage);
  },
});

const parseWeights = (snapshot: string) =>
  parseNumbers(snapshot, `w = \\(${NUMBER_PATTERN}, ${NUMBER_PATTERN}\\), b = ${NUMBER_PATTERN}`);
const parsePoints = (snapshot: string) =>
  [...snapshot.matchAll(new RegExp(`\\(${NUMBER_PATTERN}, ${NUMBER_PATTERN}\\), y = ([+-]1)`, 'g'))].map(
    (match) => match.slice(1).map(Number) as [number, number, number],
  );
const isMistake = ([w1, w2, b]: number[], [x1, x2, y]: number[]) => y! * (w1! * x1! + w2! * x2! + b!) <= 0;

function computeNextWeights(snapshot: string) {
  const [weights, point] = [parseWeights(snapshot), parsePoints(snapshot.slice(snapshot.indexOf('Next point')))[0]!];
  const [x1, x2, y] = point;
  return isMistake(weights, point) ? [x1, x2, 1].map((x, index) => weights[index]! + y * x) : weights;
}

async function answerUpdateQuestion(studentPage: Page, snapshot: string) {
  await activateButton(
    studentPage,
    computeNextWeights(snapshot).join() === parseWeights(snapshot).join() ? 'No update' : 'Update',
  );
}

async function answerWeightsQuestion(studentPage: Page, snapshot: string) {
  const [w1, w2, b] = computeNextWeights(snapshot);
  await activateButton(studentPage, `w = (${w1}, ${w2}), b = ${b}`);
}

async function answerTypedWeightsQuestion(studentPage: Page, snapshot: string) {
  for (const [index, name] of ['w₁', 'w₂', 'b'].entries()) {
    await focusWithTab(studentPage, `textbox "New ${name}"`);
    await studentPage.keyboard.type(String(computeNextWeights(snapshot)[index]));
  }
  await studentPage.keyboard.press('Enter');
}

async function answerMistakeQuestion(studentPage: Page, snapshot: string) {
  const pointIndex = parsePoints(snapshot.slice(snapshot.indexOf('option "Point 1'))).findIndex((point) =>
    isMistake(parseWeights(snapshot), point),
  );
  await focusWithTab(studentPage, 'combobox "The next mistake"');
  for (let keyPressCount = 0; keyPressCount <= pointIndex; keyPressCount++)
    await studentPage.keyboard.press('ArrowDown');
}

/** The expected line is x₂ = x₁. The student's current line is read from its equation in the snapshot. */
async function answerLineQuestion(studentPage: Page, snapshot: string) {
  expect(computeNextWeights(snapshot)).toEqual([1, -1, 0]);
  const readLineEquation = async () => /Your line: ([^"\n]*)/.exec(await readAriaSnapshot(studentPage))![1]!;
  await focusWithTab(studentPage, 'slider "Rotate"');
  while (!/^x₂ . (x₁|0\.9\d·x₁|1\.0\d·x₁)/.test(await readLineEquation()))
    await studentPage.keyboard.press((await readLineEquation()).includes('-x₁') ? 'PageUp' : 'ArrowRight');

  await focusWithTab(studentPage, 'slider "Shift"');
  const readLineOffset = async () => Number(/x₁ [+-] ([\d.]+)/.exec(await readLineEquation())?.[1] ?? 0);
  for (let key = 'ArrowRight', previousOffset = await readLineOffset(); previousOffset > 0.05;) {
    await studentPage.keyboard.press(key);
    const currentOffset = await readLineOffset();
    if (currentOffset > previousOffset) key = 'ArrowLeft';
    previousOffset = currentOffset;
  }
}

/** Two pairs of points with opposite labels and the same midpoint are not linearly separable. */
async function answerConvergenceQuestion(studentPage: Page, snapshot: string) {
  const rows = [...snapshot.matchAll(new RegExp(`row "${NUMBER_PATTERN} ${NUMBER_PATTERN} ([+-]1)"`, 'g'))].map((row) =>
    row.slice(1).map(Number),
  );
  const sumPoints = (label: number) =>
    rows.filter(([, , y]) => y === label).reduce(([sumX1, sumX2], [x1, x2]) => [sumX1! + x1!, sumX2! + x2!], [0, 0]);
  await activateButton(
    studentPage,
    sumPoints(1).join() === sumPoints(-1).join() && rows.length === 4 ? 'No, never' : 'Yes',
  );
}

async function answerSideQuestion(studentPage: Page, snapshot: string) {
  const [x1, x2] = parseNumbers(snapshot, `x = \\(${NUMBER_PATTERN}, ${NUMBER_PATTERN}\\)`);
  await activateButton(studentPage, isMistake(parseWeights(snapshot), [x1, x2, 1]) ? '-1 side' : '+1 side');
}

test.use({ motionPreference: 'reduce' });

test('F21: joins and answers every question type correctly with only the keyboard and the ARIA snapshot, without a time limit', async ({
  room: { stage },
  studentPage,
}) => {
  const questions = [
    ['update', 'Update or not?', answerUpdateQuestion],
    ['update-picture', 'Update or not?', answerUpdateQuestion],
    ['line', 'Where will the line go?', answerLineQuestion],
    ['mistake', 'Which point is the next mistake?', answerMistakeQuestion],
    ['weights', 'Which new weights?', answerWeightsQuestion],
    ['weights-typed', 'Which new weights?', answerTypedWeightsQuestion],
    ['update-numbers', 'Update or not?', answerUpdateQuestion],
    ['which-side', 'Which side is this point on?', answerSideQuestion],
    ['converge', 'Will it converge?', answerConvergenceQuestion],
  ] as const;
  for (const [format, title, answerQuestion] of questions) {
    if (format === 'converge') await chooseDataset(stage, 'XOR');
    await askQuestion(stage, format);
    await expectAriaText(studentPage, `heading "${title}"`);
    expect(await readAriaSnapshot(studentPage)).not.toContain('timer');
    await answerQuestion(studentPage, await readAriaSnapshot(studentPage));
    await expect.poll(() => readAriaSnapshot(studentPage)).toMatch(/status: Vote saved/);
    await clickButton(stage, 'Reveal');
    await expect
      .poll(() => readAriaSnapshot(studentPage), { message: format })
      .toMatch(/status:\s+- paragraph:\s+- strong: Correct/);
  }
  await expectAriaText(studentPage, 'Score: 9 of 9');
});

test('keeps the focus in the question when its buttons are disabled or removed, and never takes it from another element', async ({
  room: { stage },
  studentPage,
}) => {
  const askAndVote = async () => {
    await askQuestion(stage, 'update');
    await expectAriaText(studentPage, 'heading "Update or not?"');
    await activateButton(studentPage, 'Update');
    await expectAriaText(studentPage, 'Vote saved');
  };

  await askAndVote();
  await clickButton(stage, 'Reveal');
  await expect.poll(() => readFocusedSnapshot(studentPage)).toContain('Answer:');

  await askAndVote();
  await clickButton(stage, 'Cancel');
  await expect.poll(() => readAriaSnapshot(studentPage)).not.toContain('heading "Update or not?"');
  await expect(studentPage.locator('section:focus')).toBeVisible();

  await askAndVote();
  await stage.keyboard.press('d');
  await expect.poll(() => readFocusedSnapshot(studentPage)).toContain('Voting is closed');

  const headerButton = studentPage.locator('header').getByRole('button').first();
  await headerButton.focus();
  await clickButton(stage, 'Reveal');
  await expectAriaText(studentPage, 'Answer:');
  await expect(headerButton).toBeFocused();
});
