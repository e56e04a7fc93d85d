import { rmSync } from 'node:fs';
import { expect, type Page } from 'playwright/test';
import { FORMAT_1_DATABASE_PATH, readFormat1Storage } from '../support/format-1-storage.ts';
import {
  getButton,
  MOBILE_OPTIONS,
  clickButton,
  expectVisibleText,
  startRoom,
  test,
  submitVote,
  getWeightsLocator,
  enableCredit,
  openConsole,
} from './support/fixtures.ts';
import { blockStorage } from './support/browser-actions.ts';
import { findOverflowingElements } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

const getRoomRows = (homePage: Page) => homePage.getByRole('list', { name: 'Earlier rooms' }).getByRole('listitem');

async function loadStorage(page: Page, entries: [string, string][]) {
  await page.evaluate(
    (storageEntries) => storageEntries.forEach(([key, value]) => localStorage.setItem(key, value)),
    entries,
  );
  await page.reload();
}

test('restores the rooms, the unsent vote and the Practice progress from format 1 browser storage', async ({
  server,
  openPage,
}) => {
  await server.crash();
  rmSync(server.dataDirectory, { recursive: true });
  expect(await server.runCli('restore', FORMAT_1_DATABASE_PATH)).toHaveProperty('status', 0);
  await server.restart();

  const hostPage = await openPage(server.origin);
  await loadStorage(hostPage, readFormat1Storage('instructor'));
  await expect(getRoomRows(hostPage).first()).toContainText('2 browsers');
  await expect(getRoomRows(hostPage).filter({ hasText: /DYESXE|JA9R3C/ })).toHaveCount(2);
  await hostPage.getByRole('link', { name: 'RRGVM5' }).click();
  await expectVisibleText(hostPage, '1 of 2 voted');

  const studentPage = await openPage(server.origin, MOBILE_OPTIONS);
  await loadStorage(studentPage, readFormat1Storage('student'));
  await expect(getRoomRows(studentPage)).toHaveText([/RRGVM5/, /DYESXE/]);
  await studentPage.getByRole('link', { name: 'RRGVM5' }).click();
  await expectVisibleText(hostPage, '2 of 2 voted');
  await clickButton(hostPage, 'Reveal');
  await expectVisibleText(studentPage, 'Score: 2 of 2');

  await studentPage.goto(`${server.origin}/learn`);
  await clickButton(studentPage, 'Start practice');
  await expectVisibleText(studentPage, '3 of 14 correct so far.');
  await getButton(studentPage, 'Start over').dblclick();
  await expect(studentPage.getByText('correct so far')).toBeHidden();
  await clickButton(studentPage, 'Undo');
  await expectVisibleText(studentPage, '3 of 14 correct so far.');
});

test('“Not you?” creates a new student in every tab, and can be undone', async ({ room, openPage }) => {
  await enableCredit(room.stage);
  const studentPage = await openPage(room.joinUrl, MOBILE_OPTIONS);
  const joinRoom = async (name: string, studentId: string) => {
    await expect(studentPage.getByLabel('Student ID')).toHaveValue('');
    await studentPage.getByLabel('Student ID').fill(studentId);
    await studentPage.getByLabel('Name').fill(name);
    await clickButton(studentPage, 'Join');
  };
  await joinRoom('First student, with a very long name', 'S-1');
  await clickButton(room.stage, 'Ask the class');
  await submitVote(studentPage, 'Update');
  expect(await findOverflowingElements(studentPage)).toEqual([]);

  await clickButton(studentPage, 'Not you?');
  await clickButton(studentPage, 'Undo');
  await expectVisibleText(studentPage, 'Vote saved');
  await clickButton(studentPage, 'No score yet');
  await expect(studentPage.getByLabel('Student ID')).toHaveValue('');
  await clickButton(studentPage, 'Close');

  const otherTab = await studentPage.context().newPage();
  await otherTab.goto(room.joinUrl);
  await expectVisibleText(otherTab, 'Vote saved');
  await clickButton(studentPage, 'Not you?');
  await joinRoom('Second', 'S-2');
  await expect(otherTab.getByRole('heading', { name: 'Second' })).toBeVisible();
  await submitVote(otherTab, 'No update');
  await expectVisibleText(room.stage, '2 of 2 voted');
  await clickButton(room.stage, 'Reveal');
  await expectVisibleText(studentPage, 'Score: 0 of 1');
});

test('runs a room and its console when storage is blocked, and warns the host about reloading', async ({
  server,
  openPage,
}) => {
  const stage = await openPage(server.origin);
  await blockStorage(stage);
  await startRoom(stage, server.password);
  await expectVisibleText(stage, /A reload would lose control of this room/);
  await clickButton(stage, 'OK');

  const consolePage = await openConsole(stage);
  await clickButton(consolePage, 'Step');
  await expect(getWeightsLocator(stage)).toHaveText('w = (1, 0), b = 1');
  for (const page of [stage, consolePage]) expect(await page.evaluate(() => window.name)).toBe('');
});

test('collapses empty rooms on the home page, and offers no action for a room that is not on the server', async ({
  server,
  openPage,
}) => {
  const homePage = await openPage(server.origin, MOBILE_OPTIONS);
  const emptyRooms = Array.from({ length: 300 }, (_, index) => ({
    code: `AAA${index.toString(8).padStart(3, '0').replaceAll('0', '8').replaceAll('1', '9')}`,
    role: 'host',
    at: 1000 - index,
    students: 0,
  }));
  const usedRoom = { code: 'BBBBBB', role: 'host', at: 0, students: 40 };
  await loadStorage(homePage, [['perceptron-live:visits', JSON.stringify([...emptyRooms, 'damaged', usedRoom])]]);
  await expect(getRoomRows(homePage)).toHaveText([/AAA888/, /AAA889/, /BBBBBB.*Not on this server/]);
  await expect(getButton(homePage, 'Teach this again')).toHaveCount(0);
  await clickButton(homePage, 'Show 298 empty or simulated rooms');
  await expect(getRoomRows(homePage)).toHaveCount(301);
});
