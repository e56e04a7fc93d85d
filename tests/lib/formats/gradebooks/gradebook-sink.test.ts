import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolveTargetColumn } from '#lib/formats/gradebooks/target-column.ts';
import { fillColumn, joinLines, openGradebook } from '#tests/support/gradebook-fill.ts';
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

describe('the import file for Canvas', () => {
  test('contains the identity columns and the target column, for the students who get a grade', () => {
    expect(fillColumn(CANVAS_EXPORT, [null, 2.5], { index: 7 }).text).toBe(
      joinLines(
        'Student,ID,SIS User ID,SIS Login ID,Section,Perceptron quiz (502)',
        '    Points Possible,,,,,5.00',
        'Student 2,9002,0067890,login2,"Machine Learning, Section 1",2.50',
      ),
    );
  });

  test('adds an assignment with its points, and can be filled again', () => {
    const { text } = fillColumn(CANVAS_EXPORT, [1.5, 0]);
    expect(openGradebook(text).columns).toEqual([{ index: 5, title: 'Lecture 3', points: 2 }]);
    expect(fillColumn(text, [1.5, 0], { index: 5 }).text).toBe(text);
  });

  test('keeps the delimiter and the decimal comma of a French export', () => {
    const file = joinLines(
      'Student;ID;SIS Login ID;Section;Notes;Final Score',
      '    Points Possible;;;;(lecture seule);(lecture seule)',
      'Élève 1;7;login1;A;;0,00',
    );
    expect(openGradebook(file).columns).toEqual([]);
    expect(fillColumn(file, [1.25]).text).toBe(
      joinLines(
        '\uFEFFStudent;ID;SIS Login ID;Section;Lecture 3',
        '    Points Possible;;;;2,00',
        'Élève 1;7;login1;A;1,25',
      ),
    );
  });

  test('quotes a decimal comma in a comma-delimited file', () => {
    const file = joinLines('Student,ID,Section,Quiz (1)', 'Points Possible,,,"2,50"', 'Student 1,7,A,');
    expect(openGradebook(file).columns[0]?.points).toBe(2.5);
    expect(fillColumn(openGradebook(file, 'ID'), [0.5], { index: 3 }).text).toContain('Student 1,7,A,"0,50"\r\n');
  });

  test('restores the delimiter, the column order and the columns that the importer requires', () => {
    const file = joinLines('SIS User ID\tID\tStudent\tA (1)\tB (2)', '501\t7\tStudent 1');
    expect(fillColumn(file, [1], { index: 4 }).text).toBe(
      joinLines(
        'Student,ID,SIS User ID,SIS Login ID,Section,B (2)',
        '    Points Possible,,,,,2.00',
        'Student 1,7,501,,,1.00',
      ),
    );
  });

  test('has no byte order mark before LastName', () => {
    const file = joinLines('\uFEFFLastName,FirstName,ID,SIS Login ID,Section', 'Élève,1,7,login1,A');
    expect(fillColumn(file, [1]).text).toMatch(/^LastName,FirstName,ID,SIS Login ID,Section,Lecture 3\r\n/);
  });

  test.each(['EX', 'ex', 'N/A'])('omits and reports a student whose cell is %s', (cell) => {
    const importFile = fillColumn(CANVAS_EXPORT.replace('8.50,,', `8.50,${cell},`), [5, 5], { index: 7 });
    expect(importFile.text).not.toContain('Student 1');
    expect(importFile).toMatchObject({
      rowCount: 1,
      outcomes: [{ status: 'exempt', oldValue: cell }, { status: 'delivered' }],
    });
  });

  test('writes EX for an excused student, whom a file for Moodle omits', () => {
    expect(fillColumn(CANVAS_EXPORT, ['excused', null]).text).toMatch(/\r\nStudent 1,.*,EX\r\n$/);
    expect(fillColumn(MOODLE_EXPORT, ['excused', null]).rowCount).toBe(0);
  });
});

describe('the import file for Moodle', () => {
  test('contains the profile columns, the target column and the export timestamp', () => {
    expect(fillColumn(MOODLE_EXPORT, [2, null]).text).toBe(
      joinLines(
        'First name,Last name,ID number,Institution,Department,Email address,Lecture 3,Last downloaded from this course',
        'Student,1,0012345,,Computer Science,student1@example.edu,2.00,1790000000',
      ),
    );
  });

  test.each([';', '\t', ':'])('keeps the delimiter %j', (delimiter) => {
    expect(fillColumn(MOODLE_EXPORT.replace(/,(?! )/g, delimiter), [4, null], { index: 8 }).text).toBe(
      fillColumn(MOODLE_EXPORT, [4, null], { index: 8 }).text.replaceAll(',', delimiter),
    );
  });

  test.each([null, 8])('uses a decimal point even if the export uses decimal commas, for column %s', (index) => {
    const file = MOODLE_EXPORT.replace(/,(?! )/g, ';').replaceAll('8.50', '8,50');
    expect(fillColumn(file, [1.5, null], { index }).text).toContain(';1.50;');
  });
});

