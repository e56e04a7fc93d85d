// The student page's feedback and layout, and the roster and the report with enlarged text.
import { expect, type Locator, type Page } from 'playwright/test';
import { QUESTION_FORMAT_NAMES, QUESTION_FORMATS } from '#lib/questions/question-formats.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { createCanvasExport } from '../support/gradebook-exports.ts';
import {
  askQuestion,
  chooseDataset,
  clickButton,
  enableCredit,
  expectVisibleText,
  getButton,
  MOBILE_OPTIONS,
  submitVote,
  test,
} from './support/fixtures.ts';
import { findAccessibilityViolations, findOverflowingElements } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

const TIE_FEEDBACK = 'You treated a = 0 as correct, but y·a ≤ 0 includes 0.';

async function endRoom(stage: Page) {
  for (const name of ['Options', 'End room', 'End it now']) await clickButton(stage, name);
}

test('names the error behind an incorrect answer, lists it after the lecture, and opens Practice on it', async ({
  room,
}) => {
  const { stage } = room;
  const [studentPage, perfectPage] = [await room.joinStudent(), await room.joinStudent()];
  await clickButton(stage, 'Ask the class');
  await submitVote(studentPage, 'No update');
  await submitVote(perfectPage, 'Update');
  await expect(studentPage.locator('main')).not.toContainText('You treated');
  await clickButton(stage, 'Reveal');
  await expect(studentPage.getByRole('status').filter({ hasText: 'Not this time' })).toContainText(TIE_FEEDBACK);
  await expect(studentPage.locator('main')).not.toContainText('Next point');
  await clickButton(stage, 'Ask the class');
  await submitVote(perfectPage, 'No update');
  await clickButton(stage, 'Reveal');
  await endRoom(stage);

  await expectVisibleText(perfectPage, 'You missed nothing');
  await expectVisibleText(studentPage, '2 questions to review');
  await studentPage.reload();
  const missedQuestions = studentPage.getByRole('list', { name: 'Questions to review' }).getByRole('listitem');
  await expect(missedQuestions).toHaveText([
    /^1\. Update or not\?Four points, with w = \(0, 0\), b = 0, x = \(1, 0\), y = \+1Your answerNo updateCorrect answerUpdateYou treated a = 0/,
    /^2\. .*Your answerNo voteCorrect answerNo updateThe point is not a mistake: a = .*Practice: Update or not\?$/,
  ]);
  expect(await findAccessibilityViolations(studentPage)).toEqual([]);

  await studentPage.getByRole('link', { name: 'Practice: An activation of 0' }).click();
  const topicSelect = studentPage.getByLabel('Question type');
  await expect(topicSelect).toHaveValue('zero-is-correct');
  await expect(topicSelect).toBeInViewport();

  // No step has these weights as its result.
  await topicSelect.selectOption('weights-typed');
  for (const name of ['New w₁', 'New w₂', 'New b']) await studentPage.getByLabel(name).fill('999');
  await clickButton(studentPage, 'Send');
  await expect(studentPage.getByRole('status').filter({ hasText: 'Not this time' })).toContainText(
    /The point is (not )?a mistake/,
  );
});

test('links to the guide after a lecture without questions', async ({ room }) => {
  const studentPage = await room.joinStudent();
  await endRoom(room.stage);
  await expectVisibleText(studentPage, 'No questions to review');
  await expect(studentPage.getByRole('link', { name: 'Open the guide' })).toHaveAttribute('href', '/learn');
});

test.describe('with seeded questions', () => {
  test.use({ isServerSeeded: true });

  test('fits every question and its result on a phone in both orientations', async ({ room }) => {
    const { stage } = room;
    const studentPage = await room.joinStudent();
    const panel = studentPage.locator('main > section');
    const viewports = [{ width: 640, height: 360 }, MOBILE_OPTIONS.viewport];
    async function expectToFit(requiredElement: Locator) {
      // Starting in the current orientation saves a resize.
      viewports.reverse();
      for (const viewport of viewports) {
        await studentPage.setViewportSize(viewport);
        await expect(requiredElement).toBeInViewport({ ratio: 1 });
        await expect.poll(() => findOverflowingElements(studentPage)).toEqual([]);
      }
    }

    await chooseDataset(stage, 'Iris');
    for (const format of QUESTION_FORMAT_NAMES) {
      const { questionType, needsLine, usesNewSample } = QUESTION_FORMATS[format];
      if (!questionType || usesNewSample) continue;
      const { title, subject, isApproximate } = QUESTION_TYPES[questionType];
      await test.step(format, async () => {
        // The first step is an update, which has the longest explanation.
        if (!needsLine && format !== QUESTION_FORMAT_NAMES[0]) await clickButton(stage, 'Reset');
        await askQuestion(stage, format);
        const heading = panel.getByRole('heading', { name: title });
        await expect(heading).toBeVisible();
        await expectToFit(subject === 'step' && !isApproximate ? panel.getByText('Update when') : heading);

        const textboxes = await panel.getByRole('textbox').all();
        for (const textbox of textboxes) await textbox.fill('12.5');
        const lastControl = panel.getByRole('button').or(panel.getByRole('slider')).last();
        await lastControl.press((await lastControl.getAttribute('type')) === 'range' ? 'PageUp' : 'Enter');
        await expectVisibleText(studentPage, 'Vote saved');
        await clickButton(stage, 'Reveal');
        await expectToFit(panel.getByRole('status').filter({ hasText: 'Answer:' }));
      });
    }
  });
});

