import { expect, test } from 'vitest';
import { startRoom, buildHostHandshake, buildStudentHandshake } from '#lib/client/identity.ts';
import { listVisits } from '#lib/client/visits.ts';
import { createRejection } from '#lib/rejection.ts';
import { createDevice } from '#tests/support/device.ts';

test('retries room creation with the same token after a lost reply, and uses a new token for the next room', async () => {
  const device = createDevice();
  const sentTokens: string[] = [];
  for (const reply of [createRejection('unavailable', 'Lost.'), { code: 'AAAAAA' }, { code: 'BBBBBB' }]) {
    await startRoom(device, ({ token }) => {
      sentTokens.push(token);
      return Promise.resolve(reply);
    });
  }

  const [firstToken, secondToken] = ['AAAAAA', 'BBBBBB'].map((code) => buildHostHandshake(device, code).token);
  expect(sentTokens).toEqual([firstToken, firstToken, secondToken]);
  expect(new Set([firstToken, secondToken, buildStudentHandshake(device, 'AAAAAA', 0).token]).size).toBe(3);
  expect(listVisits(device.storage).map(({ code }) => code)).toEqual(['BBBBBB', 'AAAAAA']);
});
