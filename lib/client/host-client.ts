// The host's client. Commands are sent one at a time, and each is resolved against the latest slices.
import { createStore, type StoreApi } from 'zustand/vanilla';
import { type ClickerKey, getClickerAction } from './clicker.ts';
import { getSceneBounds, isRunControlled } from '../scenes/controls.ts';
import { DEFAULT_SCENE } from '../scenes/registry.ts';
import { isPending } from '../questions/question.ts';
import { createSceneQuestionTracker } from './scene-question-tracker.ts';
import { type Rejection, createRejection } from '../rejection.ts';
import { connectToRoom, type Connection } from './connection.ts';
import type { Device } from './device.ts';
import { selectProjectorSlices } from './slice-selectors.ts';
import { buildHostHandshake } from './identity.ts';
import { createPlanAutosave, type PlanAutosave } from './plan-autosave.ts';
import { type CommandIntent, ACTION_INTENTS, type CommandDispatcher, resolveIntent } from './host-commands.ts';
import type { TransportFactory } from './transport.ts';
import { trackHostVisit } from './visit-tracking.ts';

export interface HostClient extends Connection, CommandDispatcher {
  /** The latest rejection of a host command. Cleared after `NOTICE_DURATION_MS`. */
  notice: StoreApi<Rejection | null>;
  planAutosave: PlanAutosave;
  handleClickerKey(key: ClickerKey): void;
}

const NOTICE_DURATION_MS = 4000;
const OFFLINE_REJECTION = createRejection('unavailable', 'Not connected to the server, so that action was ignored.');
const PENDING_WRITE_REJECTION = createRejection(
  'unavailable',
  'An earlier action is still waiting to be saved, so this one was ignored.',
);

export function connectHost(
  createTransport: TransportFactory,
  device: Device,
  code: string,
  view: 'stage' | 'console',
): HostClient {
  const { clock } = device;
  const notice = createStore<Rejection | null>(() => null);
  let cancelNotice: (() => void) | undefined;
  let queueTail: Promise<unknown> = Promise.resolve();
  let currentRound = { roundId: -1, timestamp: 0 };
  const sceneQuestionTracker = createSceneQuestionTracker();

  const connection = connectToRoom(
    createTransport,
    device,
    buildHostHandshake(device, code, view),
    (slices, source) => {
      const { question, pairing, plan } = slices;
      if (isPending(question) && question.roundId !== currentRound.roundId)
        currentRound = { roundId: question.roundId, timestamp: clock.monotonicNow() };
      if (source !== 'snapshot') return;
      if (plan) planAutosave.sendStoredDrafts();
      if (pairing?.code === null) void connection.sendCommand({ type: 'request-pairing' });
    },
  );
  connection.store.subscribe(({ slices }) => {
    if (slices?.sceneState) sceneQuestionTracker.observeRoom(slices.sceneState, slices.question?.state === 'revealed');
  });
  const planAutosave = createPlanAutosave(connection, device);
  trackHostVisit(connection, device);

  /**
   * Returns a rejection if commands cannot be delivered now. They are not queued while disconnected, because they would
   * all take effect at once after the reconnect.
   */
  function checkConnection(): Rejection | null {
    const { connectionStatus, storageError } = connection.store.getState();
    if (connectionStatus !== 'connected') return OFFLINE_REJECTION;
    return storageError ? PENDING_WRITE_REJECTION : null;
  }

  async function sendIntent(intent: CommandIntent): Promise<Rejection | null> {
    const slices = selectProjectorSlices(connection.store.getState().slices);
    const input = slices && resolveIntent(intent, slices);
    const command = input && { ...input, revision: slices.controls.revision };
    return command && connection.sendCommand(command);
  }

  function tryDispatch(intent: CommandIntent): Promise<Rejection | null> {
    const rejection = checkConnection();
    if (rejection) return Promise.resolve(rejection);

    // A command is also rejected if the connection fails while it is queued.
    let queuedRejection: Rejection | null = null;
    const unsubscribe = connection.store.subscribe(() => (queuedRejection ??= checkConnection()));
    const result = queueTail.then(() => {
      unsubscribe();
      return queuedRejection ?? sendIntent(intent);
    });
    queueTail = result;
    return result;
  }

  async function dispatchAndWait(intent: CommandIntent): Promise<void> {
    const rejection = await tryDispatch(intent);
    cancelNotice?.();
    notice.setState(rejection, true);
    if (rejection) cancelNotice = clock.scheduleTask(NOTICE_DURATION_MS, () => notice.setState(null, true));
  }

  function dispatch(intent: CommandIntent): void {
    void dispatchAndWait(intent);
  }

  function handleClickerKey(key: ClickerKey): void {
    const pressedAt = clock.monotonicNow();
    dispatch((slices) => {
      const { question, settings, sceneState, planProgress } = slices;
      const action = getClickerAction(key, {
        voteOpenMs: isPending(question) ? pressedAt - currentRound.timestamp : null,
        askFirst: settings.askFirst && isRunControlled(sceneState),
        sceneQuestion: sceneQuestionTracker.getStatus(),
        followsPlan: settings.followPlan && planProgress.stopCount > 0,
        hasOverlay: settings.overlay !== 'none',
        isDefaultScene: sceneState.scene === DEFAULT_SCENE,
        ...getSceneBounds(slices),
      });
      sceneQuestionTracker.observeAction(action);
      return action && resolveIntent(ACTION_INTENTS[action], slices);
    });
  }

  return { ...connection, notice, planAutosave, dispatch, dispatchAndWait, tryDispatch, handleClickerKey };
}
