import { expect, test } from 'vitest';
import { getClickerAction } from '#lib/client/clicker.ts';

test.each([
  [{}, 'step', 'back'],
  [{ askFirst: true }, 'ask', 'back'],
  [{ isAtStart: true }, 'step', 'previous-scene'],
  [{ isAtStart: true, isDefaultScene: true }, 'step', null],
  [{ isDefaultScene: true }, 'step', 'back'],
  [{ isAtEnd: true, askFirst: true }, 'next-scene', 'back'],
  [{ voteOpenMs: 5000, isAtStart: true, isAtEnd: true }, 'reveal', null],
  [{ followsPlan: true, askFirst: true, isAtEnd: true }, 'next-stop', 'previous-stop'],
  [{ followsPlan: true, voteOpenMs: 5000 }, 'reveal', null],
  [{ sceneQuestion: 'due', isAtStart: true, isAtEnd: true }, 'ask', 'previous-scene'],
  [{ sceneQuestion: 'revealed', isAtStart: true, isAtEnd: true }, 'next-scene', 'dismiss'],
  [{ sceneQuestion: 'due', followsPlan: true, isAtEnd: true }, 'next-stop', 'previous-stop'],
  [{ voteOpenMs: 1999 }, null, null],
  [{ voteOpenMs: 2000, askFirst: true }, 'reveal', null],
  [{ voteOpenMs: 9000, hasOverlay: true }, 'hide-overlay', 'hide-overlay'],
] as const)(
  'with %j, the forward action is %s and the backward action is %s',
  (overrides, expectedForwardAction, expectedBackwardAction) => {
    const context = {
      voteOpenMs: null,
      askFirst: false,
      sceneQuestion: null,
      followsPlan: false,
      hasOverlay: false,
      isDefaultScene: false,
      isAtStart: false,
      isAtEnd: false,
      ...overrides,
    };
    expect([getClickerAction('forward', context), getClickerAction('backward', context)]).toEqual([
      expectedForwardAction,
      expectedBackwardAction,
    ]);
  },
);
