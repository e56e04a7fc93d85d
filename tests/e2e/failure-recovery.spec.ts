// Tests the classroom failures whose handling depends on the page. tests/server covers the others.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { createStaticSite } from '#server/http/static-site.ts';
import { startServer } from '#server/server.ts';
import { createEventStore } from '#server/storage/event-store.ts';
import { openSqlite } from '#server/storage/sqlite.ts';
import { createLogger } from '#server/observability/logger.ts';
import { createNetworkInterfaces } from '../support/network-interfaces.ts';
import { startFaultInjectionProxy } from '../support/fault-injection-proxy.ts';
import {
  getButton,
  chooseDataset,
  buildOrigin,
  MOBILE_OPTIONS,
  clickButton,
  clickMenuItem,
  expectVisibleText,
  showScene,
  startRoom,
  test,
  submitVote,
  getWeightsLocator,
} from './support/fixtures.ts';
import { blockStorage } from './support/browser-actions.ts';

test.use({ motionPreference: 'reduce' });

test('F1, F4: preserves a student’s identity across a second tab, a reload and re-entering the room code', async ({
  room,
  server,
}) => {
  const studentPage = await room.joinStudent({ name: 'Same Student' });
  const secondTab = await studentPage.context().newPage();
  await secondTab.goto(room.joinUrl);
  await clickButton(room.stage, 'Ask the class');
  await getButton(studentPage, 'Update').dblclick();
  await expect(getButton(secondTab, 'Update')).toHaveAttribute('aria-pressed', 'true');
  await studentPage.reload();
  await expectVisibleText(studentPage, 'Vote saved');
  await expectVisibleText(room.stage, '1 of 1 voted');
  await clickButton(room.stage, 'Reveal');

  await studentPage.close();
  await secondTab.goto(server.origin);
  await expect(secondTab.getByRole('link', { name: room.code })).toBeVisible();
  await secondTab.getByLabel('Room code').fill(room.code.toLowerCase());
  await clickButton(secondTab, 'Join');
  await expectVisibleText(secondTab, 'Same Student');
  await expectVisibleText(secondTab, 'Score: 1 of 1');
});

test('F2, F5, F6: resynchronizes after a network failure, and either saves the pending vote or reports that it was late', async ({
  room,
  server,
  addCleanup,
}) => {
  const { stage } = room;
  const proxy = await startFaultInjectionProxy(server.port);
  addCleanup(() => proxy.close());
  const studentPage = await room.joinStudent({ origin: buildOrigin(proxy.port) });

  proxy.freezeConnections();
  await clickButton(stage, 'Ask the class');
  await expectVisibleText(stage, '0 of 1 voted');
  await studentPage.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expectVisibleText(studentPage, 'Update or not?');

  proxy.disableNetwork();
  await clickButton(studentPage, 'Update');
  await expectVisibleText(studentPage, 'Sending…');
  await expectVisibleText(studentPage, 'Reconnecting…');
  proxy.enableNetwork();
  await expectVisibleText(studentPage, 'Vote saved');

  await clickButton(stage, 'Reveal');
  await clickButton(stage, 'Ask the class');
  await expectVisibleText(studentPage, 'Update or not?');
  proxy.disableNetwork();
  await clickButton(studentPage, 'No update');
  await clickButton(stage, 'Reveal');
  await expectVisibleText(stage, 'Answer: No update');
  proxy.enableNetwork();
  await expectVisibleText(studentPage, /^Too late/);
  await expectVisibleText(studentPage, 'Score: 1 of 1');
});

test('F7, F8: preserves an open question across a reload of the stage and kill -9 of the server', async ({
  room,
  server,
}) => {
  const { stage } = room;
  const [earlyVoterPage, lateVoterPage] = [await room.joinStudent(), await room.joinStudent()];
  await clickButton(stage, 'Ask the class');
  await submitVote(earlyVoterPage, 'Update');
  await stage.reload();
  await expectVisibleText(stage, '1 of 2 voted');

  await server.crash();
  await expectVisibleText(stage, 'Reconnecting…');
  await clickButton(lateVoterPage, 'No update');
  await server.restart();
  await expectVisibleText(stage, '2 of 2 voted');
  await clickButton(stage, 'Reveal');
  await expectVisibleText(earlyVoterPage, 'Correct');
  await expectVisibleText(lateVoterPage, 'Not this time');
});

