import * as z from 'zod';
import { SPEEDS } from '../../perceptron/run/play-speed.ts';
import { QUESTION_FORMAT_NAMES } from '../../questions/question-formats.ts';
import { TIMER_CHOICES_SECONDS } from '../../questions/vote-timer.ts';

export const settingsSchema = z.object({
  speed: z.literal(SPEEDS),
  askFirst: z.boolean(),
  /** The full-screen overlay on the stage. */
  overlay: z.enum(['none', 'blank', 'qr', 'leaderboard']),
  /** The duration of each vote, or null for no timer. */
  timerSeconds: z.literal(TIMER_CHOICES_SECONDS).nullable(),
  /** The join address that the instructor selected. */
  address: z.string().max(200).nullable(),
  /** The question format that "Ask the class" uses. */
  format: z.enum(QUESTION_FORMAT_NAMES),
  /** Whether the clicker navigates the plan, if there is one. */
  followPlan: z.boolean(),
  /**
   * Whether students are asked for an ID. `threshold` is the percentage of questions to answer for participation
   * credit.
   */
  isForCredit: z.boolean(),
  threshold: z.int().min(1).max(100),
});
export type Settings = z.infer<typeof settingsSchema>;
