// An in-memory event store for one room, with the real codec, and with injected latency and failures.
// tests/server/storage/event-store.db.test.ts checks the real stores against the same contract.
import type { RoomEvent } from '#lib/room/core/events.ts';
import { decodeEvents, encodeEvents } from '#server/storage/commit-codec.ts';
import type { EventStore } from '#server/storage/event-store.ts';
import type { Scheduler } from './scheduler.ts';

export interface FaultInjectionState {
  isDisabled: boolean;
  faultCounts: Record<string, number>;
}

/** Every dataset in the simulation is small enough to be stored inline, so there are no point sets. */
const decodeCommit = (eventsJson: string) => decodeEvents(eventsJson, new Map());

export function createSimulatedDatabase(
  { clock, sampleChance, randomBelow }: Scheduler,
  faultState: FaultInjectionState,
) {
  const commits: { seq: number; eventsJson: string }[] = [];
  const events: RoomEvent[] = [];
  const changeListeners = new Set<(roomId: number) => void>();
  let roomCode: string | null = null;
  let outageEndTime = 0;

  function shouldInjectFault(faultName: string, probabilityPercent: number) {
    const isInjected = !faultState.isDisabled && sampleChance(probabilityPercent);
    if (isInjected) faultState.faultCounts[faultName] = (faultState.faultCounts[faultName] ?? 0) + 1;
    return isInjected;
  }

  function storeCommit(seq: number, batch: RoomEvent[]) {
    if (commits.some((commit) => commit.seq === seq + 1)) return null;
    const eventsJson = encodeEvents(batch).text;
    commits.push({ seq: seq + 1, eventsJson });
    events.push(...decodeCommit(eventsJson));
    return eventsJson.length;
  }

  /**
   * Returns one process's connection. A query that was sent before `isAlive` became false still executes, but never
   * settles.
   */
  function openConnection(isAlive: () => boolean): EventStore {
    let connectionListener: ((roomId: number) => void) | undefined;

    const runQuery = <Result>(executeQuery: () => Result, isWrite = false) =>
      new Promise<Result>((resolve, reject) => {
        const scheduleResponse = (settlePromise: () => void) =>
          clock.scheduleTask(randomBelow(6), () => isAlive() && settlePromise());
        const rejectQuery = () => scheduleResponse(() => reject(new Error('Simulated database failure.')));
        clock.scheduleTask(shouldInjectFault('slow query', 3) ? randomBelow(700) : randomBelow(6), () => {
          if (
            clock.now() < outageEndTime ||
            shouldInjectFault(isWrite ? 'write failed before commit' : 'read failed', isWrite ? 4 : 1)
          )
            return rejectQuery();
          if (isWrite && shouldInjectFault('write committed after its failure was reported', 2)) {
            clock.scheduleTask(randomBelow(1500), executeQuery);
            return rejectQuery();
          }
          const result = executeQuery();
          if (isWrite && shouldInjectFault('write failed after commit', 4)) rejectQuery();
          else scheduleResponse(() => resolve(result));
        });
      });

    return {
      createRoom(requestedCode, _creator, openedEvent) {
        storeCommit(0, [openedEvent]);
        return Promise.resolve((roomCode ??= requestedCode));
      },
      countRooms: () => Promise.resolve(0),
      findRoomId: (requestedCode) => runQuery(() => (requestedCode === roomCode ? 1 : null)),
      read: (_roomId, seq) =>
        runQuery(() => {
          const laterCommits = commits.filter((commit) => commit.seq > seq);
          return {
            events: laterCommits.flatMap(({ eventsJson }) => decodeCommit(eventsJson)),
            size: 0,
          };
        }),
      append: (_roomId, seq, batch) =>
        runQuery(() => {
          for (const listener of changeListeners)
            if (listener !== connectionListener && !shouldInjectFault('notification lost', 30))
              clock.scheduleTask(randomBelow(20), () => listener(1));
          return storeCommit(seq, batch);
        }, true),
      getLatestCommitSeqs: () => runQuery(() => new Map([[1, commits.at(-1)!.seq]])),
      onRoomChange: (listener) =>
        void changeListeners.add((connectionListener = (roomId) => isAlive() && listener(roomId))),
      checkWritable: () => runQuery(() => undefined),
    };
  }

  return {
    events,
    openConnection,
    shouldInjectFault,
    startOutage: (durationMs: number) => (outageEndTime = clock.now() + durationMs),
  };
}
export type SimulatedDatabase = ReturnType<typeof createSimulatedDatabase>;