describe('the import file for other systems', () => {
  test('quotes every cell for Blackboard, and keeps the column’s ID', () => {
    expect(fillColumn(BLACKBOARD_EXPORT, [null, 4], { index: 8 }).text).toBe(
      joinLines(
        '"Last Name","First Name","Username","Student ID","Perceptron quiz [Total Pts: 5 Score] |702"',
        '"Student","2","login2","0067890","4.00"',
      ),
    );
  });

  test('has only the keys, the points grade and the end-of-line indicator for Brightspace', () => {
    expect(fillColumn(BRIGHTSPACE_EXPORT, [1, null]).text).toBe(
      joinLines(
        'OrgDefinedId,Username,Lecture 3 Points Grade <Numeric MaxPoints:2>,End-of-Line Indicator',
        '#0012345,#login1,1.00,#',
      ),
    );
  });

  test('keeps the names, the email addresses and the selected ID column of a generic file, and no existing grade', () => {
    const file = joinLines(
      'Nom;Note;Matricule;Courriel;TP 1',
      'Dupont;B;501;a@example.edu;8,5',
      'Martin;A;502;b@example.edu;',
    );
    expect(fillColumn(openGradebook(file, 'Matricule'), [1.5, null]).text).toBe(
      joinLines('Nom;Matricule;Courriel;Lecture 3', 'Dupont;501;a@example.edu;1,50'),
    );
  });
});

