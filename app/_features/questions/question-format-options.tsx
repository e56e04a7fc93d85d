import type { ReactNode } from 'react';
import { QUESTION_FORMAT_NAMES, QUESTION_FORMATS } from '#lib/questions/question-formats.ts';

/** One `<option>` for each question format. A format that needs a line is disabled unless `hasLine` is true. */
export function QuestionFormatOptions({ hasLine = true }: { hasLine?: boolean }): ReactNode {
  return QUESTION_FORMAT_NAMES.map((format) => (
    <option key={format} value={format} disabled={!hasLine && QUESTION_FORMATS[format].needsLine}>
      {QUESTION_FORMATS[format].label}
    </option>
  ));
}
