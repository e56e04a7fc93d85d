import type { ReactNode } from 'react';
import { Brand } from '#app/_ui/brand.tsx';
import { GlossaryList } from '../scenes/glossary/glossary-list.tsx';
import { CustomDataFigure } from './custom-data-figure.tsx';
import { LimitsSections } from './limits-sections.tsx';
import { OpeningSections } from './opening-sections.tsx';
import { PracticeSection } from './practice-section.tsx';
import { getSectionTitle, GUIDE_SECTION_IDS } from './sections.ts';
import { Prose, Section } from './typography.tsx';
import { UpdateRuleSections } from './update-rule-sections.tsx';

export function Guide(): ReactNode {
  return (
    <main className="pt-6 pb-24 print:p-0">
      <Prose>
        <a href="/" className="self-start text-base print:hidden">
          <Brand />
        </a>
        <h1 className="mt-8 text-4xl leading-none font-bold tracking-tight sm:text-6xl print:mt-0 print:text-4xl">
          How a perceptron learns
        </h1>
        <p className="text-2xl leading-snug text-muted print:text-lg">
          A rule that learns only from its mistakes, a proof that it stops making them, and four points that it cannot
          learn.
        </p>
        <nav aria-label="Contents" className="border-y border-divider py-4 text-base print:hidden">
          <ol className="list-inside list-decimal gap-8 marker:text-muted sm:columns-2">
            {GUIDE_SECTION_IDS.map((sectionId) => (
              <li key={sectionId} className="py-0.5">
                <a href={`#${sectionId}`} className="inline-block min-h-6 font-medium text-accent hover:underline">
                  {getSectionTitle(sectionId)}
                </a>
              </li>
            ))}
          </ol>
        </nav>
        <p>
          In 1958 Frank Rosenblatt, a psychologist at the Cornell Aeronautical Laboratory, showed reporters a computer
          that learned to tell cards marked on the left from cards marked on the right. Nobody had programmed the
          difference. The machine guessed, was told when it was wrong, and adjusted a few numbers. He called it the
          perceptron, and went on to build it in hardware, with 400 photocells for an eye and small motors to turn its
          weights.
        </p>
        <p>
          McCulloch and Pitts had described artificial neurons fifteen years earlier, but their connections were set by
          their designer. Rosenblatt’s machine found its own, from examples. Today’s neural networks still learn that
          way, and his rule is small enough to follow in every detail. That is what this page does. Each figure is a
          working program, and every number in it is computed from the points that you see.
        </p>
      </Prose>

      <OpeningSections />
      <UpdateRuleSections />
      <LimitsSections />

      <Section sectionId="glossary">
        <div className="@container mx-auto max-w-5xl px-4 print:px-0 print:text-sm">
          <GlossaryList />
        </div>
      </Section>

      <div className="print:hidden">
        <Section sectionId="own-data">
          <Prose>
            <p>
              Press Edit data to draw your own points, paste them from a spreadsheet or open a file. From there you can
              share them as a link, or print a worksheet. Your data stays in this browser, and is here when you come
              back.
            </p>
          </Prose>
          <CustomDataFigure />
        </Section>
        <Section sectionId="practice">
          <Prose>
            <p>
              The rule is short, and still easy to get slightly wrong. These questions never run out, and each is chosen
              to detect a misconception that you may hold. Your progress stays in this browser.
            </p>
          </Prose>
          <PracticeSection />
        </Section>
      </div>
    </main>
  );
}
