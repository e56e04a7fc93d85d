// Maps the two keys of a presentation clicker to actions.

export type ClickerKey = 'forward' | 'backward';

interface ClickerContext {
  /** How long the vote has been open, or null if no vote is open. */
  voteOpenMs: number | null;
  /** Whether to ask a question before taking the next step. */
  askFirst: boolean;
  /** The state of the question that goes with the scene: still to be asked, or revealed and displayed. */
  sceneQuestion: 'due' | 'revealed' | null;
  /** Whether the keys navigate the lesson plan. */
  followsPlan: boolean;
  /** Whether an overlay, such as the blank screen or the QR code, covers the stage. */
  hasOverlay: boolean;
  /** Whether the scene is the one that a room opens on. One back key too many must not leave it. */
  isDefaultScene: boolean;
  /** Whether the scene is at its first position, and at its last. */
  isAtStart: boolean;
  isAtEnd: boolean;
}

export type ClickerAction =
  'hide-overlay' | 'reveal' | 'ask' | 'dismiss' | 'step' | 'back' | `${'next' | 'previous'}-${'scene' | 'stop'}`;

/** Prevents key bounce or an accidental double press from revealing a question that has just been asked. */
const MIN_VOTE_OPEN_MS = 2000;

export function getClickerAction(key: ClickerKey, context: ClickerContext): ClickerAction | null {
  const { voteOpenMs, followsPlan } = context;
  if (context.hasOverlay) return 'hide-overlay';
  if (voteOpenMs !== null) return key === 'forward' && voteOpenMs >= MIN_VOTE_OPEN_MS ? 'reveal' : null;
  if (key === 'backward') {
    if (followsPlan) return 'previous-stop';
    if (context.sceneQuestion === 'revealed') return 'dismiss';
    if (!context.isAtStart) return 'back';
    return context.isDefaultScene ? null : 'previous-scene';
  }
  if (followsPlan) return 'next-stop';
  if (context.isAtEnd) return context.sceneQuestion === 'due' ? 'ask' : 'next-scene';
  return context.askFirst ? 'ask' : 'step';
}
