// Deliberate defects, which show that the invariants can fail. Each wraps a dependency of the server or the client.
import { getFinalAnswer } from '#lib/questions/rounds.ts';
import type { DependencyWrappers } from './lecture.ts';

export const DEFECTS: { rule: string; expectedError: RegExp; wrappers: DependencyWrappers }[] = [
  {
    rule: 'a writer reads new events after a sequence conflict',
    expectedError: /not in the log|disagrees with the log/,
    wrappers: {
      wrapEventStore: (eventStore) => ({
        ...eventStore,
        append: async (...appendArgs) => (await eventStore.append(...appendArgs)) ?? 0,
      }),
    },
  },
  {
    rule: 'events are committed before they are broadcast',
    expectedError: /not in the log/,
    wrappers: {
      wrapEventStore: (eventStore) => ({
        ...eventStore,
        async append(...appendArgs) {
          eventStore.append(...appendArgs).catch(() => null);
          return 0;
        },
      }),
    },
  },
  {
    rule: 'commands are idempotent',
    expectedError: /took effect twice/,
    wrappers: {
      // The writer stores the event under the original ID.
      wrapDecideCommand: (decideCommand) => (room, command, context) =>
        decideCommand(room, { ...command, id: 'never stored' }, context),
    },
  },
  {
    rule: 'a host command must match the current revision',
    expectedError: /two host commands were applied to one revision/,
    wrappers: {
      wrapDecideCommand: (decideCommand) => (room, command, context) =>
        decideCommand(room, 'revision' in command ? { ...command, revision: room.revision } : command, context),
    },
  },
  {
    rule: 'a delayed vote never replaces a later one',
    expectedError: /latest saved one/,
    wrappers: {
      wrapDecideCommand: (decideCommand) => (room, command, context) => {
        const question = command.type === 'vote' && room.questionsByRoundId.get(command.roundId);
        if (!question) return decideCommand(room, command, context);
        const decision = decideCommand(room, { ...command, count: Infinity }, context);
        const isAccepted = decision && 'type' in decision && decision.type === 'voted';
        // Only a vote with the saved count is still treated as a duplicate.
        return isAccepted && getFinalAnswer(question, decision.student)?.count !== command.count
          ? { ...decision, count: command.count }
          : decideCommand(room, command, context);
      },
    },
  },
  {
    rule: 'the client resends unacknowledged votes after a reload',
    expectedError: /still sending/,
    wrappers: {
      // Each page has one transport. A vote is discarded if another page has already tried to send it.
      wrapTransportFactory(createTransport) {
        const firstTransportByVoteId = new Map<string, object>();
        return (handshake, listener) => {
          const transport = createTransport(handshake, listener);
          return {
            ...transport,
            sendRequest(event, message, onReply) {
              if (message.type === 'vote') {
                if ((firstTransportByVoteId.get(message.id) ?? transport) !== transport) return;
                firstTransportByVoteId.set(message.id, transport);
              }
              transport.sendRequest(event, message, onReply);
            },
          };
        };
      },
    },
  },
];
