// Browser tests of the instructor password, the roster, host devices and upgrades.
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, type Page } from 'playwright/test';
import { connectStudents } from '#bench/socket-client.ts';
import { DATABASE_FILE } from '#server/storage/sqlite.ts';
import {
  getButton,
  MOBILE_OPTIONS,
  clickButton,
  expectVisibleText,
  startRoom,
  test,
  submitVote,
  getWeightsLocator,
} from './support/fixtures.ts';
import { downloadText } from './support/browser-actions.ts';

test.use({ motionPreference: 'reduce' });

const getRosterEntry = (consolePage: Page, name: string | RegExp) =>
  consolePage.getByLabel('Roster').getByRole('button', { name });

test('requires the password to start a room except on localhost, and remembers it only on request', async ({
  server,
  openPage,
}) => {
  await startRoom(await openPage(`http://localhost:${server.port}`));

  const homePage = await openPage(server.origin);
  const requestedUrls: string[] = [];
  homePage.on('request', (request) => requestedUrls.push(request.url()));
  homePage.on('websocket', (socket) => requestedUrls.push(socket.url()));
  await clickButton(homePage, 'Start a room');
  await homePage.getByLabel('Instructor password').fill('a wrong guess');
  await homePage.keyboard.press('Enter');
  await expectVisibleText(homePage, 'That is not the instructor password.');
  await homePage.getByLabel('Instructor password').fill(server.password);
  await homePage.keyboard.press('Enter');
  await expect(getWeightsLocator(homePage)).toBeVisible();

  await homePage.goto(server.origin);
  await startRoom(homePage, server.password);
  await homePage.goto(server.origin);
  const code = await startRoom(homePage);

  await homePage.goto(`${server.origin}/${code}`);
  await homePage.getByLabel('Name').fill('PrivateName');
  await homePage.keyboard.press('Enter');
  await expectVisibleText(homePage, 'No score yet');
  const storageEntries = await homePage.evaluate(() => Object.entries(localStorage));
  expect(JSON.stringify(storageEntries)).not.toContain(server.password);
  const secrets = storageEntries.filter(([key]) => /token|pass/.test(key)).map(([, value]) => value);
  expect(secrets).toHaveLength(5);
  for (const secret of [...secrets, server.password, 'PrivateName']) expect(requestedUrls.join()).not.toContain(secret);
});

test('F15, F16: removes a flood of joins and locks the room, then restores a student who was removed with it', async ({
  room,
  server,
  openPage,
}) => {
  const earlyStudentPage = await room.joinStudent({ name: 'Early' });
  const consolePage = await room.openConsole();
  const floodClients = await connectStudents(`http://127.0.0.1:${server.port}`, room.code, 300);
  const removedStudentPage = await room.joinStudent({ name: 'Bystander' });
  await clickButton(room.stage, 'Ask the class');
  for (const studentPage of [earlyStudentPage, removedStudentPage]) await submitVote(studentPage, 'Update');
  await expectVisibleText(room.stage, '2 of 302 voted');

  await getRosterEntry(consolePage, /^2 /).click();
  await clickButton(consolePage, 'Remove from here on…');
  await clickButton(consolePage, 'Remove 301 students');
  await expectVisibleText(room.stage, '1 of 1 voted');
  await expectVisibleText(removedStudentPage, 'You were removed from this room');
  const lateStudentPage = await openPage(room.joinUrl, MOBILE_OPTIONS);
  await expectVisibleText(lateStudentPage, 'This room is locked');
  await expect(getButton(lateStudentPage, 'Join')).toBeDisabled();

  await consolePage.getByLabel('Find a student').fill('bystander');
  await getRosterEntry(consolePage, 'Bystander').click();
  await clickButton(consolePage, 'Restore, with their answers');
  await expectVisibleText(removedStudentPage, 'Vote saved');
  await expectVisibleText(room.stage, '2 of 2 voted');

  await consolePage.getByLabel('Lock the room to new students').uncheck();
  await clickButton(lateStudentPage, 'Join');
  await expectVisibleText(room.stage, '2 of 3 voted');
  await clickButton(consolePage, 'Undo');
  await expectVisibleText(room.stage, '2 of 303 voted');
  for (const { socket } of floodClients) socket.disconnect();
});

test('F17: distinguishes duplicate names, and treats a name as plain text on every page and in the export', async ({
  room,
}) => {
  const names = ['Twin', 'Twin', '<img src=x onerror=alert(1)>', '=HYPERLINK("x")', '🙂👩‍🔬', 'طالب \u202eevil'];
  const studentPages = [];
  for (const name of names) studentPages.push(await room.joinStudent({ name }));
  const consolePage = await room.openConsole();
  for (const [index, name] of names.entries()) {
    await expect(studentPages[index]!.getByRole('heading', { level: 1 })).toHaveText(name);
    await expect(consolePage.getByLabel('Roster').getByRole('listitem').nth(index)).toHaveText(`${index + 1}${name}`);
  }

  await getRosterEntry(consolePage, '2 Twin').click();
  await consolePage.getByRole('dialog').getByLabel('Name').fill('<b>Twin</b> two');
  await clickButton(consolePage, 'Rename');
  await expectVisibleText(studentPages[1]!, '<b>Twin</b> two');

  await clickButton(consolePage, 'Report');
  await expectVisibleText(consolePage, names[2]!);
  await expect(consolePage.locator('img[src=x]')).toHaveCount(0);
  const csv = await downloadText(consolePage, 'CSV by student');
  for (const expectedText of ['1,Twin,', '2,<b>Twin</b> two,', `4,"'=HYPERLINK(""x"")",`, `5,${names[4]},`])
    expect(csv).toContain(expectedText);
});

