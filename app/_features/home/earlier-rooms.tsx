'use client';

import { type ReactNode, useState } from 'react';
import type { Visit } from '#lib/formats/browser-storage/visits.ts';
import { formatCount } from '#lib/notation/notation.ts';
import { formatDateTime } from '#app/_browser/date-time-format.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { StartRoomButton } from './start-room-button.tsx';
import { useVisits } from './use-visits.ts';

/** This many of the newest rooms are listed even if they are empty or rehearsals. */
const RECENT_ROOM_COUNT = 2;
const UNAVAILABLE_TEXT = { revoked: 'No longer a host', missing: 'Not on this server' };

export function EarlierRooms(): ReactNode {
  const { visits, observeRow } = useVisits();
  const [isExpanded, setExpanded] = useState(false);
  if (visits.length === 0) return null;

  const collapsedVisits = visits.filter(
    (visit, index) => index < RECENT_ROOM_COUNT || (!visit.rehearsal && visit.studentCount !== 0),
  );
  const hiddenCount = visits.length - collapsedVisits.length;
  return (
    <Card title="Your earlier rooms">
      <ul aria-label="Earlier rooms" className="-mx-2 max-h-60 overflow-y-auto">
        {(isExpanded ? visits : collapsedVisits).map((visit) => {
          const canHost = visit.role === 'host' && !visit.unavailable;
          return (
            <li
              key={visit.role + visit.code}
              ref={visit.role === 'host' ? observeRow : undefined}
              data-code={visit.code}
              className="flex flex-wrap items-center"
            >
              <VisitLink {...visit} />
              {canHost && (
                <StartRoomButton roomOptions={{ sourceCode: visit.code }} className="mr-2 text-xs">
                  Teach this again
                </StartRoomButton>
              )}
            </li>
          );
        })}
      </ul>
      {hiddenCount > 0 && (
        <Button
          variant="ghost"
          className="-my-2 text-sm"
          aria-expanded={isExpanded}
          onClick={() => setExpanded(!isExpanded)}
        >
          {`${isExpanded ? 'Hide' : 'Show'} ${formatCount(hiddenCount, 'empty or simulated room')}`}
        </Button>
      )}
    </Card>
  );
}

function VisitLink({ code, role, timestamp, rehearsal, studentCount, unavailable }: Visit): ReactNode {
  const countText = studentCount && !rehearsal ? formatCount(studentCount, 'browser') : '';
  return (
    <a
      href={role === 'host' ? `/${code}/stage` : `/${code}`}
      className="flex flex-1 flex-col rounded-lg px-2 py-1 -outline-offset-2 hover:bg-accent-soft"
    >
      <span className="flex items-baseline gap-2">
        <span translate="no" className="font-semibold tracking-wider text-accent">
          {code}
        </span>
        <span className="text-sm whitespace-nowrap text-muted">
          {unavailable ? UNAVAILABLE_TEXT[unavailable] : countText}
        </span>
      </span>
      <span className="text-xs text-muted sm:text-sm">
        {`${rehearsal ? 'Simulated' : role === 'host' ? 'Hosted' : 'Attended'} ${formatDateTime(timestamp)}`}
      </span>
    </a>
  );
}
