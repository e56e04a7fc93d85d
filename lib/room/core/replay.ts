import { INITIAL_SCENE_STATE } from '../../scenes/scene-state.ts';
import { startRun } from '../../perceptron/run/run.ts';
import { addHost } from '../hosts/events.ts';
import { addStudent } from '../roster/events.ts';
import { createPlanState } from '../plan/events.ts';
import { beginRun } from '../run/events.ts';
import { applyEvent, type RoomEvent } from './events.ts';
import { type Room, NO_DISPLAYED_PROGRESS } from './state.ts';

/** Rebuilds a room from its complete event log. */
export function replayEvents([openedEvent, ...laterEvents]: readonly RoomEvent[]): Room {
  if (openedEvent?.type !== 'opened')
    throw new Error(
      `Invalid event log: expected the first event to be "opened", found "${openedEvent?.type ?? 'none'}".`,
    );

  const room: Room = {
    seq: 1,
    openedAt: openedEvent.timestamp,
    ended: false,
    locked: false,
    rehearsal: openedEvent.simulatedCount > 0,
    hasStarted: false,
    origin: openedEvent.origin,
    settings: openedEvent.settings,
    commandIds: new Set(),
    hosts: new Map(),
    lastHostNumber: 0,
    pairings: new Map(),
    devicesByCode: new Map(),
    students: [],
    studentsByToken: new Map(),
    aliasCounts: new Map(),
    removedStudents: new Map(),
    lastRemovalSeq: 0,
    adjustments: [],
    previousAdjustments: [],
    plan: createPlanState(openedEvent.plan, 1),
    sceneState: INITIAL_SCENE_STATE,
    suspendedFormat: null,
    customDataset: null,
    run: startRun(openedEvent.setup),
    runNumber: 0,
    revision: 0,
    dueAt: null,
    displayedProgress: NO_DISPLAYED_PROGRESS,
    displayedProgressByKey: new Map(),
    pointSets: new Map(),
    questions: [],
    displayedQuestion: null,
    questionsByRoundId: new Map(),
    voteCounts: new Map(),
  };
  beginRun(room, openedEvent.setup);
  addHost(room, openedEvent.host, { authorizedVia: 'started', timestamp: openedEvent.timestamp });
  for (let number = 1; number <= openedEvent.simulatedCount; number++) {
    // No secret hashes to this token, so no client can authenticate as a simulated student.
    addStudent(room, {
      name: `Simulated ${number}`,
      token: `simulated ${number}`,
      joinedAt: openedEvent.timestamp,
      simulated: true,
    });
  }
  for (const event of laterEvents) applyEvent(room, event);
  return room;
}
