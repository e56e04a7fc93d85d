import type { ReactNode } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { QrCode } from '#app/_ui/qr-code.tsx';
import { SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { WeightsDisplay } from '../math/weights-display.tsx';
import { EpochPosition } from '../scenes/run/run-counters.tsx';
import type { JoinInfo } from './join-info.ts';

interface LobbyProps {
  joinInfo: JoinInfo;
  joinedCount: number;
  runSnapshot: RunSnapshot;
  action: ReactNode;
}

export function Lobby({ joinInfo, joinedCount, runSnapshot, action }: LobbyProps): ReactNode {
  const { joinUrl, shortUrl, code, addressWarning } = joinInfo;
  return (
    <SlidePanel className="text-center">
      <SlideHeadline>Join on your phone</SlideHeadline>
      <QrCode url={joinUrl} className="h-48 w-full grow" />
      <div>
        <p translate="no" className="text-lead font-bold tracking-tight wrap-anywhere">
          {shortUrl.slice(0, -code.length)}
          <span className="inline-block">{code}</span>
        </p>
        <p className="text-lead text-muted tabular-nums">
          {joinedCount === 0 ? 'Nobody here yet' : `${formatCount(joinedCount, 'student')} joined`}
        </p>
      </div>
      {joinedCount === 0 && addressWarning && <p className="font-semibold">{addressWarning}</p>}
      <div data-slide-control className="flex justify-center empty:hidden">
        {action}
      </div>
      <div className="flex flex-wrap justify-between gap-x-3 border-t border-divider pt-3 text-muted">
        <WeightsDisplay runSnapshot={runSnapshot} className="font-semibold" />
        <EpochPosition runSnapshot={runSnapshot} />
      </div>
    </SlidePanel>
  );
}
