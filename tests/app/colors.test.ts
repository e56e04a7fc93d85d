// Checks the colour tokens under each simulated colour vision deficiency, and at a projector's reduced contrast.
import {
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  rgb,
  wcagContrast,
  wcagLuminance,
} from 'culori';
import { expect, test } from 'vitest';
import { COLORS } from '../../tailwind.config.ts';

const DEFICIENCY_FILTERS = {
  protanopia: filterDeficiencyProt(1),
  deuteranopia: filterDeficiencyDeuter(1),
  tritanopia: filterDeficiencyTrit(1),
};
const testCases = Object.entries(DEFICIENCY_FILTERS).flatMap(([name, applyFilter]) =>
  [0, 1].map((scheme) => ({ name, applyFilter, scheme })),
);
const computeColorDifference = differenceCiede2000();

test.each(testCases)(
  'with $name, the class colours differ from each other and contrast with the plot, in scheme $scheme',
  ({ applyFilter, scheme }) => {
    const getPerceivedColor = (name: keyof typeof COLORS) => applyFilter(rgb(COLORS[name][scheme]!)!);
    expect(computeColorDifference(getPerceivedColor('positive'), getPerceivedColor('negative'))).toBeGreaterThan(40);
    for (const markColor of ['positive', 'negative', 'accent', 'secondary'] as const)
      expect(wcagContrast(getPerceivedColor(markColor), getPerceivedColor('card')), markColor).toBeGreaterThan(3);
    // The student's line must differ from the true boundary, and so must the weight vector w.
    for (const markColor of ['accent', 'secondary'] as const)
      expect(
        computeColorDifference(getPerceivedColor(markColor), getPerceivedColor('foreground')),
        markColor,
      ).toBeGreaterThan(12);
  },
);

test('text and marks keep enough contrast when ambient light raises a projector’s black level to 10% of white', () => {
  const computeProjectedLuminance = (name: keyof typeof COLORS) => 0.1 + 0.9 * wcagLuminance(COLORS[name][0]);
  for (const textColor of ['foreground', 'muted', 'accent'] as const)
    expect(computeProjectedLuminance('page') / computeProjectedLuminance(textColor), textColor).toBeGreaterThan(4.5);
  for (const markColor of ['positive', 'negative', 'secondary'] as const)
    expect(computeProjectedLuminance('card') / computeProjectedLuminance(markColor), markColor).toBeGreaterThan(3);
});

test.each([0, 1])(
  'every colour of a formula’s terms has a contrast of 4.5 on every surface, in scheme %i',
  (scheme) => {
    for (const textColor of ['accent', 'muted', 'positive', 'negative-text', 'secondary'] as const)
      for (const surface of ['page', 'card', 'accent-soft'] as const)
        expect(wcagContrast(COLORS[textColor][scheme]!, COLORS[surface][scheme]!), textColor).toBeGreaterThan(4.5);
  },
);
