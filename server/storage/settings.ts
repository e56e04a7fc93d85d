import type { Database } from './database.ts';

export async function readSetting(db: Database['db'], name: string): Promise<string | null> {
  const row = await db.selectFrom('settings').select('value').where('name', '=', name).executeTakeFirst();
  return row?.value ?? null;
}

export async function saveSetting(
  db: Database['db'],
  name: string,
  value: string,
  conflictAction: 'replace' | 'keep' = 'replace',
): Promise<void> {
  await db
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) =>
      conflictAction === 'keep' ? conflict.doNothing() : conflict.column('name').doUpdateSet({ value }),
    )
    .execute();
}
