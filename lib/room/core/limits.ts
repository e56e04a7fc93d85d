// Size limits of a room. docs/reference/limits.md lists each one.
export const MAX_STUDENTS = 10_000;
/** Includes removed students, who stay in the roster so that a removal can be undone. */
export const MAX_ROSTER_SIZE = 20_000;
export const MAX_VOTES_PER_QUESTION = 100;
/** After `totalVotes` votes on one question, the limit for each student drops to `votesPerStudent`. */
export const VOTE_FLOOD_LIMITS = { totalVotes: 100_000, votesPerStudent: 5 };
/** The total over a room's distinct datasets, which stay in memory for its report. */
export const MAX_ROOM_POINTS = 250_000;
export const MAX_ID_CHANGES = 10;
export const MAX_HOSTS = 50;
/** Beyond this many pending pairing requests, the oldest is evicted. */
export const MAX_PAIRINGS = 20_000;
