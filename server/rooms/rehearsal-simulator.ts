// Submits the votes of a rehearsal's simulated students. They are validated and stored like any other vote.
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { simulateRound } from '#lib/diagnosis/simulated-class.ts';
import type { VoteCommand } from '#lib/room/core/commands.ts';
import { getStudentToken } from '#lib/room/core/state.ts';
import type { RoomContext } from './room-dependencies.ts';
import type { CommandRequest } from './room-writer.ts';

const RETRY_DELAY_MS = 1000;

export interface RehearsalSimulator {
  /** Call after each room change. Schedules the votes when a round opens, and discards them when it closes. */
  syncWithRoom(): void;
  stop(): void;
}

export function createRehearsalSimulator(
  { room, clock }: RoomContext,
  submitCommand: (request: CommandRequest) => void,
): RehearsalSimulator {
  let openRoundId: number | null = null;

  function scheduleVote(token: string, command: VoteCommand, delayMs: number): void {
    clock.scheduleTask(delayMs, () => {
      if (command.roundId !== openRoundId) return;
      submitCommand({
        command,
        principal: { token },
        reply({ rejected }) {
          if (rejected === 'unavailable') scheduleVote(token, command, RETRY_DELAY_MS);
        },
      });
    });
  }

  return {
    syncWithRoom() {
      const { displayedQuestion, openedAt } = room;
      const roundId = displayedQuestion?.state === 'open' ? displayedQuestion.rounds[0].roundId : null;
      if (roundId === openRoundId) return;
      openRoundId = roundId;
      if (!displayedQuestion || roundId === null) return;

      const randomBelow = createRandomBelow((openedAt + roundId) % 2 ** 31);
      for (const { student, delayMs, choice } of simulateRound(displayedQuestion, randomBelow)) {
        // The deterministic `id` deduplicates the votes if the round is simulated again after a restart.
        const id = `simulated:${roundId}:${student}`;
        scheduleVote(getStudentToken(room, student), { type: 'vote', id, roundId, choice, count: roundId }, delayMs);
      }
    },
    stop: () => (openRoundId = null),
  };
}
