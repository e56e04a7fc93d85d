import { type Rejection, createRejection } from '../rejection.ts';

export const MAX_STUDENT_ID_LENGTH = 80;

/**
 * Parses a student number, a login or an email address. Strips the whitespace and invisible characters that typing and
 * pasting add.
 */
export function parseStudentId(input: string): string | Rejection {
  const id = input.normalize('NFKC').replace(/[\p{Cc}\p{Default_Ignorable_Code_Point}\s]/gu, '');
  if (id === '') return createRejection('bad-name', 'Type your student ID.');
  if (id.length > MAX_STUDENT_ID_LENGTH) {
    return createRejection('bad-name', `A student ID can have up to ${MAX_STUDENT_ID_LENGTH} characters.`);
  }
  return id;
}

/**
 * Returns a key that is equal for equivalent spellings of one ID. Leading zeros of a numeric ID are ignored, because
 * spreadsheets strip them.
 */
export function normalizeStudentId(id: string): string {
  return id
    .normalize('NFKC')
    .replace(/\s/g, '')
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, '');
}
