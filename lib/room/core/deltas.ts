// Delta encoding for the three slices that can be megabytes long: `setup`, `plan` and `roster`. An update omits the
// parts that its recipients already have, and a client restores them from its own slices.
import { shallow } from 'zustand/vanilla/shallow';
import type { Update } from './slices.ts';

/** The slices that every recipient of an update already has. */
export type Baseline = Pick<Update, 'setup' | 'plan' | 'roster'>;

export function encodeDeltas(baseline: Baseline, { setup, plan, roster, ...rest }: Update): Update {
  const update: Update = rest;
  if (setup) {
    const { points, ...dataset } = setup.dataset;
    if (points === baseline.setup?.dataset.points) update.setupDelta = { dataset, options: setup.options };
    else update.setup = setup;
  }
  if (plan) {
    const baselineStopIds = new Set(baseline.plan?.stops.map(({ id }) => id));
    const stops = plan.stops.map(({ id, stop }) => ({
      id,
      stop: baselineStopIds.has(id) ? { ...stop, setup: undefined } : stop,
    }));
    update.planDelta = { title: plan.title, stops };
  }
  if (roster) update.rosterDelta = roster.filter((entry, index) => !shallow(entry, baseline.roster?.[index]));
  return update;
}

export function decodeDeltas(baseline: Baseline, { setupDelta, planDelta, rosterDelta, ...rest }: Update): Update {
  const update: Update = rest;
  if (setupDelta && baseline.setup) {
    const { points } = baseline.setup.dataset;
    update.setup = { ...setupDelta, dataset: { ...setupDelta.dataset, points } };
  }
  if (planDelta) {
    const setupsByStopId = new Map(baseline.plan?.stops.map(({ id, stop }) => [id, stop.setup]));
    const stops = planDelta.stops.flatMap(({ id, stop }) => {
      const setup = stop.setup ?? setupsByStopId.get(id);
      return setup ? { id, stop: { ...stop, setup } } : [];
    });
    update.plan = { title: planDelta.title, stops };
  }
  if (rosterDelta?.length) {
    update.roster = [...(baseline.roster ?? [])];
    for (const entry of rosterDelta) update.roster[entry.number - 1] = entry;
  }
  return update;
}