test('lists and revokes a paired device, and recovers the room from the CLI with the device’s new pairing code', async ({
  room,
  server,
  openPage,
}) => {
  const consolePage = await room.openConsole();
  const remotePage = await openPage(`${room.joinUrl}/console`, MOBILE_OPTIONS);
  const readPairingCode = () => remotePage.getByRole('group', { name: 'Pairing code' }).innerText();
  await consolePage.getByLabel('Pairing code').fill(await readPairingCode());
  await clickButton(consolePage, 'Pair');
  await expect(remotePage.getByLabel('Devices').getByRole('listitem')).toHaveText([
    /^Started the room.*Revoke$/,
    /^Paired.*This device$/,
  ]);

  await clickButton(consolePage, 'Revoke');
  await clickButton(consolePage, 'Revoke it now');
  await expectVisibleText(remotePage, 'This device is no longer one of the room’s hosts.');
  await remotePage.getByRole('link', { name: 'pair this device' }).click();
  expect(await server.runCli('recover', room.code, await readPairingCode())).toHaveProperty('status', 0);
  await clickButton(remotePage, 'Ask the class');
  await expectVisibleText(room.stage, '0 of 0 voted');
});

test('shows a storage error on the stage while the database is locked, and clears it afterwards', async ({
  room,
  server,
}) => {
  const studentPage = await room.joinStudent();
  await clickButton(room.stage, 'Ask the class');
  await expect(getButton(studentPage, 'Update')).toBeVisible();
  const lockingConnection = new DatabaseSync(join(server.dataDirectory, DATABASE_FILE));
  lockingConnection.exec('PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE');
  await clickButton(studentPage, 'Update');
  await expectVisibleText(room.stage, /^Another program has locked the server’s database/);
  await expectVisibleText(studentPage, 'Sending…');

  lockingConnection.exec('ROLLBACK');
  lockingConnection.close();
  await expectVisibleText(studentPage, 'Vote saved');
  await expect(room.stage.getByText('has locked')).toBeHidden();
});

/**
 * Copies the build with a new build ID, and renames every chunk that contains the ID. Returns the directory of the
 * copy.
 */
function createNextRelease() {
  const releaseDirectory = mkdtempSync(join(tmpdir(), 'perceptron-live-release-'));
  cpSync('dist', join(releaseDirectory, 'dist'), {
    recursive: true,
    filter: (path) => !/\.(gz|br)$/.test(path),
  });
  for (const sharedPath of ['node_modules', 'package.json'])
    symlinkSync(resolve(sharedPath), join(releaseDirectory, sharedPath));

  const [pagesDirectory, buildId] = [
    join(releaseDirectory, 'dist/pages'),
    readFileSync('dist/pages/build.txt', 'utf8'),
  ];
  const filePaths = readdirSync(pagesDirectory, { recursive: true, encoding: 'utf8' }).filter((filePath) =>
    /\.(js|html|txt)$/.test(filePath),
  );
  const renamedChunkPaths = filePaths.filter(
    (filePath) => filePath.includes('chunks') && readFileSync(join(pagesDirectory, filePath), 'utf8').includes(buildId),
  );
  for (const filePath of filePaths) {
    const text = readFileSync(join(pagesDirectory, filePath), 'utf8').replaceAll(buildId, 'next-release');
    const updatedText = renamedChunkPaths
      .map((chunkPath) => chunkPath.split('/').at(-1)!)
      .reduce((currentText, name) => currentText.replaceAll(name, `next-${name}`), text);
    rmSync(join(pagesDirectory, filePath));
    writeFileSync(
      join(pagesDirectory, renamedChunkPaths.includes(filePath) ? filePath.replace(/[^/]+$/, 'next-$&') : filePath),
      updatedText,
    );
  }
  renameSync(join(pagesDirectory, '_next/static', buildId), join(pagesDirectory, '_next/static/next-release'));
  return releaseDirectory;
}

test('F22: reloads outdated pages after an upgrade, preserving their identity and their unsent vote', async ({
  room,
  server,
}) => {
  const studentPage = await room.joinStudent({ name: 'Still Me' });
  await clickButton(room.stage, 'Ask the class');
  await expect(getButton(studentPage, 'Update')).toBeVisible();
  await server.crash();
  await clickButton(studentPage, 'Update');
  await expectVisibleText(studentPage, 'Sending…');

  const reloadPromises = [studentPage, room.stage].map((page) => page.waitForEvent('load', { timeout: 30_000 }));
  const releaseDirectory = createNextRelease();
  await server.restart(join(releaseDirectory, 'dist/cli.js'));
  await Promise.all(reloadPromises);
  for (const text of ['Vote saved', 'Still Me']) await expectVisibleText(studentPage, text);
  await expectVisibleText(room.stage, '1 of 1 voted');
  await clickButton(room.stage, 'Reveal');
  await expectVisibleText(studentPage, 'Correct');
  rmSync(releaseDirectory, { recursive: true });
});
