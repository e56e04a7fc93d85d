import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findAmbiguousStudents } from '#lib/grading/id-matching.ts';
import { MAX_GRADEBOOK_BYTES, readGradebook } from '#lib/formats/gradebooks/gradebook.ts';
import { joinLines, openGradebook, matchIds } from '#tests/support/gradebook-fill.ts';
import {
  BLACKBOARD_EXPORT,
  BRIGHTSPACE_EXPORT,
  CANVAS_EXPORT,
  MOODLE_EXPORT,
  STUDENT_IDS,
  createCanvasExport,
  createBlackboardExport,
  createBrightspaceExport,
  createGradescopeExport,
  createMoodleExport,
} from '#tests/support/gradebook-exports.ts';

const listGradeColumnTitles = (file: string): string[] => openGradebook(file).columns.map(({ title }) => title);

describe('Canvas', () => {
  test('lists students without the policy row, the points row or the test student', () => {
    expect(openGradebook(CANVAS_EXPORT).layout.system).toBe('Canvas');
    expect(openGradebook(CANVAS_EXPORT).students).toEqual([
      { line: 4, name: 'Student 1', ids: ['0012345', 'login1'] },
      { line: 5, name: 'Student 2', ids: ['0067890', 'login2'] },
    ]);
  });

  test('lists assignments with their points, excluding notes and totals', () => {
    expect(openGradebook(CANVAS_EXPORT).columns).toEqual([
      { index: 6, title: 'Homework 1 (501)', points: 10 },
      { index: 7, title: 'Perceptron quiz (502)', points: 5 },
    ]);
  });

  test.each(['#VALUE!', '0.00', ''])('lists an assignment whose points are "%s" with a null maximum', (points) => {
    const { columns } = openGradebook(CANVAS_EXPORT.replace(',5.00,', `,${points},`));
    expect(columns[1]).toMatchObject({ index: 7, points: null });
  });

  test('reads split names, and matches an integration ID only if its column is selected', () => {
    const file = joinLines(
      'LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section,Quiz (1)',
      '    Points Possible,,,,,,,,"1,000.00"',
      '2,Élève,7,s2,login2,i2,example.edu,A,',
    );
    expect(openGradebook(file).students).toEqual([{ line: 3, name: '2, Élève', ids: ['s2', 'login2'] }]);
    expect(openGradebook(file).columns[0]?.points).toBe(1000);
    expect(openGradebook(file, 'Integration ID').students[0]?.ids).toEqual(['i2']);
  });
});

describe('Moodle', () => {
  test('lists students by ID number and email address', () => {
    expect(openGradebook(MOODLE_EXPORT).layout.system).toBe('Moodle');
    expect(openGradebook(MOODLE_EXPORT).students[1]).toEqual({
      line: 3,
      name: 'Student 2',
      ids: ['0067890', 'student2@example.edu'],
    });
  });

  test('lists Real grades, including an item named like a total, and excludes percentages, letters, feedback, scales and the course total', () => {
    const file = joinLines(
      'First name,Surname,Username,A (Real),A (Percentage),A (Letter),A (Feedback),B (Real),' +
        'Quiz: Grand total (Real),Clicker total (Real),Total recall (Real),Course total (Real)',
      'Student,1,login,-,-,-,,Competent,1.00,1.00,-,1.00',
    );
    expect(listGradeColumnTitles(file)).toEqual([
      'A (Real)',
      'Quiz: Grand total (Real)',
      'Clicker total (Real)',
      'Total recall (Real)',
    ]);
  });

  test.each([
    ['inside it', String.raw`G\"odel`],
    ['before a comma', String.raw`Write \"yes\", then stop`],
    ['before a comma and a letter', String.raw`Write \"yes\",then stop`],
    ['before a line break', 'Write \\"yes\\"\nthen stop'],
    ['at its end', String.raw`Write \"yes\"`],
    ['inside it, and a backslash at its end', 'G\\"odel, and a break \\\\'],
  ])('reads feedback with a backslash and an undoubled quotation mark %s', (_, feedback) => {
    const { students, table } = openGradebook(MOODLE_EXPORT.replaceAll('Good, but check step 2', feedback));
    expect(students.map(({ ids }) => ids[0])).toEqual(STUDENT_IDS);
    expect(table.body.map(({ cells }) => cells[7])).toEqual([feedback, feedback]);
  });

  test('excludes a row of averages from the students', () => {
    expect(openGradebook(`${MOODLE_EXPORT}Average,,,,,,8.50,,,,8.50,,\n`).students).toHaveLength(2);
  });

  test('reads a French export', () => {
    const file = joinLines(
      "Prénom,Nom de famille,Numéro d'identification,Devoir : TP 1 (Brut),Total du cours (Brut)," +
        'Dernier téléchargement depuis ce cours',
      'Élève,2,123,-,-,1790000000',
    );
    expect(openGradebook(file).students).toEqual([{ line: 2, name: 'Élève 2', ids: ['123'] }]);
    expect(listGradeColumnTitles(file)).toEqual(['Devoir : TP 1 (Brut)']);
  });

  test('detects grade columns in an unknown language by their cells, and requires an ID column selection', () => {
    const file = joinLines(
      'Etunimi,Sukunimi,Tunnistenumero,Osasto,Sähköposti,Koe (Pisteet),Koe (Prosentti),Koe (Palaute),Ladattu',
      'Opiskelija,1,501,10,s1@example.edu,1.00,50.00 %,,1790000000',
      'Opiskelija,2,502,11,s2@example.edu,-,-,,1790000000',
    );
    expect(openGradebook(file)).toMatchObject({ layout: { system: 'Moodle' }, idColumns: [] });
    expect(openGradebook(file, 'Tunnistenumero').students[0]).toEqual({
      line: 2,
      name: 'Opiskelija 1',
      ids: ['501', 's1@example.edu'],
    });
    expect(listGradeColumnTitles(file)).toEqual(['Koe (Pisteet)']);
  });
});

