// Typography components for the guide.
import type { ReactNode } from 'react';
import { getSectionTitle, type SectionId } from './sections.ts';

export function Prose({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto flex max-w-[42rem] flex-col gap-4 px-4 text-lg leading-relaxed [contain-intrinsic-size:auto_24rem] [content-visibility:auto] print:max-w-none print:[content-visibility:visible] print:px-0 print:text-sm">
      {children}
    </div>
  );
}

/** A section of the guide, linked to by `/learn#<sectionId>`. */
export function Section({ sectionId, children }: { sectionId: SectionId; children: ReactNode }): ReactNode {
  return (
    <section id={sectionId} aria-labelledby={`${sectionId}-title`} className="mt-12 scroll-mt-4 print:mt-6">
      <Prose>
        <h2
          id={`${sectionId}-title`}
          className="mb-4 break-after-avoid text-3xl leading-tight font-bold tracking-tight print:mb-2 print:text-xl"
        >
          <a href={`#${sectionId}`} className="hover:underline">
            {getSectionTitle(sectionId)}
          </a>
        </h2>
      </Prose>
      {children}
    </section>
  );
}

/** Display equations. No element of `lines` is broken across lines. */
export function Equations({ lines }: { lines: string[] }): ReactNode {
  return (
    <p
      translate="no"
      className="flex break-inside-avoid flex-wrap justify-center gap-x-12 gap-y-1 py-1 text-xl font-medium print:text-base"
    >
      {lines.map((line) => (
        <span key={line} className="whitespace-nowrap">
          {line}{' '}
        </span>
      ))}
    </p>
  );
}

export function TryItCallout({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="border-l-4 border-accent pl-4 text-base print:hidden">
      <b className="font-bold text-accent">Try it.</b> {children}
    </p>
  );
}
