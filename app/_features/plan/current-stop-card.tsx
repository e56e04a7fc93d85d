import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { applyDrafts } from '#lib/client/plan-autosave.ts';
import { describeStop } from '#lib/room/plan/stop-description.ts';
import { isPending } from '#lib/questions/question.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import type { ConsoleProps } from '../host/host-props.ts';
import { useQuestionErrors } from './use-question-errors.ts';

/** The current stop's speaker notes, with the plan's navigation buttons. */
export function CurrentStopCard({ host, slices }: ConsoleProps): ReactNode {
  const { currentIndex } = slices.planProgress;
  const { stops } = applyDrafts(slices.plan, useStore(host.planAutosave.drafts));
  const getQuestionError = useQuestionErrors(slices.plan.stops);
  const currentEntry = stops[currentIndex];
  const questionError = currentEntry && getQuestionError(currentEntry);
  const warning = questionError && (
    <FormError message={`The question at stop ${currentIndex + 1} was not asked. ${questionError}`} />
  );
  if (stops.length === 0 || !slices.settings.followPlan) return warning;
  const nextEntry = stops[currentIndex + 1];
  const isQuestionPending = isPending(slices.question);
  return (
    <Card>
      <div className="flex items-center gap-2">
        <h2 className="mr-auto font-semibold tabular-nums">
          {currentEntry ? `Stop ${currentIndex + 1} of ${stops.length}` : 'Before the first stop'}
        </h2>
        <Button
          className="text-sm"
          disabled={isQuestionPending || currentIndex < 1}
          onClick={() => host.handleClickerKey('backward')}
        >
          Previous
        </Button>
        <Button
          className="text-sm"
          variant="primary"
          disabled={!isQuestionPending && !nextEntry}
          onClick={() => host.handleClickerKey('forward')}
        >
          Forward
        </Button>
      </div>
      {/* The fixed height prevents a layout shift of the buttons below. */}
      <div className="flex h-34 flex-col gap-1">
        {warning}
        <p
          aria-label="Speaker notes"
          role="note"
          className="min-h-0 flex-1 overflow-y-auto leading-snug wrap-anywhere whitespace-pre-line"
        >
          {currentEntry ? currentEntry.stop.notes : 'Once the class has joined, press Forward here or on your clicker.'}
        </p>
      </div>
      <p className="truncate text-sm text-muted">
        {nextEntry
          ? `Next: ${Object.values(describeStop(nextEntry.stop)).filter(Boolean).join(' · ')}`
          : 'This is the last stop.'}
      </p>
    </Card>
  );
}
