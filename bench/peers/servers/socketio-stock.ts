// A conventional Socket.IO server: default transports, a join event, one transaction per vote, and the tally broadcast
// to the whole room.
import { createServer } from 'node:http';
import { DatabaseSync } from 'node:sqlite';
import { Server } from 'socket.io';
import {
  BACKLOG,
  HOST,
  MockLecture,
  PORT,
  createThrottledCallback,
  type Vote,
  type ClientIdentity,
} from '../mock-lecture.ts';

const database = new DatabaseSync(`${process.env.DATA ?? ''}/votes.db`);
database.exec(`
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE votes (question INTEGER, student TEXT, choice INTEGER, PRIMARY KEY (question, student)) WITHOUT ROWID`);
const insertVoteStatement = database.prepare('INSERT INTO votes VALUES (?, ?, ?)');

const httpServer = createServer();
const io = new Server(httpServer);
const lecture = new MockLecture();
const scheduleTallyBroadcast = createThrottledCallback(() => io.to('class').emit('tally', lecture.tally));

io.on('connection', (socket) => {
  socket.once('join', ({ role, id }: ClientIdentity) => {
    void socket.join('class');
    socket.emit('state', lecture.state);
    socket.on('vote', ({ question, update }: Vote, acknowledgeVote: () => void) => {
      if (!lecture.recordVote(id, question, update)) return;
      insertVoteStatement.run(question, id, Number(update));
      acknowledgeVote();
      scheduleTallyBroadcast();
    });
    if (role !== 'host') return;
    socket.on('step', () => io.to('class').emit('step', lecture.advanceStep()));
    socket.on('ask', () => io.to('class').emit('ask', lecture.askQuestion()));
    socket.on('reveal', () => io.to('class').emit('reveal', lecture.tally));
  });
});

httpServer.listen(PORT, HOST, BACKLOG);