describe('other systems', () => {
  test.each([
    ['Blackboard', createBlackboardExport, ['0067890', 'login2']],
    ['Brightspace', createBrightspaceExport, ['0067890', 'login2', 'student2@example.edu']],
    ['Gradescope', createGradescopeExport, ['0067890', 'student2@example.edu']],
  ])(
    'reads the IDs of %s, and lists only its score columns, each with its maximum',
    (system, createExport, expectedIds) => {
      const { layout, students, columns } = openGradebook(createExport(STUDENT_IDS));
      expect(layout.system).toBe(system);
      expect(students[1]?.ids).toEqual(expectedIds);
      expect(columns).toMatchObject([
        { title: expect.stringMatching(/^Homework 1/), points: 10 },
        { title: expect.stringMatching(/^Perceptron quiz/), points: 5 },
      ]);
    },
  );

  test('accepts the spelling of the ID column in Brightspace’s documentation', () => {
    const file = BRIGHTSPACE_EXPORT.replace('OrgDefinedId', 'Org Defined ID');
    expect(matchIds(openGradebook(file), STUDENT_IDS)).toEqual([0, 1]);
  });

  test('does not detect an English Blackboard export without usernames by column position', () => {
    const file = BLACKBOARD_EXPORT.replace(/"(Username|login\d)",/g, '');
    expect(openGradebook(file).layout.system).toBeNull();
  });

  test('reads Blackboard’s tab-separated UTF-16 export', () => {
    const file = `\uFEFF${BLACKBOARD_EXPORT.replaceAll(',', '\t')}`;
    expect(matchIds(openGradebook(Buffer.from(file, 'utf16le')), STUDENT_IDS)).toEqual([0, 1]);
  });

  test('reads a translated Blackboard export once its ID column is selected', () => {
    const file = joinLines(
      'Apellidos,Nombre,Nombre de usuario,ID de estudiante,Prueba [Total de puntos: 4 Puntuación] |9',
      'Estudiante,1,login1,501,',
    );
    expect(openGradebook(file).idColumns).toEqual([]);
    expect(openGradebook(file, 'ID de estudiante')).toMatchObject({
      layout: { system: 'Blackboard' },
      students: [{ ids: ['501'] }],
      columns: [{ points: 4 }],
    });
  });
});

describe('a generic CSV file', () => {
  const ROSTER_CSV = joinLines('Student,ID,Section,Seat', 'Student A,501,1,502', 'Student B,502,1,501');

  test('matches no ID until its ID column is selected, and then matches only that column', () => {
    expect(openGradebook(ROSTER_CSV).layout.system).toBeNull();
    expect(matchIds(openGradebook(ROSTER_CSV), ['501'])).toEqual([null]);
    expect(matchIds(openGradebook(ROSTER_CSV, 'ID'), ['501', '502', '1'])).toEqual([0, 1, null]);
  });

  test('skips a caption, empty rows and a repeated header, and reports source line numbers', () => {
    const file = 'Class list: spring, 2027\n\nName;ID\n"Student\nA";501\n;\nName;ID\n\nB, Student;502\n';
    expect(openGradebook(file, 'ID').students).toEqual([
      { line: 4, name: 'Student\nA', ids: ['501'] },
      { line: 9, name: 'B, Student', ids: ['502'] },
    ]);
  });

  test('keeps the first student of a list that has no header', () => {
    expect(matchIds(openGradebook(joinLines(...STUDENT_IDS), 'Column 1'), STUDENT_IDS)).toEqual([0, 1]);
    const shortIdGradebook = openGradebook(joinLines('1001,Student A', '1002,Student B'), 'Column 1');
    expect(matchIds(shortIdGradebook, ['1001', '1002'])).toEqual([0, 1]);
  });
});

