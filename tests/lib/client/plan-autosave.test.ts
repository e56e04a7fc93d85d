import { expect, test } from 'vitest';
import { applyDrafts } from '#lib/client/plan-autosave.ts';
import { openPlanDrafts } from '#lib/formats/browser-storage/plan-drafts.ts';
import { getConnectionStatus, openLecture, getSlices } from '#tests/support/clients.ts';
import { startTestServer, startTestProxy } from '../../support/servers.ts';

async function openEditor() {
  const { url } = await startTestServer();
  const proxy = await startTestProxy(url);
  const { code, hostDevice, stage, openHostClient } = await openLecture(url);
  await stage.tryDispatch({ type: 'add-stop' });
  const editor = await openHostClient('console', hostDevice, proxy.url);
  const observer = await openHostClient('console');
  return {
    proxy,
    stage,
    editor,
    observer,
    openHostClient,
    stopId: getSlices(editor).plan!.stops[0]!.id,
    getSavedNotes: () => getSlices(observer).plan!.stops[0]!.stop.notes,
    getStoredDrafts: () => openPlanDrafts(hostDevice.storage, code).read(),
  };
}

test('saves a burst of typing as one event for each field, and never displays older text', async () => {
  const { editor, observer, stopId, getSavedNotes, getStoredDrafts } = await openEditor();
  const { planAutosave } = editor;
  const initialSeq = getSlices(observer).seq;
  const notes = 'Pause here for questions.';
  for (let length = 1; length <= notes.length; length++)
    planAutosave.updateDraft({ stopId, text: notes.slice(0, length) });
  planAutosave.updateDraft({ stopId: null, text: 'Week 1' });
  const displayedNotes = new Set<string>();
  planAutosave.drafts.subscribe((drafts) =>
    displayedNotes.add(applyDrafts(getSlices(editor).plan!, drafts).stops[0]!.stop.notes),
  );

  await expect
    .poll(() => [getSavedNotes(), getSlices(observer).plan!.title, getStoredDrafts()])
    .toEqual([notes, 'Week 1', []]);
  expect(getSlices(observer).seq - initialSeq).toBe(2);
  expect([...displayedNotes]).toEqual([notes]);
});

test('saves the latest text when the connection returns', async () => {
  const { proxy, editor, stopId, getSavedNotes, getStoredDrafts } = await openEditor();
  proxy.disableNetwork();
  await expect.poll(() => getConnectionStatus(editor)).toBe('reconnecting');
  for (const text of ['Older', 'Newer']) {
    editor.planAutosave.updateDraft({ stopId, text });
    editor.planAutosave.flushDrafts();
  }
  proxy.enableNetwork();
  await expect.poll(() => [getSavedNotes(), getStoredDrafts()]).toEqual(['Newer', []]);
});

test('saves the unsent drafts of a closed console when the next console connects', async () => {
  const { editor, openHostClient, stopId, getSavedNotes } = await openEditor();
  editor.close();
  editor.planAutosave.updateDraft({ stopId, text: 'Typed before a reload' });
  await openHostClient('console');
  await expect.poll(getSavedNotes).toBe('Typed before a reload');
});

test('retains a rejected draft with its error, and discards a draft whose stop was deleted', async () => {
  const { stage, editor, stopId, getStoredDrafts } = await openEditor();
  const { planAutosave } = editor;
  planAutosave.updateDraft({ stopId: 'gone', text: 'Orphan' });
  planAutosave.flushDrafts();
  await expect.poll(getStoredDrafts).toEqual([]);

  await stage.tryDispatch({ type: 'end' });
  planAutosave.updateDraft({ stopId, text: 'Late' });
  planAutosave.flushDrafts();
  await expect.poll(() => planAutosave.drafts.getState()[0]?.error).toMatch(/ended/);
  expect(getStoredDrafts()).toEqual([{ stopId, text: 'Late' }]);
});
