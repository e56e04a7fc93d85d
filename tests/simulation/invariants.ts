// Invariants of a simulated lecture. Votes are counted from the raw event log, independently of the product's code.
import assert from 'node:assert/strict';
import { computeRunningScore, getVoteStatus } from '#lib/client/vote-state.ts';
import { openProfile } from '#lib/formats/browser-storage/student-profiles.ts';
import type { StudentClient } from '#lib/client/student-client.ts';
import { computeScore } from '#lib/questions/score.ts';
import { getFinalAnswers } from '#lib/questions/rounds.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import type { RoomEvent } from '#lib/room/core/events.ts';
import { buildAnswerSlice, buildStudentInfoSlice } from '#lib/room/core/private-slices.ts';
import { buildSlices, SLICE_NAMES_BY_VIEW, type Update } from '#lib/room/core/slices.ts';
import type { Room } from '#lib/room/core/state.ts';
import { hashToken } from '#server/auth/token.ts';
import { SLICE_CONTEXT } from '#tests/support/room.ts';
import type { SimulatedDatabase } from './database.ts';
import type { SimulatedPage } from './lecture.ts';
import type { SimulatedNetwork } from './network.ts';

type VotedEvent = Extract<RoomEvent, { type: 'voted' }>;

/** Returns a copy of `slices` without the fields that depend on the current time or on the connected clients. */
const omitVolatileFields = (slices: Partial<Update>) =>
  JSON.parse(
    JSON.stringify(slices, (key, value) => (['msLeft', 'endsAt', 'connectedCount'].includes(key) ? undefined : value)),
  );

