// Browser storage for the students of one room. Each student who has used the browser has a profile, indexed from 0.
import type { VoteCommand } from '../../room/core/commands.ts';
import { TOKEN_PATTERN } from '../../protocol/messages.ts';
import type { StoredText } from './credentials.ts';
import {
  decodeEntries,
  getFields,
  isCount,
  openStoredText,
  openStoredValue,
  type Storage,
  type StorageCodec,
  type StoredValue,
} from './stored-value.ts';

interface OutboxState {
  /** The `count` of the student's latest vote. */
  count: number;
  /** At most one for each round. */
  votes: VoteCommand[];
}

export interface StoredProfile {
  token: StoredText;
  studentId: StoredText;
  outbox: StoredValue<OutboxState>;
}

const OUTBOX_CODEC: StorageCodec<OutboxState> = {
  decode(json) {
    const storedFields = getFields(json);
    const votes = decodeEntries(storedFields.votes, ({ id, opening: roundId, choice, count }): VoteCommand | null =>
      typeof id === 'string' && isCount(roundId) && typeof choice === 'string' && isCount(count)
        ? { type: 'vote', id, roundId, choice, count }
        : null,
    );
    // The next vote's `count` must exceed that of every stored vote, even if the stored `count` is corrupt.
    const storedCount = isCount(storedFields.count) ? storedFields.count : 0;
    return { count: votes.reduce((max, vote) => Math.max(max, vote.count), storedCount), votes };
  },
  encode: (outbox) => ({
    count: outbox.count,
    votes: outbox.votes.map((vote) => ({
      type: 'vote',
      id: vote.id,
      opening: vote.roundId,
      choice: vote.choice,
      count: vote.count,
    })),
  }),
};

/** Profile 0 uses the keys of format 1, which had one student for each room. */
export function openProfile(storage: Storage, code: string, profileIndex: number): StoredProfile {
  const suffix = profileIndex === 0 ? code : `${code}:${profileIndex}`;
  return {
    token: openStoredText(storage, `token:student:${suffix}`, TOKEN_PATTERN),
    studentId: openStoredText(storage, `student-id:${suffix}`),
    outbox: openStoredValue(storage, `outbox:${suffix}`, OUTBOX_CODEC),
  };
}

export interface ProfileSelection {
  currentIndex: number;
  /** The profile that "Not you?" replaced. */
  previousIndex: number | null;
}

export function openProfileSelection(storage: Storage, code: string): StoredValue<ProfileSelection> {
  return openStoredValue(storage, `profile:${code}`, {
    decode(json) {
      const { current, previous } = getFields(json);
      return {
        currentIndex: isCount(current) ? current : 0,
        previousIndex: isCount(previous) ? previous : null,
      };
    },
    encode: (selection) => ({ current: selection.currentIndex, previous: selection.previousIndex }),
  });
}
