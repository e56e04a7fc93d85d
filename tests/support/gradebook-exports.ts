// Small gradebook exports, in each system's CSV layout. The nth element of `ids` belongs to "Student n".
import { stringify } from 'csv-stringify/sync';

/** The IDs are SIS User IDs. "Homework 1 (501)" has grades, and "Perceptron quiz (502)" has none yet. */
export function createCanvasExport(ids: string[]): string {
  const identityColumns = ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Notes'];
  const totalColumns = ['Assignments Current Score', 'Assignments Final Score', 'Current Score', 'Final Score'];
  const fillTotalColumns = (cell: string): string[] => totalColumns.map(() => cell);
  const studentRows = ids.map((id, index) => [
    ...[`Student ${index + 1}`, String(9001 + index), id, `login${index + 1}`, 'Machine Learning, Section 1', ''],
    ...['8.50', '', '85.00', '56.67', '85.00', '56.67'],
  ]);
  return stringify([
    [...identityColumns, 'Homework 1 (501)', 'Perceptron quiz (502)', ...totalColumns],
    ['', '', '', '', '', '', 'Manual Posting', '', ...fillTotalColumns('')],
    ['    Points Possible', '', '', '', '', '', '10.00', '5.00', ...fillTotalColumns('(read only)')],
    ...studentRows,
    ['Student, Test', '8999', '', '5e'.repeat(20), 'Machine Learning, Section 1', '', '', '', ...fillTotalColumns('')],
  ]);
}

/** The IDs are ID numbers. "Assignment: Homework 1 (Real)" has grades, and "Perceptron quiz (Real)" none. */
export function createMoodleExport(ids: string[]): string {
  const header = [
    ...['First name', 'Last name', 'ID number', 'Institution', 'Department', 'Email address'],
    ...['Assignment: Homework 1 (Real)', 'Assignment: Homework 1 (Feedback)'],
    ...['Perceptron quiz (Real)', 'Perceptron quiz (Feedback)'],
    ...['Course total (Real)', 'Course total (Feedback)', 'Last downloaded from this course'],
  ];
  const studentRows = ids.map((id, index) => [
    ...['Student', String(index + 1), id, '', 'Computer Science', `student${index + 1}@example.edu`],
    ...['8.50', 'Good, but check step 2', '-', '', '8.50', '', '1790000000'],
  ]);
  // PHP quotes any cell with a space in it.
  return stringify([header, ...studentRows], { quoted_match: / / });
}

/** The IDs are Student IDs. "Homework 1" has grades, and "Perceptron quiz" none. */
export function createBlackboardExport(ids: string[]): string {
  const header = [
    ...['Last Name', 'First Name', 'Username', 'Student ID', 'Last Access', 'Availability'],
    ...['Total [Total Pts: up to 15 Score] |700', 'Homework 1 [Total Pts: 10 Score] |701'],
    ...['Perceptron quiz [Total Pts: 5 Score] |702', 'Group [Total Pts: 0 Text] |703'],
  ];
  const studentRows = ids.map((id, index) => [
    ...['Student', String(index + 1), `login${index + 1}`, id, '2027-01-05 09:30:00', 'Yes'],
    ...['8.50', '8.50', '', 'A'],
  ]);
  return stringify([header, ...studentRows], { quoted: true, quoted_empty: true });
}

/** The IDs are Org Defined IDs. "Homework 1" has grades, and "Perceptron quiz" none. */
export function createBrightspaceExport(ids: string[]): string {
  const header = [
    ...['OrgDefinedId', 'Username', 'Last Name', 'First Name', 'Email'],
    'Homework 1 Points Grade <Numeric MaxPoints:10 Weight:20>',
    'Perceptron quiz Points Grade <Numeric MaxPoints:5>',
    ...['Calculated Final Grade Numerator', 'End-of-Line Indicator'],
  ];
  const studentRows = ids.map((id, index) => [
    ...[`#${id}`, `#login${index + 1}`, 'Student', String(index + 1), `student${index + 1}@example.edu`],
    ...['8.5', '', '8.5', '#'],
  ]);
  return stringify([header, ...studentRows]);
}

/** The IDs are SIDs. "Homework 1" has grades, and "Perceptron quiz" none. */
export function createGradescopeExport(ids: string[]): string {
  const assignmentColumns = ['Homework 1', 'Perceptron quiz'].flatMap((name) =>
    ['', ' - Max Points', ' - Submission Time', ' - Lateness (H:M:S)'].map((suffix) => name + suffix),
  );
  const studentRows = ids.map((id, index) => [
    ...['Student', String(index + 1), id, `student${index + 1}@example.edu`, 'A'],
    ...['8.5', '10.0', '2027-01-05 09:30:00 -0800', '00:00:00', '', '5.0', '', '00:00:00'],
  ]);
  return stringify([['First Name', 'Last Name', 'SID', 'Email', 'Sections', ...assignmentColumns], ...studentRows]);
}

export const STUDENT_IDS = ['0012345', '0067890'];
export const CANVAS_EXPORT = createCanvasExport(STUDENT_IDS);
export const MOODLE_EXPORT = createMoodleExport(STUDENT_IDS);
export const BLACKBOARD_EXPORT = createBlackboardExport(STUDENT_IDS);
export const BRIGHTSPACE_EXPORT = createBrightspaceExport(STUDENT_IDS);