export function createInvariantChecker(code: string, { events }: SimulatedDatabase, network: SimulatedNetwork) {
  const violations: string[] = [];
  const getTokenHash = ({ device, view }: SimulatedPage) =>
    hashToken(device.storage.get(`token:${view === 'student' ? 'student' : 'host'}:${code}`) ?? '');
  const listVotes = () => events.filter((event): event is VotedEvent => event.type === 'voted');

  /** Checks invariants on every store change of `page`, because a crash can occur at any later time. */
  function watchPage(page: SimulatedPage) {
    page.client.store.subscribe(({ slices }) => {
      if (slices && slices.seq > events.length) violations.push('a client received an event that was not in the log');
      if (slices?.roster && page.view !== 'console')
        violations.push('the roster was sent to a view other than the console');
    });
    if (page.view !== 'student') return;

    const tokenHash = getTokenHash(page);
    (page.client as StudentClient).voteState.subscribe(({ savedAnswers }, previousState) => {
      if (savedAnswers === previousState.savedAnswers) return;
      const studentNumber =
        events
          .filter(({ type }) => type === 'joined')
          .findIndex((event) => 'token' in event && event.token === tokenHash) + 1;
      const loggedVotes = listVotes().filter((vote) => vote.student === studentNumber);
      for (const answer of Object.values(savedAnswers)) {
        const isLogged = loggedVotes.some(({ count, choice }) => count === answer!.count && choice === answer!.choice);
        if (!isLogged) violations.push('a vote was shown as saved that was not in the log');
      }
    });
  }

  function checkCommands() {
    const eventIds = events.map(({ id }) => id);
    assert.equal(new Set(eventIds).size, eventIds.length, 'a command took effect twice');

    const hostCommands = [...network.sentCommands.values()].filter(
      (command) => 'revision' in command && ['step', 'epoch', 'ask'].includes(command.type),
    );
    const appliedCommands = hostCommands.filter(({ id }) => eventIds.includes(id));
    assert.equal(
      new Set(appliedCommands.map((hostCommand) => 'revision' in hostCommand && hostCommand.revision)).size,
      appliedCommands.length,
      'two host commands were applied to one revision',
    );
    for (const { id } of hostCommands) {
      const reply = network.finalReplies.get(id);
      if (reply)
        assert.equal(
          !reply.rejected,
          eventIds.includes(id),
          'the reply to a host command does not match whether it was applied',
        );
    }
  }

  function checkVotes(room: Room) {
    for (const question of room.questions) {
      const latestVotes = new Map<number, VotedEvent>();
      for (const vote of listVotes().filter(({ roundId }) => room.questionsByRoundId.get(roundId) === question)) {
        if (vote.count > (latestVotes.get(vote.student)?.count ?? 0)) latestVotes.set(vote.student, vote);
      }
      const expectedVotes = [...latestVotes].filter(([studentNumber]) => !room.removedStudents.has(studentNumber));
      assert.deepEqual(
        new Map(
          [...getFinalAnswers(question)].map(([studentNumber, { choice, count }]) => [
            studentNumber,
            `${count} ${choice}`,
          ]),
        ),
        new Map(expectedVotes.map(([studentNumber, { choice, count }]) => [studentNumber, `${count} ${choice}`])),
        'the counted vote is not each student’s latest saved one',
      );
    }
  }

  function checkPage(room: Room, page: SimulatedPage) {
    const { connectionStatus, storageError, slices } = page.client.store.getState();
    assert.deepEqual(
      { connectionStatus, storageError },
      { connectionStatus: 'connected', storageError: null },
      'a client did not reconnect or still has a storage error',
    );
    const tokenHash = getTokenHash(page);
    if (page.view === 'console' && !room.hosts.has(tokenHash)) {
      assert.deepEqual(Object.keys(slices!).sort(), ['pairing', 'seq'], 'an unpaired console received room slices');
      assert.equal(slices!.pairing!.code, room.pairings.get(tokenHash), 'a console shows the wrong pairing code');
      return;
    }
    const expectedSlices = {
      ...buildSlices(room, SLICE_NAMES_BY_VIEW[page.view], SLICE_CONTEXT),
      seq: undefined,
    };
    const actualSlices = Object.fromEntries(SLICE_NAMES_BY_VIEW[page.view].map((name) => [name, slices![name]]));
    assert.deepEqual(
      omitVolatileFields(actualSlices),
      omitVolatileFields(expectedSlices),
      `a ${page.view} page disagrees with the log`,
    );
    if (page.view === 'student') checkStudent(room, page, tokenHash);
  }

  function checkStudent(room: Room, page: SimulatedPage, tokenHash: string) {
    const voteState = (page.client as StudentClient).voteState.getState();
    const { studentInfo, question } = page.client.store.getState().slices!;
    const expectedStudent = buildStudentInfoSlice(room, tokenHash);
    assert.deepEqual(
      [studentInfo?.name, studentInfo?.isRemoved],
      [expectedStudent?.name, expectedStudent?.isRemoved],
      'a student client has the wrong name or removal status',
    );
    assert.deepEqual(
      [
        ...Object.values(voteState.pendingVotes).filter(Boolean),
        ...openProfile(page.device.storage, code, 0).outbox.read().votes,
      ],
      [],
      'a vote is still sending',
    );
    if (!expectedStudent || expectedStudent.isRemoved) return;
    assert.deepEqual(
      computeRunningScore(voteState),
      computeScore(room.questions, expectedStudent.number),
      'a student client has the wrong score',
    );
    if (!room.displayedQuestion) return;
    // A client that was connected at the reveal is not sent `isCorrect`, and derives it.
    const [clientAnswer, storedAnswer] = [
      voteState.savedAnswers[room.displayedQuestion.id],
      buildAnswerSlice(room, tokenHash),
    ];
    assert.deepEqual(
      clientAnswer ? { ...clientAnswer, isCorrect: undefined } : null,
      storedAnswer && { ...storedAnswer, isCorrect: undefined },
      'a student client has the wrong saved answer',
    );
    if (storedAnswer?.isCorrect !== undefined)
      assert.equal(
        getVoteStatus(question!, voteState).status,
        storedAnswer.isCorrect ? 'correct' : 'incorrect',
        'a student client has the wrong mark',
      );
  }

  function checkFinalState(pages: SimulatedPage[], lastCommandResult: unknown) {
    assert.equal(violations[0] ?? network.errorReports[0], undefined, violations[0] ?? network.errorReports[0]);
    const room = replayEvents(events);
    checkCommands();
    checkVotes(room);
    assert.equal(lastCommandResult, null, 'the final host command was rejected or did not complete');
    for (const page of pages) if (page.isOpen) checkPage(room, page);
  }

  return { watchPage, checkFinalState };
}
