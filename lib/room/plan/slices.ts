import type { SliceDefinitions } from '../core/slice-definition.ts';

export const PLAN_SLICES = {
  /** The lecture's position in the plan. The stops are omitted, because they would leak answers. */
  planProgress: {
    audience: 'projector',
    build: ({ plan }) => ({ currentIndex: plan.currentIndex, stopCount: plan.stops.length }),
  },
  plan: { audience: 'console', build: ({ plan: { title, stops } }) => ({ title, stops }) },
} satisfies SliceDefinitions;
