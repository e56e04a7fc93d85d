import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import type { Plan } from '#lib/room/plan/plan.ts';

/** The 50-minute plan from its first stop on the run. That stop has no question, and each of the next seven has one. */
export function getRunPlan(): Plan {
  const { title, stops } = getBuiltInPlan(50);
  return { title, stops: stops.slice(stops.findIndex(({ scene }) => scene === 'run')) };
}
