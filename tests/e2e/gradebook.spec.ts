import { expect, type Page } from 'playwright/test';
import { createCanvasExport, createMoodleExport } from '../support/gradebook-exports.ts';
import {
  getButton,
  MOBILE_OPTIONS,
  clickButton,
  expectVisibleText,
  test,
  submitVote,
  enableCredit,
} from './support/fixtures.ts';
import { downloadText } from './support/browser-actions.ts';
import { findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

const downloadFilledFile = (page: Page) => downloadText(page, 'Fill and download');

function chooseFile(page: Page, text: string) {
  const file = { name: 'grades.csv', mimeType: 'text/csv', buffer: Buffer.from(text) };
  return page.getByLabel('Choose the file').setInputFiles(file);
}

test('fills a Canvas export, a Moodle export and a class list with the grades of two rooms', async ({
  room,
  openPage,
}) => {
  const { stage } = room;
  await enableCredit(stage);

  async function runLecture(studentIds: string[]) {
    const joinUrl = stage.url().replace('/stage', '');
    await clickButton(stage, 'Ask the class');
    for (const studentId of studentIds) {
      const studentPage = await openPage(joinUrl, MOBILE_OPTIONS);
      await studentPage.getByLabel('Student ID').fill(studentId);
      await clickButton(studentPage, 'Join');
      await submitVote(studentPage, 'Update');
    }
    for (const name of ['Reveal', 'Options', 'End room', 'End it now']) await clickButton(stage, name);
  }
  await runLecture(['A1', 'A2']);
  await clickButton(stage, 'Teach this again');
  await expect(getButton(stage, 'Ask the class')).toBeVisible();
  // 9003 is Canvas's internal ID for Student 3, who is absent.
  await runLecture(['a1', '9003']);
  await stage.getByRole('link', { name: 'Open the report in the console' }).click();
  await clickButton(stage, 'No, show the console');

  await test.step('Canvas, with the rooms as two lectures', async () => {
    await chooseFile(stage, createCanvasExport(['A1', 'A2', 'A3']));
    await stage.getByLabel('Points', { exact: true }).fill('10');
    await stage.getByLabel('Column', { exact: true }).selectOption('Perceptron quiz (502)');
    await expect(stage.getByLabel('Points', { exact: true })).toHaveValue('5');
    await expect(stage.getByLabel('Points', { exact: true })).toBeDisabled();
    await stage.getByLabel(new RegExp(`^${room.code}`)).check();
    expect((await downloadFilledFile(stage)).split('\r\n')).toEqual([
      'Student,ID,SIS User ID,SIS Login ID,Section,Perceptron quiz (502)',
      '    Points Possible,,,,,5.00',
      'Student 1,9001,A1,login1,"Machine Learning, Section 1",5.00',
      'Student 2,9002,A2,login2,"Machine Learning, Section 1",2.50',
      '',
    ]);
    await expect(stage.getByRole('list', { name: /^In a room, but not/ })).toContainText('9003');
    await expect(stage.getByRole('list', { name: /^In the gradebook, but/ })).toContainText('Student 3');
  });

  await test.step('Canvas, with the rooms as sections', async () => {
    const roomsGroup = stage.getByRole('group', { name: 'Rooms', exact: true });
    await roomsGroup.getByRole('button', { name: 'Mark as sections…' }).click();
    await stage.getByLabel('Lecture key (optional)').fill('Week 3');
    await clickButton(stage, 'Mark as sections');
    await expect(roomsGroup.getByText('Section of Week 3')).toHaveCount(2);
    expect(await downloadFilledFile(stage)).toMatch(/\nStudent 1,.*,5\.00\r\nStudent 2,.*,5\.00\r\n$/);
    await expectVisibleText(stage, 'Out of 5 points, from 1 lecture in 2 rooms.');
    expect(await findAccessibilityViolations(stage)).toEqual([]);
  });

  await test.step('Moodle', async () => {
    await chooseFile(stage, createMoodleExport(['A1', 'A2']));
    await expectVisibleText(stage, 'grades.csv: Moodle, 2 students');
    // The other section is selected automatically.
    await expect(stage.getByLabel(new RegExp(`^${room.code}.*2 browsers`))).toBeChecked();
    await stage.getByLabel('Grade by').selectOption('total');
    await expectVisibleText(stage, /^A missed lecture’s scored questions all count as wrong/);
    expect(await downloadFilledFile(stage)).toMatch(
      /,Perceptron lecture,Last.*\r\n.*,A1,.*,100\.00,1790000000\r\n.*,A2,.*,100\.00,1790000000\r\n$/,
    );
  });

  await test.step('a class list', async () => {
    await chooseFile(stage, '\n');
    await expectVisibleText(stage, /^This file is empty/);
    await chooseFile(stage, 'Name,Number,Essay\nStudent 1,A1,7\nStudent 2,A2,8\n');
    await clickButton(stage, 'Fill and download');
    await expectVisibleText(stage, 'Choose the column that holds the student IDs.');
    await stage.getByLabel('ID column').selectOption('Name');
    await clickButton(stage, 'Fill and download');
    await expectVisibleText(stage, /^No student in the file gets a grade/);
    await stage.getByLabel('ID column').selectOption('Number');
    expect(await downloadFilledFile(stage)).toBe(
      'Name,Number,Perceptron lecture\r\nStudent 1,A1,1.00\r\nStudent 2,A2,1.00\r\n',
    );
  });
});
