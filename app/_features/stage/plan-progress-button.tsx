import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '#app/_ui/button.tsx';
import type { HostProps } from '../host/host-props.ts';

/** Shows the position in the plan. Clicking it acts as the clicker's forward key. */
export function PlanProgressButton({ host, slices: { planProgress, settings } }: HostProps): ReactNode {
  if (planProgress.stopCount === 0 || !settings.followPlan) return null;
  const hasStarted = planProgress.currentIndex >= 0;
  return (
    <Button
      variant={hasStarted ? 'ghost' : 'primary'}
      title="Forward: PageDown or →"
      className="min-h-6! shrink-0 gap-0! pr-[0.2em]! pl-[0.5em]! text-base leading-none tabular-nums"
      onClick={() => host.handleClickerKey('forward')}
    >
      <span className="sr-only">Forward: </span>
      {hasStarted ? `${planProgress.currentIndex + 1} of ${planProgress.stopCount}` : 'Begin the plan'}
      <ChevronRight data-slide-control className="size-4" />
    </Button>
  );
}