test('F10: hides the earlier answer when a step is asked again, and shows no name or secret on the stage', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent({ name: 'Typed Name' });
  await clickButton(stage, 'Ask the class');
  await submitVote(studentPage, 'Update');
  await clickButton(stage, 'Reveal');
  await clickButton(stage, 'Back');
  await clickButton(stage, 'Ask the class');
  await submitVote(studentPage, 'Update');
  await expectVisibleText(stage, '1 of 1 voted');

  const answerPattern = /%|Answer|Correct|so update|←|ηyx|yes/;
  for (const page of [stage, studentPage]) await expect(page.locator('main')).not.toContainText(answerPattern);
  await clickMenuItem(stage, 'Run history');
  await expect(stage.getByRole('table', { name: 'Run table' })).toBeVisible();
  await expect(stage.locator('main')).not.toContainText(answerPattern);
  await expect(stage.locator('body')).not.toContainText('Typed Name');
  expect(stage.url()).toBe(`${room.joinUrl}/stage`);
});

test('F10: hides the table rows that contain the same computation when the run cycles', async ({ room: { stage } }) => {
  await chooseDataset(stage, 'XOR');
  await clickButton(stage, 'Epoch');
  await clickButton(stage, 'Ask the class');
  await clickMenuItem(stage, 'Run history');
  const cells = stage.getByRole('table', { name: 'Run table' }).getByRole('row').nth(1).getByRole('cell');
  await expect(cells).toHaveText(['0', '1', '(0, 0)', '−1', ...Array<string>(5).fill('?')]);

  await showScene(stage, 'certificate');
  await expectVisibleText(stage, /^These weights occurred earlier in the run/);
  await expect(stage.getByRole('table', { name: 'Run table' })).toHaveCount(0);
  await expect(stage.locator('main')).not.toContainText(/←|yes|converge/i);
});

test('F20: "Test with your phone" detects a connection, and shows troubleshooting advice after a timeout', async ({
  room,
  server,
  openPage,
}) => {
  const { stage } = room;
  await expectVisibleText(stage, `${new URL(server.origin).host}/${room.code}`);
  await expect(stage.getByRole('img', { name: `QR code for ${room.joinUrl}` })).toBeVisible();

  await stage.clock.install();
  await clickButton(stage, 'Test with your phone');
  await expectVisibleText(stage, /^Waiting for your phone/);
  // A page at localhost does not show that a phone can connect.
  const localPage = await openPage(`http://localhost:${server.port}/${room.code}`, MOBILE_OPTIONS);
  await clickButton(localPage, 'Join');
  await expect(stage.getByText('1 student joined')).toBeAttached();
  await stage.clock.fastForward(20_000);
  await expect(stage.getByRole('dialog')).toContainText(/Campus Wi-Fi.*another address.*hotspot.*--public-url/);

  await openPage(room.joinUrl, MOBILE_OPTIONS);
  await expectVisibleText(stage, 'It works: 1 device reached the room.');
});

test('F20: lets the instructor select another join address, and reports when that address disappears', async ({
  openPage,
  addCleanup,
}) => {
  const dataDirectory = mkdtempSync(join(tmpdir(), 'perceptron-live-'));
  addCleanup(() => rmSync(dataDirectory, { recursive: true }));
  let interfaces = createNetworkInterfaces({ tun0: '203.0.113.9', wlan0: '198.51.100.7' });
  const database = await openSqlite(dataDirectory);
  const server = await startServer({
    port: 0,
    database,
    eventStore: createEventStore(database),
    ...createStaticSite('dist/pages'),
    monitor: { ...createLogger('error'), countRejection: () => undefined },
    getNetworkInterfaces: () => interfaces,
  });
  addCleanup(() => server.stop());
  const { port } = new URL(server.url);

  const stage = await openPage(server.url);
  await startRoom(stage);
  const header = stage.getByRole('banner');
  await expect(header).toContainText(`198.51.100.7:${port}`);

  await clickButton(stage, 'Test with your phone');
  await stage.getByLabel('Address for students').selectOption(`http://203.0.113.9:${port}`);
  await expect(stage.getByRole('dialog')).toContainText('This address belongs to a VPN.');
  await clickButton(stage, 'Close');
  await expect(header).toContainText(`203.0.113.9:${port}`);
  await expect(stage.getByText('has changed')).toHaveCount(0);

  interfaces = createNetworkInterfaces({ wlan0: '198.51.100.44' });
  await expect(stage.getByText(`The join address has changed to 198.51.100.44:${port}`)).toBeVisible();
  await expect(header).toContainText(`198.51.100.44:${port}`);
});

test('lets a student join and vote when the browser blocks storage', async ({ room, openPage }) => {
  const studentPage = await openPage(room.joinUrl, MOBILE_OPTIONS);
  await blockStorage(studentPage);
  await clickButton(studentPage, 'Join');
  await expect(getWeightsLocator(studentPage)).toBeVisible();
  await clickButton(room.stage, 'Ask the class');
  await submitVote(studentPage, 'Update');
});
