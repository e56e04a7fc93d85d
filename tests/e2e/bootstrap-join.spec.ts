// Checks that the join form works from the HTML alone, before the page's scripts have loaded.
import { expect, type Page } from 'playwright/test';
import {
  getButton,
  MOBILE_OPTIONS,
  clickButton,
  expectVisibleText,
  test,
  submitVote,
  getWeightsLocator,
} from './support/fixtures.ts';
import { openWithSuspendedScripts } from './support/browser-actions.ts';

/** Waits until the bootstrap script has filled in a name. Returns a function that resumes the script requests. */
async function openJoinForm(studentPage: Page, url: string) {
  const resumeScripts = await openWithSuspendedScripts(studentPage, url);
  await expect(studentPage.getByLabel('Name')).not.toHaveValue('');
  return resumeScripts;
}

for (const action of ['typed and submitted', 'typed'] as const) {
  test(`preserves a name that is ${action} before the scripts load, and creates one student`, async ({
    room,
    server,
    openPage,
  }) => {
    const studentPage = await openPage(server.origin, MOBILE_OPTIONS);
    const resumeScripts = await openJoinForm(studentPage, room.joinUrl);
    await studentPage.getByLabel('Name').focus();
    await studentPage.keyboard.type('Typed Name');
    if (action === 'typed and submitted') {
      await clickButton(studentPage, 'Join');
      await expectVisibleText(studentPage, 'You’re in');
      await expectVisibleText(room.stage, '1 student joined');
    }
    await clickButton(room.stage, 'Ask the class');
    resumeScripts();
    if (action === 'typed') {
      await expectVisibleText(studentPage, `Room ${room.code}`);
      await clickButton(studentPage, 'Join');
    }

    await expect(getWeightsLocator(studentPage)).toBeVisible();
    await expectVisibleText(studentPage, 'Typed Name');
    await submitVote(studentPage, 'Update');
    await expectVisibleText(room.stage, '1 of 1 voted');
    expect(studentPage.url()).toBe(room.joinUrl);
  });
}

test('shows the form again, with the reason, if a name is rejected before the scripts load', async ({
  room,
  server,
  openPage,
}) => {
  const studentPage = await openPage(server.origin, MOBILE_OPTIONS);
  const resumeScripts = await openJoinForm(studentPage, room.joinUrl);
  await studentPage.getByLabel('Name').fill(' ');
  await clickButton(studentPage, 'Join');
  await expectVisibleText(studentPage, 'Type a name.');

  resumeScripts();
  await expect(getButton(studentPage, 'Join')).toBeEnabled();
  await expectVisibleText(studentPage, 'Type a name.');
});

test('does not overwrite a name that is being edited while the scripts load', async ({ room, server, openPage }) => {
  const studentPage = await openPage(server.origin, MOBILE_OPTIONS);
  const resumeScripts = await openJoinForm(studentPage, room.joinUrl);
  await studentPage.getByLabel('Name').clear();
  resumeScripts();
  await expectVisibleText(studentPage, `Room ${room.code}`);
  await studentPage.keyboard.type('Bob');
  await expect(studentPage.getByLabel('Name')).toHaveValue('Bob');
});

test('prompts for a student ID after a for-credit room is joined before the scripts load', async ({
  room,
  server,
  openPage,
}) => {
  await clickButton(room.stage, 'Options');
  await room.stage.getByLabel('For credit?').check();
  await expect(room.stage.getByLabel('Credit for answering')).toBeVisible();
  const studentPage = await openPage(server.origin, MOBILE_OPTIONS);
  const resumeScripts = await openJoinForm(studentPage, room.joinUrl);
  await clickButton(studentPage, 'Join');
  await expectVisibleText(studentPage, 'You’re in');
  resumeScripts();
  await expect(studentPage.getByRole('dialog').getByLabel('Student ID')).toBeVisible();
});

test('reloads the page after a script request fails', async ({ room, browser }) => {
  // Avoids the `openPage` fixture, which would fail the test on the error that the remaining scripts throw.
  const studentPage = await browser.newPage(MOBILE_OPTIONS);
  await studentPage.route('**/chunks/*.js', (route) => route.abort(), { times: 1 });
  await studentPage.goto(room.joinUrl, { waitUntil: 'commit' });
  await expectVisibleText(studentPage, `Room ${room.code}`);
});
