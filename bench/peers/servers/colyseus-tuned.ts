// Tuned Colyseus: messages instead of Schema state, with the tally sent only to the host and the projector. Votes are
// not persisted.
import { type Client, Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import {
  BACKLOG,
  HOST,
  MockLecture,
  PORT,
  createThrottledCallback,
  type Vote,
  type ClientIdentity,
} from '../mock-lecture.ts';

const getIdentity = (client: Client): ClientIdentity => client.userData as ClientIdentity;

class Classroom extends Room {
  readonly lecture = new MockLecture();
  readonly instructorClients = new Set<Client>();

  override onCreate(): void {
    const { lecture, instructorClients } = this;
    // There is no state to patch, but a `patchRate` of null would start a 60 Hz clock instead.
    this.patchRate = 60_000;
    const scheduleTallyBroadcast = createThrottledCallback(() =>
      instructorClients.forEach((client) => client.send('tally', lecture.tally)),
    );
    const registerHostCommand = (commandType: string, applyCommand: () => object): void => {
      this.onMessage(commandType, (client: Client) => {
        if (getIdentity(client).role === 'host') this.broadcast(commandType, applyCommand());
      });
    };

    registerHostCommand('step', () => lecture.advanceStep());
    registerHostCommand('ask', () => lecture.askQuestion());
    registerHostCommand('reveal', () => lecture.tally);
    this.onMessage('vote', (client: Client, { question, update }: Vote) => {
      if (!lecture.recordVote(getIdentity(client).id, question, update)) return;
      client.send('ack');
      scheduleTallyBroadcast();
    });
  }

  /** The built-in check enumerates every seat reservation on each join, and this room has no client limit. */
  override hasReachedMaxClients(): boolean {
    return false;
  }

  override onJoin(client: Client, identity: ClientIdentity): void {
    client.userData = identity;
    if (identity.role !== 'student') this.instructorClients.add(client);
    client.send('state', this.lecture.state);
  }

  override onLeave(client: Client): void {
    this.instructorClients.delete(client);
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 25_000 }), greet: false });
server.define('classroom', Classroom);
await server.listen(PORT, HOST, BACKLOG);
