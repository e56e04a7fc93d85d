import { createStore, type StoreApi } from 'zustand/vanilla';
import { openProfile } from '../formats/browser-storage/student-profiles.ts';
import type { Choice } from '../questions/question-type.ts';
import { isPending } from '../questions/question.ts';
import type { Rejection } from '../rejection.ts';
import type { Command, VoteCommand } from '../room/core/commands.ts';
import { type VoteState, EMPTY_VOTE_STATE, reduceVoteState } from './vote-state.ts';
import { connectToRoom, type Connection, type WithoutKeys } from './connection.ts';
import { generateCommandId, type Device } from './device.ts';
import { buildStudentHandshake } from './identity.ts';
import { drainOtherOutboxes, removeVote, storeVote } from './outbox.ts';
import { getProfileIndex } from './profiles.ts';
import type { TransportFactory } from './transport.ts';
import { recordVisit } from './visits.ts';

export interface StudentClient extends Connection {
  profileIndex: number;
  voteState: StoreApi<VoteState>;
  /** Resolves with null once the student has joined, or with the rejection. */
  joinRoom(name: string, studentId?: string): Promise<Rejection | null>;
  submitStudentId(studentId: string): Promise<Rejection | null>;
  /** Returns the student ID that this browser submitted. The server never sends an ID to a student client. */
  getStoredStudentId(): string | null;
  /** Votes on the open question, if there is one. */
  submitVote: (choice: Choice) => void;
}

/** The client stays bound to the currently selected profile, even if another tab later selects a different one. */
export function connectStudent(createTransport: TransportFactory, device: Device, code: string): StudentClient {
  const profileIndex = getProfileIndex(device.storage, code);
  const voteState = createStore<VoteState>(() => EMPTY_VOTE_STATE);
  const { outbox, studentId: storedId } = openProfile(device.storage, code, profileIndex);
  const cancelCallbacks = new Map<number, () => void>();

  const connection = connectToRoom(
    createTransport,
    device,
    buildStudentHandshake(device, code, profileIndex),
    (slices, source) => {
      voteState.setState((state) => reduceVoteState(state, slices, source === 'update'));
      const previousSlices = connection.store.getState().slices;
      // A pending question is replaced by null, without a result, only when it is cancelled.
      if (source === 'update' && slices.question === null && isPending(previousSlices?.question))
        voteState.setState({ rejectionMessage: 'That question was cancelled.' });
      const roomInfo = slices.roomInfo ?? previousSlices?.roomInfo;
      if (slices.studentInfo && roomInfo)
        recordVisit(device.storage, {
          code,
          role: 'student',
          timestamp: roomInfo.openedAt,
          rehearsal: roomInfo.rehearsal,
        });
      // Resend the votes that this tab stored before a reload, or that another tab stored before it closed.
      if (source === 'snapshot') outbox.read().votes.forEach(sendVote);
    },
  );
  const stopDraining = drainOtherOutboxes(createTransport, device, code, profileIndex);

  function sendVote(vote: VoteCommand): void {
    const { roundId } = vote;
    if (vote.count <= (voteState.getState().pendingVotes[roundId]?.count ?? -1)) return;

    cancelCallbacks.get(roundId)?.();
    voteState.setState(({ pendingVotes }) => ({ pendingVotes: { ...pendingVotes, [roundId]: vote } }));
    const cancelDelivery = connection.deliverCommand(vote, (reply) => {
      cancelCallbacks.delete(roundId);
      removeVote(outbox, vote);
      voteState.setState(({ pendingVotes, rejectionMessage }) => ({
        pendingVotes: { ...pendingVotes, [roundId]: undefined },
        rejectionMessage: reply.rejected ? reply.message : rejectionMessage,
      }));
    });
    cancelCallbacks.set(roundId, cancelDelivery);
  }

  async function sendIdentity(
    input: WithoutKeys<Extract<Command, { type: 'join' | 'identify' }>, 'id'>,
  ): Promise<Rejection | null> {
    const rejection = await connection.sendCommand(input);
    if (!rejection && input.studentId) storedId.write(input.studentId.trim());
    return rejection;
  }

  return {
    ...connection,
    profileIndex,
    voteState,

    close() {
      stopDraining();
      connection.close();
    },

    joinRoom: (name, studentId) => sendIdentity({ type: 'join', name, studentId }),
    submitStudentId: (studentId) => sendIdentity({ type: 'identify', studentId }),
    getStoredStudentId: () => storedId.read(),

    submitVote(choice) {
      const question = connection.store.getState().slices?.question;
      if (question?.state !== 'open') return;

      const { id, roundId } = question;
      const count = Math.max(outbox.read().count, voteState.getState().savedAnswers[id]?.count ?? 0) + 1;
      const vote: VoteCommand = { type: 'vote', id: generateCommandId(device), roundId, choice, count };
      storeVote(outbox, vote);
      voteState.setState({ rejectionMessage: null });
      sendVote(vote);
    },
  };
}