describe('ID matching', () => {
  test('ignores case, spaces and leading zeros, and matches nothing else', () => {
    const enteredIds = ['12345', ' LOGIN2 ', '', 'Student 1', '1234'];
    expect(matchIds(openGradebook(CANVAS_EXPORT), enteredIds)).toEqual([0, 1, null, null, null]);
  });

  test.each(["'0012345", '"=""0012345"""', '12345.0'])('reads the ID cell %s', (cell) => {
    expect(matchIds(openGradebook(CANVAS_EXPORT.replace('0012345', cell)), ['12345'])).toEqual([0]);
  });

  test('matches a student number, and not another student’s Canvas ID', () => {
    expect(matchIds(openGradebook(createCanvasExport(['9002', '9001'])), ['9001', '9002'])).toEqual([1, 0]);
  });

  test('matches no row for an ID that two rows share, even in different columns, and reports those rows', () => {
    const gradebook = openGradebook(createCanvasExport(['9003', '09003', 'login4', 'x', 'y']));
    expect(matchIds(gradebook, ['9003', 'login4', 'x'])).toEqual([null, null, 3]);
    expect(findAmbiguousStudents(gradebook.students).map(({ line }) => line)).toEqual([4, 5, 6, 7]);
  });

  test('does not match an entered number against Canvas IDs by default', () => {
    const gradebook = openGradebook(createCanvasExport(['20270001', '20270002']));
    expect(matchIds(gradebook, ['20270001', '9002'])).toEqual([0, null]);
    expect(matchIds(openGradebook(createCanvasExport(['4001', '4002'])), ['4001', '9002'])).toEqual([0, null]);
    expect(matchIds(openGradebook(createCanvasExport(['', ''])), ['9001', '9002'])).toEqual([null, null]);
  });

  test('matches Canvas IDs once their column is selected', () => {
    expect(matchIds(openGradebook(CANVAS_EXPORT, 'ID'), ['9002', '9001', '77'])).toEqual([1, 0, null]);
  });

  test('does not match a numeric Moodle profile field that is not an ID', () => {
    const file = joinLines('First name,Last name,ID number,Seat,A (Real)', 'Student,1,501,77,-');
    expect(matchIds(openGradebook(file), ['77', '501'])).toEqual([null, 0]);
  });

  test('maps each ID to its unique row, independently of the other IDs', async () => {
    const anyIds = fc.array(fc.integer({ min: 8998, max: 9010 }).map(String), { minLength: 1 });
    await fc.assert(
      fc.property(anyIds, anyIds, (rowIds, enteredIds) => {
        const expected = enteredIds.map((id) =>
          rowIds.filter((rowId) => rowId === id).length === 1 ? rowIds.indexOf(id) : null,
        );
        expect(matchIds(openGradebook(createCanvasExport(rowIds)), enteredIds)).toEqual(expected);
      }),
      { seed: 1958 },
    );
  });
});

describe('rejections', () => {
  test.each([
    ['an empty file', '\n', 'empty'],
    ['a workbook', 'PK\x03\x04\x14\0\0\0\x08\0', 'not CSV text'],
    ['a file with no students', createMoodleExport([]), 'no students'],
    ['a file without IDs', 'First name,Last name,A (Real)\nStudent,1,-\n', 'no column of student IDs'],
    ['an unclosed quotation mark', CANVAS_EXPORT.replace('Student 2', '"Student 2'), 'line 5'],
    ['a row with an extra cell', CANVAS_EXPORT.replace('Student 2', 'Student, 2'), 'Line 5 has 13 cells'],
    ['a truncated file', MOODLE_EXPORT.slice(0, -20), 'Line 3 has'],
    ['a file over the limit', 'x'.repeat(MAX_GRADEBOOK_BYTES + 1), '10 MB'],
    ['an ID that Excel rounded', createCanvasExport(['1', '1.2E+11']), 'Line 5 has the ID 1.2E+11. A spreadsheet'],
  ])('reports the cause for %s', (_, file, expectedMessage) => {
    expect(readGradebook(Buffer.from(file))).toEqual({
      rejected: 'bad-file',
      message: expect.stringContaining(expectedMessage),
    });
  });

  test('rejects a selected ID column that Excel rounded', () => {
    expect(() => openGradebook('Name;ID\nStudent A;1,2E+11\n', 'ID')).toThrow('scientific notation');
  });
});
