// A single-user room that runs in the page, without a server. The guide's figures use it, so they follow the same rules
// as a lecture.
import type { RandomBelow } from '../perceptron/random.ts';
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Clock } from '../clock.ts';
import { isRejection, type Rejection } from '../rejection.ts';
import { applyEvent, getChangedSlices } from '../room/core/events.ts';
import { replayEvents } from '../room/core/replay.ts';
import type { Command, TickCommand } from '../room/core/commands.ts';
import { decideCommand } from '../room/core/decide-command.ts';
import { createOpenedEvent } from '../room/lifecycle/opened-event.ts';
import { buildSlices, type ProjectorSlices, SLICE_NAMES_BY_VIEW } from '../room/core/slices.ts';
import { type CommandIntent, type CommandDispatcher, resolveIntent } from './host-commands.ts';

export interface LocalRoom extends CommandDispatcher {
  store: StoreApi<ProjectorSlices>;
}

const LOCAL_HOST_TOKEN = 'local-host';
const LOCAL_SLICE_CONTEXT = { addresses: [], remoteStudentCount: 0, now: 0, storageError: null };

export function createLocalRoom(clock: Clock, randomBelow: RandomBelow): LocalRoom {
  const room = replayEvents([{ ...createOpenedEvent(LOCAL_HOST_TOKEN), id: 'opening', timestamp: 0 }]);
  const store = createStore(
    () => buildSlices(room, SLICE_NAMES_BY_VIEW.screen, LOCAL_SLICE_CONTEXT) as ProjectorSlices,
  );

  function executeCommand(command: Command | TickCommand): Rejection | null {
    const now = clock.now();
    const payload = decideCommand(room, command, { principal: { token: LOCAL_HOST_TOKEN }, now, randomBelow });
    if (!payload || isRejection(payload)) return payload;

    const previousDueAt = room.dueAt;
    applyEvent(room, { ...payload, id: command.id, timestamp: now });
    const changedSlices = getChangedSlices(payload, room).filter((name) => SLICE_NAMES_BY_VIEW.screen.includes(name));
    store.setState(buildSlices(room, changedSlices, LOCAL_SLICE_CONTEXT));

    // The timer is never cancelled: after Pause, the tick's `dueAt` no longer matches the room's, so it has no effect.
    const { dueAt } = room;
    if (dueAt !== null && dueAt !== previousDueAt) {
      clock.scheduleTask(dueAt - now, () => executeCommand({ type: 'tick', id: String(room.seq), dueAt }));
    }
    return null;
  }

  function dispatch(intent: CommandIntent): Rejection | null {
    const commandInput = resolveIntent(intent, store.getState());
    return (
      commandInput && executeCommand({ ...commandInput, id: String(room.seq), revision: room.revision } as Command)
    );
  }

  const tryDispatch = (intent: CommandIntent): Promise<Rejection | null> => Promise.resolve(dispatch(intent));
  return { store, dispatch, tryDispatch, dispatchAndWait: tryDispatch };
}
