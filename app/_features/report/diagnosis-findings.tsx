import type { ReactNode } from 'react';
import type { Diagnosis } from '#lib/diagnosis/inference.ts';
import { describeEvidence, describeDiagnosis } from '#lib/diagnosis/findings-text.ts';

export function DiagnosisFindings({ diagnosis }: { diagnosis: Diagnosis }): ReactNode {
  return (
    <div role="group" aria-label="Diagnosis" className="flex flex-col gap-2 leading-snug">
      {describeDiagnosis(diagnosis).map((sentence) => (
        <p
          key={sentence}
          className={
            diagnosis.findings.length > 0 ? 'border-l-4 border-secondary pl-3 font-medium text-pretty' : undefined
          }
        >
          {sentence}
        </p>
      ))}
      <p className="text-sm text-muted">{describeEvidence(diagnosis)}</p>
    </div>
  );
}
