import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { createTestStorage } from '#tests/support/servers.ts';

test('the server and the subcommands reject a database from a newer version', async () => {
  const storage = await createTestStorage();
  const database = await storage.openDatabase();
  await database.write((db) =>
    sql`insert into kysely_migration values ('999-later', '2099-01-01T00:00:00Z')`.execute(db),
  );

  for (const args of [['--port', '0'], ['password'], ['delete', '--yes']]) {
    expect(await storage.runSubcommand(args)).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('newer version'),
    });
  }
  expect(await database.db.selectFrom('settings').selectAll().execute()).toEqual([]);
});
