import { type ReactNode, useState } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import { EMPTY_PLAN, type Plan } from '#lib/room/plan/plan.ts';
import { type Rejection, createRejection } from '#lib/rejection.ts';
import { Button } from '#app/_ui/button.tsx';
import { Checkbox, FormError } from '#app/_ui/form-fields.tsx';
import { FileButton } from '#app/_ui/file-button.tsx';
import { useRequest } from '#app/_ui/use-request.ts';
import { useRoomSetting } from '../host/optimistic-state.ts';
import type { HostProps } from '../host/host-props.ts';

async function loadBuiltInPlan(durationMinutes: 15 | 50): Promise<Plan> {
  return (await import('#lib/room/plan/built-in-plans.ts')).getBuiltInPlan(durationMinutes);
}

async function loadPlanFile(file: File): Promise<Plan | Rejection> {
  const { decodePlanText, MAX_PLAN_FILE_BYTES, parsePlanFile } = await import('#lib/formats/plan-file.ts');
  if (file.size > MAX_PLAN_FILE_BYTES)
    return createRejection('bad-file', `A plan can be up to ${MAX_PLAN_FILE_BYTES / 1e6} MB.`);
  return parsePlanFile(decodePlanText(new Uint8Array(await file.arrayBuffer())));
}

interface PlanPickerProps extends HostProps {
  /** Called after the server has accepted the selected plan. */
  onLoaded: () => void;
}

/** Selects a lesson plan. It displays no stop contents, so it is safe to project. */
export function PlanPicker({ host, slices, onLoaded }: PlanPickerProps): ReactNode {
  const { stopCount } = slices.planProgress;
  const { error, trackRequest } = useRequest();
  const [unconfirmedPlan, setUnconfirmedPlan] = useState<Plan | null>(null);
  const { value: isFollowingPlan, onChange: setFollowingPlan } = useRoomSetting({ host, slices }, 'followPlan');

  function applyPlan(plan: Plan): void {
    setUnconfirmedPlan(null);
    trackRequest(host.tryDispatch({ type: 'load-plan', plan }), onLoaded);
  }

  function selectPlan(planPromise: Promise<Plan | Rejection>): void {
    setUnconfirmedPlan(null);
    // A slow load must not override a later selection.
    trackRequest(planPromise, (plan, isLatest) => isLatest && (stopCount > 0 ? setUnconfirmedPlan : applyPlan)(plan));
  }

  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap gap-2 text-sm">
        <Button onClick={() => selectPlan(loadBuiltInPlan(15))}>15-minute plan</Button>
        <Button onClick={() => selectPlan(loadBuiltInPlan(50))}>50-minute plan</Button>
        <FileButton accept=".json,application/json" onFileSelect={(file) => selectPlan(loadPlanFile(file))}>
          Load a plan
        </FileButton>
        {stopCount > 0 && <Button onClick={() => selectPlan(Promise.resolve(EMPTY_PLAN))}>No plan</Button>}
      </div>
      <FormError message={error} />
      {unconfirmedPlan && (
        <div role="alert" className="flex flex-wrap items-center gap-2 rounded-xl bg-accent-soft p-2 text-sm">
          <p className="flex-1 basis-48">This discards the current plan of {formatCount(stopCount, 'stop')}.</p>
          <Button onClick={() => setUnconfirmedPlan(null)}>Keep it</Button>
          <Button variant="primary" onClick={() => applyPlan(unconfirmedPlan)}>
            Discard it
          </Button>
        </div>
      )}
      {stopCount > 0 && (
        <Checkbox
          label={`The clicker follows the plan’s ${formatCount(stopCount, 'stop')}`}
          checked={isFollowingPlan}
          onCheckedChange={setFollowingPlan}
        />
      )}
    </div>
  );
}
