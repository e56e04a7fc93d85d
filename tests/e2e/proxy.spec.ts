import { expect } from 'playwright/test';
import { WEBSOCKET_BLOCKING_EDITS, startNginx } from '../support/nginx.ts';
import { hasPrograms } from '../support/programs.ts';
import {
  getButton,
  buildOrigin,
  MOBILE_OPTIONS,
  clickButton,
  expectVisibleText,
  startRoom,
  test,
  submitVote,
} from './support/fixtures.ts';

test.use({ motionPreference: 'reduce' });

for (const [proxyBehavior, configEdit] of Object.entries(WEBSOCKET_BLOCKING_EDITS)) {
  test(`F13: joins and votes through a proxy that ${proxyBehavior}`, async ({ server, openPage, addCleanup }) => {
    test.skip(!hasPrograms('nginx'), 'nginx is not installed.');
    const nginx = await startNginx([server.port], [configEdit]);
    addCleanup(() => nginx.stop());
    const origin = buildOrigin(Number(new URL(nginx.url).port));
    const stage = await openPage(origin);
    const studentPage = await openPage(`${origin}/${await startRoom(stage, server.password)}`, MOBILE_OPTIONS);
    const pollingBodies: string[] = [];
    studentPage.on('request', (request) => request.method() === 'POST' && pollingBodies.push(request.postData() ?? ''));
    await clickButton(studentPage, 'Join');
    await clickButton(stage, 'Ask the class');
    await expect(getButton(studentPage, 'Update')).toBeVisible({ timeout: 20_000 });
    await submitVote(studentPage, 'Update');
    await clickButton(stage, 'Reveal');
    await expectVisibleText(studentPage, 'Correct');
    expect(pollingBodies.join()).toContain('"type":"vote"');
  });
}
