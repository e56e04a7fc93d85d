// The sink that exports one room's results as CSV.
import { BYTE_ORDER_MARK, type CsvCell, formatCsvLine } from '../text/csv-writer.ts';
import type { FileWriter, GradeSink } from '../../grading/grade-sink.ts';
import type { RoomResults } from '../../grading/room-results.ts';
import type { StudentGrade } from '../../grading/room-grades.ts';
import { formatPoint, formatWeights, formatFullNumber } from '../../notation/notation.ts';
import { formatInput } from '../../notation/side-formulas.ts';
import { getPointAtStep } from '../../perceptron/problem.ts';
import { getQuestionFormat, QUESTION_FORMATS } from '../../questions/question-formats.ts';
import { listConcealedItems, QUESTION_TYPES } from '../../questions/registry.ts';
import type { Question } from '../../questions/question.ts';
import { describeAccuracy, listGradeWarnings, listOtherBrowsers } from './grade-annotations.ts';

const STUDENT_HEADINGS = ['Student', 'Name', 'Student ID', 'Simulated'];

export type CsvRowType = 'student' | 'answer';

export function createCsvSink(rowType: CsvRowType, writeFile: FileWriter): GradeSink<RoomResults> {
  return {
    async deliverGrades(results) {
      await writeFile(formatResultsCsv(rowType, results));
      return results.students.map(() => ({ status: 'delivered' }));
    },
  };
}

export function* formatResultsCsv(rowType: CsvRowType, results: RoomResults): Generator<string> {
  yield BYTE_ORDER_MARK;
  for (const row of (rowType === 'answer' ? listAnswerRows : listStudentRows)(results)) yield formatCsvLine(row);
}

/** One row for each student, after merging. A question's cell is 1 if correct, 0 if not, and empty if no answer counts. */
function* listStudentRows({ questions, countedQuestionCount, students, listMarks }: RoomResults): Generator<CsvCell[]> {
  yield [
    ...STUDENT_HEADINGS,
    'Questions asked',
    'Questions answered',
    'Credit',
    'Scored answers',
    'Right',
    'Same ID as',
    ...questions.map(({ question, number }) => `Q${number}${question.scored ? '' : ' (not scored)'}`),
  ];
  for (const student of students) {
    const { answeredCount, credit, score } = student;
    yield [
      ...formatStudentCells(student),
      countedQuestionCount,
      answeredCount,
      credit,
      score.answeredCount,
      score.correctCount,
      describeOtherBrowsers(student),
      ...listMarks(student).map((isCorrect) => (isCorrect === null ? '' : Number(isCorrect))),
    ];
  }
}

/** One row for each stored answer in each round, whatever its question's state. */
function* listAnswerRows({ askedQuestions, questions, listAnswers }: RoomResults): Generator<CsvCell[]> {
  yield [
    'Question',
    'Kind',
    'State',
    'Scored',
    'Dataset',
    'Step',
    'Weights',
    'Point',
    'Right answer',
    ...STUDENT_HEADINGS,
    'Round',
    'Answer',
    'Right',
    'Final',
  ];
  for (const question of askedQuestions) {
    const { number = '', dropReason } = questions.find((entry) => entry.question === question) ?? {};
    const questionCells = formatQuestionCells(question, Boolean(dropReason));
    for (const { student, roundNumber, choice, isCorrect, isFinal } of listAnswers(question)) {
      yield [
        number,
        ...questionCells,
        ...formatStudentCells(student),
        roundNumber,
        formatAnswerCell(question, choice),
        Number(isCorrect),
        formatYesNo(isFinal),
      ];
    }
  }
}

function formatAnswerCell(question: Question, choice: string): string {
  return QUESTION_TYPES[question.questionType].formatAnswer(formatFullNumber, choice, question);
}

function formatQuestionCells(question: Question, isDropped: boolean): CsvCell[] {
  const { state, scored, setup, t, weights, correctAnswer } = question;
  const definition = QUESTION_TYPES[question.questionType];
  const ownData = definition.getOwnData?.(question);
  const shownWeights = ownData?.weights ?? (definition.subject === 'dataset' ? null : weights);
  let formattedPoint = '';
  if (ownData) formattedPoint = formatInput(formatFullNumber, ownData.point);
  else if (!listConcealedItems(question).includes('next'))
    formattedPoint = formatPoint(formatFullNumber, getPointAtStep(setup.dataset.points, t));
  return [
    QUESTION_FORMATS[getQuestionFormat(question)].label,
    isDropped ? 'dropped' : state,
    formatYesNo(scored),
    ownData ? '' : setup.dataset.name,
    t,
    shownWeights ? formatWeights(formatFullNumber, shownWeights) : '',
    formattedPoint,
    formatAnswerCell(question, correctAnswer),
  ];
}

function formatStudentCells({ primaryBrowser, studentId }: StudentGrade): CsvCell[] {
  return [
    primaryBrowser?.number ?? '',
    primaryBrowser?.name ?? '',
    studentId ?? '',
    formatYesNo(primaryBrowser?.simulated === true),
  ];
}

/**
 * Returns text such as "student 2 and student 7 (answers overlap)", or an empty string for a student with one browser.
 */
function describeOtherBrowsers(student: StudentGrade): string {
  const { numbers, omittedCount } = listOtherBrowsers(student);
  if (numbers.length === 0) return '';
  const names = [
    ...numbers.map((number) => `student ${number}`),
    ...(omittedCount > 0 ? [`${omittedCount} more`] : []),
  ];
  const notes = [...listGradeWarnings(student), describeAccuracy(student)].filter((note) => note !== null);
  return names.join(' and ') + (notes.length > 0 ? ` (${notes.join(', ')})` : '');
}

function formatYesNo(value: boolean): string {
  return value ? 'yes' : 'no';
}
