import { useEffect, useState } from 'react';
import type { StudentClient } from '#lib/client/student-client.ts';
import type { Rejection } from '#lib/rejection.ts';
import type { PastAnswer } from '#lib/room/voting/answer-history.ts';

/** Fetches the answers of `student` to the revealed questions, once. Returns null until the server has replied. */
export function useAnswerHistory(student: StudentClient): PastAnswer[] | Rejection | null {
  const [history, setHistory] = useState<PastAnswer[] | Rejection | null>(null);
  useEffect(() => student.deliverQuery({ type: 'history' }, setHistory), [student]);
  return history;
}