/**
 * Returns each text and control in `root` that extends beyond the viewport, or beyond the card, dialog or button that
 * contains it. Text that ends in an ellipsis, and figures, which clip themselves, are exempt.
 */
function findHorizontalOverflows(root: Locator) {
  return root.evaluate((rootElement) => {
    const walker = document.createTreeWalker(rootElement, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    const overflows: string[] = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const parent = node.parentElement!;
      if (node instanceof Element && !node.matches('button, input, select, svg, table')) continue;
      if (parent.closest('svg, select, .sr-only, thead') || (node instanceof Element && node.matches('.sr-only')))
        continue;
      const truncatingElement = parent.closest('.truncate');
      const range = document.createRange();
      range.selectNode(node);
      const box = (node instanceof Element ? node : (truncatingElement ?? range)).getBoundingClientRect();
      const containerBox = parent.closest('button, section, dialog, body')!.getBoundingClientRect();
      if (box.width > 0 && (box.left < containerBox.left - 1 || box.right > Math.min(360, containerBox.right) + 1))
        overflows.push(node instanceof Element ? node.outerHTML.slice(-80) : node.textContent!);
    }
    return overflows;
  });
}

test.describe('with seeded questions', () => {
  test.use({ isServerSeeded: true });

  test('fits the roster and the report in 360 px at 200% text size', async ({ room, openPage }) => {
    const { stage } = room;
    await enableCredit(stage);
    await chooseDataset(stage, 'Iris');
    const studentPages: Page[] = [];
    for (const name of ['W'.repeat(40), 'Maximiliana Featherstonehaugh']) {
      const studentPage = await openPage(room.joinUrl, MOBILE_OPTIONS);
      await studentPage.getByLabel('Name').fill(name);
      await studentPage.getByLabel('Student ID').fill(`2027000123456${studentPages.length}`);
      await clickButton(studentPage, 'Join');
      studentPages.push(studentPage);
    }
    await clickButton(stage, 'Ask the class');
    for (const studentPage of studentPages) await submitVote(studentPage, 'No update');
    await clickButton(stage, 'Reveal');
    for (const format of ['weights', 'line', 'separating-line'] as const) {
      await askQuestion(stage, format);
      await clickButton(stage, 'Reveal');
    }

    const page = await room.openConsole();
    await page.setViewportSize(MOBILE_OPTIONS.viewport);
    await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
    const expectToFit = async (root: Locator) => {
      await expect(root).toBeVisible();
      await expect.poll(() => findHorizontalOverflows(root)).toEqual([]);
    };
    const dialog = page.getByRole('dialog');
    async function expectDialogToFit() {
      await expectToFit(dialog);
      expect(await dialog.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
      await clickButton(dialog, 'Close');
    }

    const rosterRows = page.getByRole('list', { name: 'Roster' }).getByRole('button');
    await expect(rosterRows).toHaveCount(2);
    await expectToFit(page.locator('main'));
    const [firstBox, secondBox] = [await rosterRows.first().boundingBox(), await rosterRows.last().boundingBox()];
    expect(secondBox!.y).toBeGreaterThanOrEqual(firstBox!.y + firstBox!.height - 1);
    await rosterRows.first().click();
    await dialog.getByLabel('Merge with another student').fill('Max');
    await expectToFit(dialog.getByRole('list', { name: 'Matches' }));
    await clickButton(dialog, 'Merge with no. 2');
    await expect(getButton(dialog, 'Split off no. 2')).toBeVisible();
    await expectDialogToFit();
    await clickButton(page, 'Remove several…');
    await expectDialogToFit();

    await endRoom(stage);
    await clickButton(page, 'Mark as sections…');
    await expectDialogToFit();
    const file = { name: 'grades.csv', mimeType: 'text/csv', buffer: Buffer.from(createCanvasExport(['A1', 'A2'])) };
    await page.getByLabel('Choose the file').setInputFiles(file);
    await clickButton(page, 'Fill and download');
    await expectVisibleText(page, /^No student in the file gets a grade/);
    for (const card of await page.getByRole('list', { name: 'Questions' }).locator('> li').all()) {
      await card.scrollIntoViewIfNeeded();
      await expect(card.locator('svg[role=img]:not(.lucide)').first()).toBeVisible();
    }
    await expectToFit(page.locator('main'));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
