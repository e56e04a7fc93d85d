// The application logic that every peer server shares, so that the peers differ only in transport and storage.
export const HOST = '127.0.0.1';
export const PORT = Number(process.env.PORT);
export const BACKLOG = 4096;
const TALLY_INTERVAL_MS = 100;

export interface ClientIdentity {
  role: 'host' | 'projector' | 'student';
  id: string;
}

export interface Vote {
  question: number;
  update: boolean;
}

export type Tally = Record<'update' | 'keep', number>;

export class MockLecture {
  readonly state = { step: 0, w0: 0.1, w1: -0.2, bias: 0.05, x0: 0, x1: 0, label: 1 };
  tally: Tally = { update: 0, keep: 0 };
  #questionNumber = 0;
  readonly #voterIds = new Set<string>();

  advanceStep(): MockLecture['state'] {
    const { state } = this;
    state.step += 1;
    state.x0 = Math.sin(state.step);
    state.x1 = Math.cos(state.step * 3);
    state.label = state.step % 2 ? 1 : -1;
    state.w0 += 0.1 * state.label * state.x0;
    state.w1 += 0.1 * state.label * state.x1;
    state.bias += 0.1 * state.label;
    return state;
  }

  askQuestion(): { question: number } {
    this.tally = { update: 0, keep: 0 };
    this.#voterIds.clear();
    return { question: ++this.#questionNumber };
  }

  /**
   * Counts a student's first vote on the open question. Returns false for a duplicate, or for a vote on another
   * question.
   */
  recordVote(studentId: string, questionNumber: number | undefined, isUpdate: boolean): boolean {
    if (questionNumber !== this.#questionNumber || this.#voterIds.has(studentId)) return false;
    this.#voterIds.add(studentId);
    this.tally[isUpdate ? 'update' : 'keep'] += 1;
    return true;
  }
}

/** Returns a function that schedules `callback` to run after `TALLY_INTERVAL_MS`, unless it is already scheduled. */
export function createThrottledCallback(callback: () => void): () => void {
  let timer: NodeJS.Timeout | null = null;
  return () => {
    timer ??= setTimeout(() => {
      timer = null;
      callback();
    }, TALLY_INTERVAL_MS);
  };
}

/** Indexed by opcode, which is the first byte of each message to or from the `floor` server. */
export const OPCODE_NAMES = ['state', 'step', 'ask', 'vote', 'ack', 'tally', 'reveal'] as const;
export const OPCODES = { state: 0, step: 1, ask: 2, vote: 3, ack: 4, tally: 5, reveal: 6 };
