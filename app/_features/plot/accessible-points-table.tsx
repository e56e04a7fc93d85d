import { memo, type ReactNode, useState } from 'react';
import { formatLabel, formatShortNumber } from '#lib/notation/notation.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { FEATURE_SYMBOLS } from '#lib/notation/formulas.ts';
import { Button } from '#app/_ui/button.tsx';

const PAGE_SIZE = 100;

/** A paginated, visually hidden table of `points`, for screen readers. */
export const AccessiblePointsTable = memo(function AccessiblePointsTable({
  points,
}: {
  points: readonly PointText[];
}): ReactNode {
  const [clickCount, setClickCount] = useState(0);
  const pageCount = Math.ceil(points.length / PAGE_SIZE);
  const startIndex = (clickCount % pageCount) * PAGE_SIZE;
  const rows = points.slice(startIndex, startIndex + PAGE_SIZE);
  const caption =
    pageCount > 1
      ? `The plot’s points, ${startIndex + 1} to ${startIndex + rows.length} of ${points.length}`
      : 'The plot’s points';

  return (
    <>
      <div className="sr-only">
        <table>
          <caption>{caption}</caption>
          <thead translate="no">
            <tr>
              {[...FEATURE_SYMBOLS, 'y'].map((symbol) => (
                <th key={symbol} scope="col">
                  {symbol}
                </th>
              ))}
            </tr>
          </thead>
          <tbody translate="no">
            {rows.map(([x1, x2, y], index) => (
              <tr key={index}>
                <td>{formatShortNumber(x1)}</td>
                <td>{formatShortNumber(x2)}</td>
                <td>{formatLabel(y)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pageCount > 1 && (
        <Button onClick={() => setClickCount(clickCount + 1)} className="sr-only focus:not-sr-only focus:absolute">
          Next {PAGE_SIZE} points in the table
        </Button>
      )}
    </>
  );
});
