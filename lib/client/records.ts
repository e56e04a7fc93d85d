import type { Question } from '../questions/question.ts';
import { isRejection, type Rejection } from '../rejection.ts';
import type { Query, QueryResult } from '../room/core/queries.ts';
import { type Records, unpackQuestion } from '../room/voting/records.ts';
import { connectToRoom, type Connection } from './connection.ts';
import type { Device } from './device.ts';
import { buildHostHandshake } from './identity.ts';
import type { TransportFactory } from './transport.ts';

interface FetchOptions {
  /** An up-to-date prefix of the room's questions that the caller already has. These are not fetched again. */
  cachedQuestions?: readonly Question[];
  /** Leaves `students` empty, for a caller that has the roster. */
  omitStudents?: boolean;
}

/** Fetches a room's records, page by page, over a host's connection. */
export async function fetchRecords(
  connection: Connection,
  { cachedQuestions = [], omitStudents }: FetchOptions = {},
): Promise<Records | Rejection> {
  const questions = [...cachedQuestions];
  for (;;) {
    const page = await sendQuery(connection, { type: 'records', startIndex: questions.length, omitStudents });
    if (isRejection(page)) return page;
    for (const packedQuestion of page.questions) questions.push(unpackQuestion(packedQuestion, questions));
    if (page.metadata) return { ...page.metadata, questions };
  }
}

/** Fetches the records of room `code`, which this browser has hosted, over a temporary connection. */
export function fetchHostedRoomRecords(
  createTransport: TransportFactory,
  device: Device,
  code: string,
): Promise<Records | Rejection> {
  return runWithHostConnection(createTransport, device, code, (connection) => fetchRecords(connection));
}

export function sendQuery<Request extends Query>(
  connection: Connection,
  query: Request,
): Promise<QueryResult<Request> | Rejection> {
  return new Promise((resolve) => connection.deliverQuery(query, resolve));
}

/**
 * Runs `task` on a temporary host connection to room `code`. Returns the rejection if the server rejects the
 * connection.
 */
export async function runWithHostConnection<Result>(
  createTransport: TransportFactory,
  device: Device,
  code: string,
  task: (connection: Connection) => Promise<Result>,
): Promise<Result | Rejection> {
  const connection = connectToRoom(createTransport, device, buildHostHandshake(device, code));
  const connectionRejection = new Promise<Rejection>((resolve) => {
    connection.store.subscribe(({ connectionStatus }) => isRejection(connectionStatus) && resolve(connectionStatus));
  });
  try {
    return await Promise.race([task(connection), connectionRejection]);
  } finally {
    connection.close();
  }
}
