import { expect, type Page } from 'playwright/test';
import { getButton, MOBILE_OPTIONS, clickButton, expectVisibleText, test, submitVote } from './support/fixtures.ts';
import { downloadText } from './support/browser-actions.ts';
import { findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

async function submitStudentId(studentPage: Page, studentId: string) {
  await clickButton(studentPage, 'Add your student ID for credit');
  await studentPage.getByLabel('Student ID').fill(studentId);
  await clickButton(studentPage, 'Save');
  await expect(studentPage.getByRole('dialog')).toBeHidden();
}

test('enables credit during a vote, merges two browsers with the same ID in the report, and exports and prints it', async ({
  room,
  openPage,
}) => {
  const { stage } = room;
  const earlyStudentPage = await room.joinStudent({ name: '=Élève' });
  const consolePage = await room.openConsole();
  await clickButton(stage, 'Ask the class');
  await consolePage.getByLabel('For credit?').check();
  await expect(getButton(earlyStudentPage, 'Add your student ID for credit')).toBeVisible();
  await expect(getButton(earlyStudentPage, 'No update')).toBeInViewport({ ratio: 1 });
  await submitVote(earlyStudentPage, 'Update');
  await submitStudentId(earlyStudentPage, 'S-42');
  await clickButton(stage, 'Reveal');

  const lateStudentPage = await openPage(room.joinUrl, MOBILE_OPTIONS);
  await lateStudentPage.getByLabel('Student ID').fill('s-42');
  await clickButton(lateStudentPage, 'Join');
  await expectVisibleText(consolePage, '1 ID came from more than one browser.');

  await expectVisibleText(consolePage, 'If you ask now');
  await consolePage.getByLabel('Question', { exact: true }).selectOption('Typed: which new weights?');
  await expectVisibleText(consolePage, 'Next step: No update');
  await expect(consolePage.getByText(/If you ask now|Correct answer:/)).toHaveCount(0);
  await consolePage.getByLabel('Question', { exact: true }).selectOption('Update or not?');
  await expectVisibleText(consolePage, 'Correct answer: No update');

  await clickButton(consolePage, 'Report');
  const questionHeadings = consolePage.getByRole('list', { name: 'Questions' }).getByRole('heading');
  await expect(questionHeadings).toHaveText(['1. Update or not?']);
  await clickButton(stage, 'Ask the class');
  await submitVote(lateStudentPage, 'No update');
  await clickButton(stage, 'Reveal');
  await expect(questionHeadings).toHaveCount(2);
  await expect(consolePage.getByRole('table', { name: 'Students' }).getByRole('row')).toHaveText([
    /Name/,
    /=Élève.*same ID as no\. 2.*2 of 2.*2 of 2.*yes/,
  ]);
  expect(await findAccessibilityViolations(consolePage)).toEqual([]);
  await expect(stage.locator('body')).not.toContainText(/s-42/i);

  await consolePage.getByLabel('Credit for answering').selectOption('50');
  await expectVisibleText(consolePage, /^1 of 1 answered at least 50%/);
  expect(await downloadText(consolePage, 'CSV by student')).toContain(
    "1,'=Élève,S-42,no,2,2,yes,2,2,student 2,1,1\r\n",
  );
  expect((await downloadText(consolePage, 'CSV by answer')).trim().split('\r\n')).toHaveLength(3);

  // The button is disabled during an export, so that a double click downloads one file.
  const isDisabledAfterClick = await getButton(consolePage, 'CSV by answer').evaluate(
    async (button: HTMLButtonElement) => {
      button.click();
      await Promise.resolve();
      return button.disabled;
    },
  );
  expect(isDisabledAfterClick).toBe(true);

  await consolePage.emulateMedia({ media: 'print' });
  await expect(consolePage.getByRole('button')).toHaveCount(0);
  await expect(consolePage.getByRole('table', { name: 'Students' })).toContainText('=Élève');
  await expect(consolePage.locator('figure')).toHaveCount(2);
});

test('collects IDs after the room ends, then corrects, merges, splits, excuses, drops and undoes', async ({ room }) => {
  const { stage } = room;
  const [annPage, boPage] = [await room.joinStudent({ name: 'Ann' }), await room.joinStudent({ name: 'Bo' })];
  for (const studentPage of [annPage, boPage]) {
    await clickButton(stage, 'Ask the class');
    await submitVote(studentPage, 'Update');
    await clickButton(stage, 'Reveal');
  }
  const consolePage = await room.openConsole();
  for (const name of ['End room', 'End it now']) await clickButton(consolePage, name);
  const table = consolePage.getByRole('table', { name: 'Students' });
  const rows = table.locator('tbody').getByRole('row');
  const dialog = consolePage.getByRole('dialog');

  await consolePage.getByLabel('For credit?').check();
  await annPage.getByLabel('Student ID').fill('A10');
  await clickButton(annPage, 'Save');
  await expect(rows.first()).toContainText('A10');
  await annPage.getByLabel('Student ID').fill('A11');
  await clickButton(annPage, 'Save');
  await expect(rows).toHaveText([/Ann.*A11.*ID given after a reveal.*1 of 2.*no/, /Bo/]);

  await table.getByRole('button', { name: 'Ann' }).click();
  await expect(dialog).toContainText('gave the ID A10, then changed it to A11');
  await dialog.getByLabel('Student ID').fill('A1');
  await clickButton(consolePage, 'Save ID');
  await expect(dialog).toContainText('Set the ID of no. 1 to A1');
  await dialog.getByLabel('Merge with another student').fill('bo');
  await clickButton(consolePage, 'Merge with no. 2');
  await expect(dialog).toContainText('Answered: 2 of 2 · Correct: 1 of 2 · Credit: yes');
  expect(await findAccessibilityViolations(consolePage)).toEqual([]);
  await clickButton(consolePage, 'Close');
  await expect(rows).toHaveText(['1Annmerged with no. 2A12 of 21 of 2yes']);

  await consolePage.getByLabel('Roster').getByRole('button', { name: '1 of 2 correct' }).click();
  await clickButton(consolePage, 'Split off no. 2');
  await expect(dialog).toContainText('Answered: 1 of 2 · Correct: 0 of 1 · Credit: no');
  await clickButton(consolePage, 'Close');

  await consolePage.getByLabel('ID to excuse').fill('A3');
  await clickButton(consolePage, 'Excuse');
  await clickButton(consolePage, 'Drop question 2');
  await expect(rows).toHaveText([/Ann.*1 of 1.*yes/, /Bo.*0 of 1absentno/, /Did not joinA3.*excused/]);
  await consolePage.getByLabel('Lecture key').fill('Week 1');
  await clickButton(consolePage, 'Save key');

  const adjustments = consolePage.getByRole('list', { name: 'Adjustments' }).getByRole('listitem');
  await expect(adjustments).toHaveText([
    /Week 1.*this device/,
    /Dropped question 2/,
    /Excused/,
    /Split/,
    /Merged/,
    /ID/,
  ]);
  await adjustments.nth(1).getByRole('button', { name: 'Undo' }).click();
  await expect(rows.first()).toHaveText(/Ann.*1 of 2.*no/);

  // An ID correction applies to every browser that is merged into the row.
  await adjustments.filter({ hasText: 'Excused' }).getByRole('button', { name: 'Undo' }).click();
  for (const [name, studentId] of [
    ['Bo', 'A1'],
    ['Ann', 'A9'],
  ] as const) {
    await table.getByRole('button', { name }).click();
    await dialog.getByLabel('Student ID').fill(studentId);
    await clickButton(consolePage, 'Save ID');
    await expect(dialog).toContainText(`Set the ID of no. 2 to ${studentId}`);
    await clickButton(consolePage, 'Close');
    await expect(rows).toHaveText([new RegExp(`Ann.*${studentId}.*2 of 2.*yes`)]);
  }

  await table.getByRole('button', { name: 'Ann' }).click();
  await dialog.getByRole('button', { name: 'Excuse' }).click();
  await expect(dialog).toContainText('Excused no. 1');
  await dialog.getByLabel('Student ID').fill('A8');
  await clickButton(consolePage, 'Save ID');
  await expect(dialog).toContainText('Set the ID of no. 2 to A8');
  await clickButton(consolePage, 'Close');
  await expect(rows).toHaveText([/Ann.*A8.*excused/]);
});
