// A student's unacknowledged votes, persisted across reloads and shared between tabs.
import { openProfile, type StoredProfile } from '../formats/browser-storage/student-profiles.ts';
import type { VoteCommand } from '../room/core/commands.ts';
import { connectToRoom, type Connection } from './connection.ts';
import type { Device } from './device.ts';
import { buildStudentHandshake } from './identity.ts';
import { countProfiles } from './profiles.ts';
import type { TransportFactory } from './transport.ts';

type Outbox = StoredProfile['outbox'];

/** Stores `vote` in place of any earlier vote in its round. */
export function storeVote(outbox: Outbox, vote: VoteCommand): void {
  const otherVotes = outbox.read().votes.filter(({ roundId }) => roundId !== vote.roundId);
  outbox.write({ count: vote.count, votes: [...otherVotes, vote] });
}

export function removeVote(outbox: Outbox, vote: VoteCommand): void {
  const { count, votes } = outbox.read();
  outbox.write({ count, votes: votes.filter(({ id }) => id !== vote.id) });
}

/**
 * Delivers the unsent votes of every profile except `currentIndex`, each with its own token. A connection closes once
 * all of its votes have replies. Returns a function that closes the remaining connections.
 */
export function drainOtherOutboxes(
  createTransport: TransportFactory,
  device: Device,
  code: string,
  currentIndex: number,
): () => void {
  const connections: Connection[] = [];
  const profileCount = countProfiles(device.storage, code);
  for (let index = 0; index < profileCount; index++) {
    const { outbox } = openProfile(device.storage, code, index);
    const unsentVotes = new Set(outbox.read().votes);
    if (index === currentIndex || unsentVotes.size === 0) continue;

    const connection = connectToRoom(createTransport, device, buildStudentHandshake(device, code, index));
    connections.push(connection);
    for (const vote of unsentVotes) {
      connection.deliverCommand(vote, () => {
        removeVote(outbox, vote);
        unsentVotes.delete(vote);
        if (unsentVotes.size === 0) connection.close();
      });
    }
  }
  return () => connections.forEach((connection) => connection.close());
}
