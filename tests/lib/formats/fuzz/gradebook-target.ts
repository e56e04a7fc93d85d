import assert from 'node:assert/strict';
import { fillGradebook } from '#lib/formats/gradebooks/gradebook-sink.ts';
import { resolveTargetColumn } from '#lib/formats/gradebooks/target-column.ts';
import { readGradebook, selectIdColumn } from '#lib/formats/gradebooks/gradebook.ts';
import { isRejection } from '#lib/rejection.ts';
import { isDelivered } from '#lib/grading/grade-sink.ts';
import {
  createCanvasExport,
  createBlackboardExport,
  createBrightspaceExport,
  createGradescopeExport,
  createMoodleExport,
} from '#tests/support/gradebook-exports.ts';
import { matchIds } from '#tests/support/gradebook-fill.ts';
import { insertAtRandomIndex, generateRepeatedText, generateSpecialTokens, mutateBytes } from './mutations.ts';
import { type Rng, createArray } from './rng.ts';
import { verifyRejection, type FuzzTarget } from './fuzz-target.ts';

const STUDENT_IDS = createArray(4, (index) => String(70_001 + index));

const EXPORTERS = [
  createCanvasExport,
  createMoodleExport,
  createBlackboardExport,
  createBrightspaceExport,
  createGradescopeExport,
];

const generateValidExport = (rng: Rng) => rng.pickElement(EXPORTERS)(STUDENT_IDS);

export const gradebookTarget: FuzzTarget = {
  checkInput(input, rng) {
    const parsedGradebook = readGradebook(input);
    if (isRejection(parsedGradebook)) return verifyRejection(parsedGradebook);
    const gradebook =
      parsedGradebook.idColumns.length > 0
        ? parsedGradebook
        : selectIdColumn(parsedGradebook, rng.pickElement(parsedGradebook.layout.selectableIdColumns));
    if (isRejection(gradebook)) return verifyRejection(gradebook);
    assert.equal(matchIds(gradebook, STUDENT_IDS).length, STUDENT_IDS.length);

    const columnIndex =
      gradebook.columns.length > 0 && rng.isOneIn(2) ? rng.pickElement(gradebook.columns).index : null;
    const target = resolveTargetColumn(gradebook, { index: columnIndex, title: 'Lecture', points: '2' });
    if (isRejection(target)) return verifyRejection(target);
    const { outcomes } = fillGradebook(
      gradebook,
      target,
      gradebook.students.map(() => ({ grade: 1.5 })),
    );
    assert.equal(
      outcomes.filter((outcome) => isDelivered(outcome) || outcome.status === 'exempt').length,
      gradebook.students.length,
    );
    return 'accepted';
  },
  smallGenerators: {
    bytes: (rng) => rng.nextBytes(rng.nextInt(300)),
    mutated: (rng) => mutateBytes(rng, generateValidExport(rng)),
    'special-tokens': (rng) =>
      insertAtRandomIndex(rng, generateValidExport(rng), generateSpecialTokens(rng, 1 + rng.nextInt(4))),
    'repeated-text': (rng) =>
      insertAtRandomIndex(rng, generateValidExport(rng), generateRepeatedText(rng, rng.isOneIn(40) ? 99_000 : 300)),
  },
  largeGenerators: {
    'long-quote': (rng) => `${generateValidExport(rng)}"${'x\n'.repeat(rng.nextIntNear(200_000))}`,
    'long-title': (rng) =>
      createMoodleExport(STUDENT_IDS).replace('Homework', ' total ('.repeat(rng.nextIntNear(50_000))),
    'zeros-then-a-letter': (rng) => createCanvasExport([`${'0'.repeat(rng.nextIntNear(400_000))}x`]),
    'combining-marks': (rng) => `a${'\u0301\u0323'.repeat(rng.nextIntNear(200_000))},ID`,
    'many-rows': (rng) => createCanvasExport([]) + 'a,1,,,,,,,,,,\n'.repeat(rng.nextIntNear(100_000)),
    'wide-roster': (rng) => `${'x,'.repeat(rng.nextIntNear(9000))}ID\n${'a,1\n'.repeat(1000)}`,
    'undoubled-quotes': (rng) =>
      createMoodleExport(STUDENT_IDS).replace('Good', '\\",'.repeat(rng.nextIntNear(200_000))),
    'wide-header': (rng) =>
      `Student,ID,${'SIS User ID,'.repeat(rng.nextIntNear(50_000))}Quiz (1)\n${'a,1\n'.repeat(5000)}`,
  },
};
