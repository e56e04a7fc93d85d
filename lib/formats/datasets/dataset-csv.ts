import type { Dataset } from '../../perceptron/setup.ts';
import { BYTE_ORDER_MARK, formatCsvLine } from '../text/csv-writer.ts';

/** Labels are written as 1 and −1, so that importing the file again cannot swap its classes. */
export function* writeDatasetCsv({ points, axes = ['x1', 'x2'] }: Dataset): Generator<string> {
  yield BYTE_ORDER_MARK + formatCsvLine([axes[0] || 'x1', axes[1] || 'x2', 'label']);
  for (const point of points) yield `${point.join()}\r\n`;
}
