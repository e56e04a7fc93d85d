// The commands that configure and end a room.
import { defineCommand } from '../core/command-definition.ts';

export const LIFECYCLE_COMMANDS = {
  'update-settings': defineCommand({
    schema: ({ settings }) => ({ change: settings.partial() }),
    permission: 'run-room',
    isAllowedAfterEnd: (_room, { change }) =>
      Object.keys(change).every((setting) => setting === 'threshold' || setting === 'isForCredit'),
    isAllowedWhenLogFull: true,
    decide: (_room, { change }) => ({ type: 'settings-changed', change }),
  }),

  end: defineCommand({
    permission: 'run-room',
    isAllowedWhenLogFull: true,
    waitsForDelayedVotes: true,
    decide: () => ({ type: 'ended' }),
  }),
};
