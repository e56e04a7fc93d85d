import type { ReactNode } from 'react';
import type { Settings } from '#lib/room/lifecycle/settings.ts';
import type { ProjectorSlices } from '#lib/room/core/slices.ts';
import { QrCode } from '#app/_ui/qr-code.tsx';
import { SimulatedBadge } from '../room/simulated-badge.tsx';
import type { JoinInfo } from './join-info.ts';
import { LeaderboardTable } from './leaderboard.tsx';

export interface OverlayProps {
  overlay: Settings['overlay'];
  joinInfo: JoinInfo;
  slices: ProjectorSlices;
  onDismiss: () => void;
}

const OVERLAY_CLASSES = { blank: 'bg-black', leaderboard: 'bg-page', qr: 'flex-col items-center gap-2 bg-white' };

/** A full-screen overlay: blank, the leaderboard or the QR code. */
export function Overlay({
  overlay,
  joinInfo: { joinUrl, urlHost, code },
  slices: { leaderboard, roomInfo },
  onDismiss,
}: OverlayProps): ReactNode {
  if (overlay === 'none') return null;
  return (
    <button
      type="button"
      aria-label={overlay === 'blank' ? 'The screen is blank. Show it again' : undefined}
      onClick={onDismiss}
      className={`fixed inset-0 z-20 flex p-6 outline-none ${OVERLAY_CLASSES[overlay]}`}
    >
      {overlay === 'leaderboard' && (
        <>
          {leaderboard && <LeaderboardTable {...leaderboard} />}
          {roomInfo.rehearsal && <SimulatedBadge className="absolute top-6 right-6 text-body" />}
        </>
      )}
      {overlay === 'qr' && (
        <>
          <QrCode url={joinUrl} className="min-h-0 w-full flex-1" />
          <span translate="no" className="text-6xl leading-tight font-bold tracking-tight text-balance wrap-anywhere">
            {urlHost}/<span className="inline-block tracking-wider text-accent">{code}</span>
          </span>
          {roomInfo.locked && <span className="text-3xl font-semibold">This room is locked to new students.</span>}
        </>
      )}
    </button>
  );
}
