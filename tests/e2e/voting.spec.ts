import { expect } from 'playwright/test';
import { getButton, clickButton, expectVisibleText, test, submitVote } from './support/fixtures.ts';
import { findOverflowingElements, findAccessibilityViolations } from './support/page-checks.ts';

test('runs a vote, a discussion and a second vote, and reports how the answers changed', async ({ room }) => {
  const { stage } = room;
  const [changedVoterPage, unchangedVoterPage] = [await room.joinStudent(), await room.joinStudent()];
  const consolePage = await room.openConsole();
  await clickButton(consolePage, 'Ask the class');
  await submitVote(changedVoterPage, 'No update');
  await submitVote(unchangedVoterPage, 'Update');
  await expectVisibleText(consolePage, /^Answers are divided/);

  await getButton(consolePage, 'Close and discuss').dblclick({ delay: 80 });
  await expectVisibleText(stage, 'Voting is closed');
  await expectVisibleText(stage, '2 of 2 voted');
  await expect(getButton(changedVoterPage, 'Update')).toBeDisabled();
  await expect(getButton(stage, 'Step')).toBeDisabled();
  await expect(stage.locator('main')).not.toContainText(/%|Answer/);

  // Simulates auto-repeat of the clicker's forward key.
  for (let repeatIndex = 0; repeatIndex < 3; repeatIndex++) await stage.keyboard.down('PageDown');
  await stage.keyboard.up('PageDown');
  await expectVisibleText(stage, '0 of 2 voted');
  await unchangedVoterPage.reload();
  await expectVisibleText(unchangedVoterPage, 'Vote again, or your “Update” counts.');
  await submitVote(changedVoterPage, 'Update');
  for (const page of [stage, unchangedVoterPage]) expect(await findOverflowingElements(page)).toEqual([]);

  await clickButton(stage, 'Reveal');
  await expectVisibleText(stage, '50% → 100% correct. 1 changed to the correct answer, 0 away from it.');
  for (const studentPage of [changedVoterPage, unchangedVoterPage])
    await expectVisibleText(studentPage, 'Score: 1 of 1');
});

test('F14: counts down the timer on a student page whose clock is ten minutes fast', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await studentPage.clock.setFixedTime(Date.now() + 600_000);
  await clickButton(stage, 'Options');
  await stage.getByLabel('Timer').selectOption('120');
  await clickButton(stage, 'Close');
  await clickButton(stage, 'Ask the class');

  // The student page's wall clock is offset and frozen. The countdown must not depend on it.
  await expect(studentPage.getByRole('timer')).toHaveText(/^1:5\d$/);
  await expect(stage.getByRole('timer')).toHaveText(/^1:5\d$/);
  await submitVote(studentPage, 'Update');
});

test('shows a student’s answer history, and their generated name on the leaderboard', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent({ name: 'Typed Name' });
  for (const choice of ['Update', 'Update', null] as const) {
    await clickButton(stage, 'Ask the class');
    if (choice) await submitVote(studentPage, choice);
    await clickButton(stage, 'Reveal');
    await expectVisibleText(studentPage, /^Answer:/);
  }
  await expectVisibleText(studentPage, 'No vote from you');

  await clickButton(studentPage, 'Score: 1 of 2');
  const historyDialog = studentPage.getByRole('dialog');
  await expect(historyDialog.getByRole('listitem')).toHaveText([
    /^1\. You said Update: correct/,
    /^2\. You said Update: incorrect/,
    /^3\. You did not vote/,
  ]);
  expect(await findAccessibilityViolations(studentPage)).toEqual([]);

  await stage.keyboard.press('l');
  const leaderboard = stage.getByRole('button', { name: /^Leaderboard/ });
  await expect(leaderboard).toContainText(`1 ${await historyDialog.locator('b').first().innerText()} 1 correct`);
  await expect(stage.locator('body')).not.toContainText('Typed Name');

  await stage.keyboard.press('a');
  await expect(leaderboard).toBeHidden();
  await submitVote(studentPage, 'No update');
});
