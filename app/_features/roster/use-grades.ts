import { useEffect, useMemo, useState } from 'react';
import { subscribeToAnswers } from '#lib/client/answer-feed.ts';
import {
  countStudents,
  gradeRoom,
  type StudentCounts,
  indexStudentsByBrowser,
  type RoomGrades,
  type StudentGrade,
} from '#lib/grading/room-grades.ts';
import type { Question } from '#lib/questions/question.ts';
import { isRejection, type Rejection } from '#lib/rejection.ts';
import type { RosterEntry } from '#lib/room/roster/slices.ts';
import type { ConsoleProps } from '../host/host-props.ts';

export interface LiveGrades extends RoomGrades, StudentCounts {
  /** The roster entries that have not been removed, in join order. */
  activeEntries: readonly RosterEntry[];
  studentsByBrowser: Map<number, StudentGrade>;
  /** Unless it is `ready`, the grades are computed without any answers, and only the grouping of browsers is valid. */
  status: 'fetching' | 'ready' | Rejection;
}

export interface GradesProps extends ConsoleProps {
  grades: LiveGrades;
  /** The number of the host device that this console is on. */
  deviceNumber: number | undefined;
}

/** The room's grades, recomputed after every reveal, join, correction and adjustment. */
export function useGrades({ host, slices: { roster, grading, settings, roomInfo } }: ConsoleProps): LiveGrades {
  const [answers, setAnswers] = useState<readonly Question[] | Rejection | null>(null);
  useEffect(() => subscribeToAnswers(host, setAnswers), [host]);

  const { adjustments } = grading;
  const { rehearsal } = roomInfo;
  const { threshold } = settings;
  return useMemo(() => {
    const activeEntries = roster.filter(({ removalSeq }) => removalSeq === undefined);
    const questions = answers === null || isRejection(answers) ? [] : answers;
    const grades = gradeRoom({ rehearsal, threshold, students: activeEntries, questions, adjustments });
    return {
      ...grades,
      ...countStudents(grades),
      activeEntries,
      studentsByBrowser: indexStudentsByBrowser(grades),
      status: answers === null ? 'fetching' : isRejection(answers) ? answers : 'ready',
    };
  }, [answers, roster, adjustments, rehearsal, threshold]);
}
