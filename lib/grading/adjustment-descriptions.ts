// Formats the instructor's adjustments for display.
import { type Adjustment, type GradeChange, resolveAdjustments } from './adjustments.ts';
import type { GradedQuestion, StudentGrade } from './room-grades.ts';
import { normalizeStudentId } from './student-id.ts';

/** `questions` supplies the question numbers. */
export function describeGradeChange(change: GradeChange, questions: readonly GradedQuestion[]): string {
  switch (change.type) {
    case 'set-id':
      return change.studentId === null
        ? `Removed the ID of no. ${change.student}`
        : `Set the ID of no. ${change.student} to ${change.studentId}`;
    case 'merge':
      return `Merged no. ${change.students.join(', ')}${change.studentId === null ? '' : ` under ${change.studentId}`}`;
    case 'split':
      return `Split off no. ${change.student}, with ${change.studentId === null ? 'no ID' : `the ID ${change.studentId}`}`;
    case 'excuse':
      return `Excused ${change.student === undefined ? change.studentId : `no. ${change.student}`}`;
    case 'drop':
    case 'restore': {
      const questionNumber = questions.find(({ question }) => question.id === change.question)?.number;
      return `${change.type === 'drop' ? 'Dropped' : 'Restored'} ${questionNumber ? `question ${questionNumber}` : 'a question'}`;
    }
    case 'set-lecture':
      return change.lectureKey === null ? 'Removed the lecture key' : `Set the lecture key to ${change.lectureKey}`;
  }
}

/** Returns the `adjustments` that refer to the ID of `student` or to one of their browsers. */
export function listStudentAdjustments(adjustments: readonly Adjustment[], student: StudentGrade): Adjustment[] {
  const browserNumbers = new Set(student.browsers.map(({ number }) => number));
  const { idsByExcuse } = resolveAdjustments(adjustments);
  return adjustments.filter(({ change }) => {
    const excusedId = change.type === 'excuse' && idsByExcuse.get(change);
    if (excusedId) return normalizeStudentId(excusedId) === student.key;
    if (change.type === 'merge') return change.students.some((number) => browserNumbers.has(number));
    return 'student' in change && change.student !== undefined && browserNumbers.has(change.student);
  });
}
