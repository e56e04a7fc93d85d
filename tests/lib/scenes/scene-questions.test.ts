// The contract of a view that names its question.
import { describe, expect, test } from 'vitest';
import { createSceneQuestionTracker } from '#lib/client/scene-question-tracker.ts';
import { getFormatType, getQuestionFormat } from '#lib/questions/question-formats.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { INITIAL_SCENE_STATE, SCENE_VIEWS } from '#lib/scenes/scene-state.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';

const QUESTION_VIEWS = SCENE_VIEWS.filter(({ questionFormat }) => questionFormat);
const SHOW_RUN_COMMAND = { type: 'update-scene', change: { scene: 'run' } };
const createFormatCommand = (format: string) => ({ type: 'update-settings', change: { format } });

describe.each(QUESTION_VIEWS)('the question of $scene', ({ scene, selector, questionFormat }) => {
  const showViewCommand = { type: 'update-scene', change: { scene, ...selector } };
  const sceneState = { ...INITIAL_SCENE_STATE, scene, ...selector };

  test.each(['step', 'finish'])('is asked and revealed in its scene after %s, without moving the run', (type) => {
    const { room, sendCommand } = createTestRoom();
    sendCommand({ type });
    const { run } = room;
    for (const command of [showViewCommand, ASK_COMMAND, { type: 'reveal' }]) sendCommand(command);
    expect(getFormatType(questionFormat!)).toHaveProperty('subject', 'dataset');
    expect(getQuestionFormat(room.displayedQuestion!)).toBe(questionFormat);
    expect([room.sceneState.scene, room.displayedQuestion?.state]).toEqual([scene, 'revealed']);
    expect(room.run).toBe(run);
  });

  test('is selected only in its view, and a replay restores the instructor’s own selection', () => {
    const { room, eventLog, sendCommand } = createTestRoom();
    sendCommand(createFormatCommand('weights'));
    for (const view of QUESTION_VIEWS) sendCommand({ type: 'update-scene', change: { scene: view.scene } });
    sendCommand(showViewCommand);
    expect([room.settings.format, replayEvents(eventLog).suspendedFormat]).toEqual([questionFormat, 'weights']);
    sendCommand(SHOW_RUN_COMMAND);
    expect(room.settings.format).toBe('weights');
  });

  test('can be replaced by another format, whose reveal returns to the run and to the earlier selection', () => {
    const { room, sendCommand } = createTestRoom();
    for (const command of [showViewCommand, createFormatCommand('weights'), showViewCommand, ASK_COMMAND])
      sendCommand(command);
    expect(room.displayedQuestion).toHaveProperty('questionType', 'new-weights');
    sendCommand({ type: 'reveal' });
    expect([room.sceneState.scene, room.settings.format]).toEqual(['run', 'update']);
  });

  test('is no longer due once the clicker has asked it, even if the room rejects it', () => {
    const tracker = createSceneQuestionTracker();
    tracker.observeRoom(sceneState, false);
    tracker.observeAction('ask');
    tracker.observeRoom(sceneState, false);
    expect(tracker.getStatus()).toBeNull();
  });

  test('is due for the clicker once per visit, and not after the back key', () => {
    const tracker = createSceneQuestionTracker();
    const observeStatus = (state: typeof INITIAL_SCENE_STATE, isResultDisplayed = false) => {
      tracker.observeRoom(state, isResultDisplayed);
      return tracker.getStatus();
    };
    expect([false, true, false].map((isRevealed) => observeStatus(sceneState, isRevealed))).toEqual([
      'due',
      'revealed',
      null,
    ]);
    expect([observeStatus(INITIAL_SCENE_STATE, true), observeStatus(sceneState)]).toEqual([null, 'due']);

    observeStatus(INITIAL_SCENE_STATE);
    tracker.observeAction('previous-scene');
    expect(observeStatus(sceneState)).toBeNull();
  });
});
