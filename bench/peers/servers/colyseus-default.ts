// Colyseus with Schema state, a map of players and the default settings. Votes are not persisted.
import { type Client, Room, Server } from '@colyseus/core';
import { Encoder, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { BACKLOG, HOST, MockLecture, PORT, type Vote, type ClientIdentity } from '../mock-lecture.ts';

// Colyseus's buffer overflow warning recommends this setting for a large room.
Encoder.BUFFER_SIZE = 256 * 1024;

const Player = schema({ name: t.string(), voted: t.boolean() }, 'Player');
const State = schema(
  {
    phase: t.string(),
    step: t.number(),
    w0: t.number(),
    w1: t.number(),
    bias: t.number(),
    x0: t.number(),
    x1: t.number(),
    label: t.number(),
    question: t.number(),
    update: t.number(),
    keep: t.number(),
    players: t.map(Player),
  },
  'State',
);

const getIdentity = (client: Client): ClientIdentity => client.userData as ClientIdentity;

class Classroom extends Room<{ state: InstanceType<typeof State> }> {
  override onCreate(): void {
    const lecture = new MockLecture();
    this.state = new State({ phase: 'lobby', question: 0, ...lecture.state, ...lecture.tally });
    const registerHostCommand = (commandType: string, applyCommand: () => object): void => {
      this.onMessage(commandType, (client: Client) => {
        if (getIdentity(client).role !== 'host') return;
        Object.assign(this.state, applyCommand());
        this.state.phase = `phase:${commandType}:${lecture.state.step}`;
      });
    };

    registerHostCommand('step', () => lecture.advanceStep());
    registerHostCommand('reveal', () => lecture.tally);
    registerHostCommand('ask', () => {
      this.state.players.forEach((player) => (player.voted = false));
      return { ...lecture.askQuestion(), ...lecture.tally };
    });
    this.onMessage('vote', (client: Client, { question, update }: Vote) => {
      const player = this.state.players.get(client.sessionId);
      if (!player || !lecture.recordVote(getIdentity(client).id, question, update)) return;
      player.voted = true;
      Object.assign(this.state, lecture.tally);
      client.send('ack');
    });
  }

  override onJoin(client: Client, identity: ClientIdentity): void {
    client.userData = identity;
    if (identity.role === 'student')
      this.state.players.set(client.sessionId, new Player({ name: identity.id, voted: false }));
  }

  override onLeave(client: Client): void {
    this.state.players.delete(client.sessionId);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define('classroom', Classroom);
await server.listen(PORT, HOST, BACKLOG);