describe('the import file for every system', () => {
  const createRoster = (ids: string[]): string =>
    joinLines('Name,SID,Homework 1,Perceptron quiz', ...ids.map((id) => `Student,${id},8.5,`));

  test('has one row for each graded student, and no other grade', async () => {
    const anyExportFactory = fc.constantFrom(
      ...[createCanvasExport, createMoodleExport, createBlackboardExport, createBrightspaceExport],
      ...[createGradescopeExport, createRoster],
    );
    const anyGrades = fc.array(
      fc.option(
        fc.nat(500).map((hundredths) => hundredths / 100),
        { freq: 2 },
      ),
      { minLength: 1 },
    );
    await fc.assert(
      fc.property(anyExportFactory, anyGrades, fc.boolean(), (createExport, entries, isNewColumn) => {
        const ids = entries.map((_, row) => String(70_000 + row));
        const gradebook = openGradebook(createExport(ids), createExport === createRoster ? 'SID' : undefined);
        const index = isNewColumn ? null : gradebook.columns[1]?.index;
        const { text } = fillColumn(gradebook, entries, { index });
        const [titles = [], ...rows] = parse(text).filter(([firstCell]) => !firstCell?.includes('Points Possible'));
        const columnIndex = titles.findIndex((title) =>
          title.startsWith(isNewColumn ? 'Lecture 3' : 'Perceptron quiz'),
        );

        expect(text).not.toMatch(/Homework|total \(|Final|8\.5|Notes|Feedback/);
        expect(rows.map((cells) => [/7\d{4}/.exec(cells.join())?.[0], cells[columnIndex]])).toEqual(
          entries.flatMap((entry, row) => (entry === null ? [] : [[ids[row], entry.toFixed(2)]])),
        );
      }),
      { seed: 1958, numRuns: 100 },
    );
  });

  test('preserves any name, with any delimiter and line ending', async () => {
    const anyName = fc.string({ unit: fc.constantFrom(...'a ,;:\t"\né学😀') }).map((text) => `A${text}z`);
    const anyDelimiter = fc.constantFrom(',', ';', '\t');
    const anyLineEnding = fc.constantFrom('\n', '\r\n', '\r', '\n\n');
    await fc.assert(
      fc.property(fc.array(anyName, { minLength: 1 }), anyDelimiter, anyLineEnding, (names, delimiter, lineEnding) => {
        const rows = names.map((name, row) => [`"${name.replaceAll('"', '""')}"`, row, `login${row}`, 'Été']);
        const lines = [['Student', 'ID', 'SIS Login ID', 'Section'], ...rows].map((cells) => cells.join(delimiter));
        const { text } = fillColumn(
          `\uFEFF${lines.join(lineEnding)}`,
          names.map(() => 1),
        );
        expect(openGradebook(text).students.map((student) => student.name)).toEqual(names);
      }),
      { seed: 1958, numRuns: 100 },
    );
  });

  test('reports each existing grade that it changes', () => {
    expect(fillColumn(CANVAS_EXPORT, [8.5, 3], { index: 6 }).outcomes).toEqual([
      { status: 'delivered' },
      { status: 'replaced', oldValue: '8.50', newValue: '3.00' },
    ]);
    expect(fillColumn(MOODLE_EXPORT, [1, 1], { index: 8 }).outcomes).toEqual([
      { status: 'delivered' },
      { status: 'delivered' },
    ]);
  });

  test.each([
    ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['Latin-1', (text: string) => Buffer.from(text, 'latin1')],
  ])('preserves the accents of a %s export, and starts with a byte order mark', (_, encodeText) => {
    const file = encodeText(CANVAS_EXPORT.replace('Student 2', 'Étudiant 2'));
    expect(fillColumn(file, [1, 1], { title: 'η' }).text).toMatch(/^\uFEFF.*,η\r\n.*Étudiant 2/s);
  });

  test('escapes a title or a name that would be evaluated as a formula', () => {
    const { text } = fillColumn(CANVAS_EXPORT.replace('Student 2', '@A1;=1'), [1, 1], {
      title: ' =SUM(A1;"x")\n',
    });
    expect(text).toContain(`,"'=SUM(A1;""x"")"\r\n`);
    expect(text).toContain(`\r\n'@A1;'=1,`);
    expect(fillColumn(openGradebook('Name;ID\nA,=1;501\n', 'ID'), [1]).text).toContain(`A,'=1;501;`);
  });

  test('is complete for 5,000 students and 200 columns', () => {
    const titles = Array.from({ length: 200 }, (_, i) => `Quiz (${i})`);
    const rows = Array.from({ length: 5000 }, (_, i) => `Student ${i},${i},login${i},A`);
    const header = 'Student,ID,SIS Login ID,Section';
    const file = joinLines(`${header},${titles.join()}`, ...rows.map((row) => row + ',8.50'.repeat(200)));
    const expected = joinLines(
      `${header},Quiz (199)`,
      '    Points Possible,,,,2.00',
      ...rows.map((row) => `${row},1.00`),
    );
    expect(
      fillColumn(
        file,
        rows.map(() => 1),
        { index: 203 },
      ).text === expected,
    ).toBe(true);
  });
});

describe('the target column', () => {
  test.each([
    ['Canvas', createCanvasExport],
    ['Blackboard', createBlackboardExport],
    ['Brightspace', createBrightspaceExport],
    ['Gradescope', createGradescopeExport],
  ])('uses the maximum from the %s export, ignoring the entered points', (_, createExport) => {
    const gradebook = openGradebook(createExport(STUDENT_IDS));
    const index = gradebook.columns[1]?.index ?? null;
    expect(resolveTargetColumn(gradebook, { index, title: '', points: '10' })).toMatchObject({ points: 5 });
  });

  test('uses the entered maximum if the export has none', () => {
    const gradebook = openGradebook(MOODLE_EXPORT);
    expect(resolveTargetColumn(gradebook, { index: 8, title: '', points: '２．５' })).toMatchObject({
      points: 2.5,
    });
    for (const points of ['', '0', '-1', 'ten', '10001']) {
      expect(() => fillColumn(gradebook, [1, 1], { index: 8, points })).toThrow('maximum');
    }
  });

  test.each(['Final Score 2', 'Lecture (3)', 'Root Account'])(
    'rejects the title "%s", which Canvas would misinterpret',
    (title) => {
      expect(() => fillColumn(CANVAS_EXPORT, [1, 1], { title })).toThrow(/^Canvas/);
    },
  );

  test('rejects a title with the ID of another Blackboard column', () => {
    expect(() => fillColumn(BLACKBOARD_EXPORT, [1, 1], { title: 'Lecture |701' })).toThrow(/^Blackboard/);
  });

  test('rejects an existing title, with or without the export’s suffix', () => {
    for (const title of ['perceptron  QUIZ', 'Perceptron quiz (502)', 'Notes']) {
      expect(() => fillColumn(CANVAS_EXPORT, [1, 1], { title })).toThrow('already has');
    }
    for (const file of [MOODLE_EXPORT, BLACKBOARD_EXPORT, BRIGHTSPACE_EXPORT]) {
      expect(() => fillColumn(file, [1, 1], { title: 'Perceptron quiz' })).toThrow('already has');
    }
  });

  test('rejects an empty title, a date as a title, a total column, or a gradebook without an ID column', () => {
    expect(() => fillColumn(MOODLE_EXPORT, [1, 1], { title: ' ' })).toThrow('Type a title');
    expect(() => fillColumn(MOODLE_EXPORT, [1, 1], { title: '3/4' })).toThrow('a date');
    expect(() => fillColumn(CANVAS_EXPORT, [1, 1], { index: 8 })).toThrow('cannot take a grade');
    expect(() => fillColumn('Name,ID\nA,1\n', [1])).toThrow('Choose the column that holds the student IDs');
  });
});
