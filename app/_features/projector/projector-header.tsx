import clsx from 'clsx';
import type { ReactNode } from 'react';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { isRoomDatasetDisplayed } from '#lib/scenes/controls.ts';
import type { ProjectorSlices } from '#lib/room/core/slices.ts';
import { SimulatedBadge } from '../room/simulated-badge.tsx';
import type { JoinInfo } from './join-info.ts';

/** A longer host name takes the second line, in place of the number of students. */
const MAX_INLINE_HOST_LENGTH = 24;
/** A longer host name is split between both lines. */
const MAX_UNBROKEN_HOST_LENGTH = 34;

interface ProjectorHeaderProps {
  joinInfo: JoinInfo;
  slices: ProjectorSlices;
  title: string;
  /** On the stage: a control that is positioned over the title. */
  titleControl: ReactNode;
  action: ReactNode;
}

/** Two lines of text. The join address and room code are never truncated, for students who arrive late. */
export function ProjectorHeader({
  joinInfo: { urlHost, code },
  slices: { question, setup, sceneState, roomInfo, tally },
  title,
  titleControl,
  action,
}: ProjectorHeaderProps): ReactNode {
  const { dataset } = question?.whatIf ?? setup;
  const shouldShowDataset = question
    ? !QUESTION_TYPES[question.questionType].getOwnData
    : isRoomDatasetDisplayed(sceneState);
  const datasetText = [dataset.name, dataset.credit].filter(Boolean).join(' · ');
  const isHostLong = urlHost.length > MAX_INLINE_HOST_LENGTH;
  const status = roomInfo.rehearsal ? (
    <SimulatedBadge className="bg-transparent px-0! text-secondary!" />
  ) : (
    <p className="text-muted tabular-nums">{tally.joinedCount} in the room</p>
  );
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-b border-divider bg-card px-6 py-1 text-body leading-[1.15] projector:min-h-14 projector:flex-nowrap projector:py-0">
      <div className="min-w-0 flex-1 basis-56">
        <div className="flex items-center gap-3">
          <div className="relative flex min-w-0 items-center gap-1">
            <h1 className="truncate font-bold tracking-tight">{title}</h1>
            {titleControl}
          </div>
          {action}
        </div>
        <div className="flex gap-3">
          {isHostLong && roomInfo.rehearsal && status}
          <p title={datasetText} className="truncate text-muted">
            {shouldShowDataset && datasetText}
          </p>
        </div>
      </div>
      <div className="flex max-w-[25rem] flex-col projector:items-end projector:text-right">
        <p className="break-all">
          <span className="text-muted">{roomInfo.locked ? 'Locked:' : 'Join at'}</span>{' '}
          <b
            translate="no"
            className={clsx('font-semibold', isHostLong && urlHost.length <= MAX_UNBROKEN_HOST_LENGTH && 'block')}
          >
            {urlHost}
          </b>
        </p>
        {!isHostLong && status}
      </div>
      <div
        role="group"
        aria-label="Room code"
        translate="no"
        className="rounded-xl bg-foreground px-3 text-lead leading-normal font-bold tracking-wider text-card"
      >
        {code}
      </div>
    </header>
  );
}
