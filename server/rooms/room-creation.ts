import { authorize } from '#lib/auth/authorize.ts';
import type { Principal } from '#lib/auth/principal.ts';
import { isRejection, type Rejection, createRejection } from '#lib/rejection.ts';
import type { Room } from '#lib/room/core/state.ts';
import { generateCode } from '#lib/room/core/room-code.ts';
import { createOpenedEvent } from '#lib/room/lifecycle/opened-event.ts';
import type { Quota } from '../auth/quota.ts';
import { type AdmissionContext, findRoom } from './admission.ts';
import type { RoomDependencies } from './room-dependencies.ts';

export interface RoomCreationContext extends AdmissionContext, RoomDependencies {
  newRoomQuota: Quota;
}

interface RoomCreationRequest {
  /** Its token becomes the room's first host. */
  principal: Principal;
  address: string;
  /** The origin at which students may reach this server, if the request reveals one. */
  origin: string | null;
  rehearsal: boolean;
  /** The room whose plan and settings to copy. A browser has a different token, and so principal, in each room. */
  source?: { code: string; principal: Principal };
}

const TOO_MANY_ROOMS = createRejection(
  'too-many',
  'Too many rooms have just been started from your network. Try again in a minute.',
);

/** Returns the code of the new room, or of the room that `principal` has already created. */
export async function createRoom(
  context: RoomCreationContext,
  { principal, address, origin, rehearsal, source }: RoomCreationRequest,
): Promise<string | Rejection> {
  const { newRoomQuota, eventStore, clock, randomBelow, getAddresses, limits, monitor } = context;
  const rejection = authorize(principal, 'create-room');
  if (rejection) return rejection;
  if (!(await newRoomQuota.tryConsume(address))) return TOO_MANY_ROOMS;

  let sourceRoom: Room | undefined;
  if (source) {
    const runner = await findRoom(context, source.code, source.principal, address);
    if (isRejection(runner)) return runner;
    const storageRejection = await runner.catchUp();
    const copyRejection = authorize(source.principal, 'copy-room', runner.room) ?? storageRejection;
    if (copyRejection) return copyRejection;
    sourceRoom = runner.room;
  }
  if ((await eventStore.countRooms()) >= limits.rooms) {
    return createRejection(
      'too-many',
      `This server holds ${limits.rooms} rooms, which is its limit. Its operator can delete old ones.`,
    );
  }

  const hostToken = principal.token ?? '';
  // An address of a local network interface may disappear. Any other origin is assumed to be permanent.
  const location = getAddresses().some(({ url }) => url === origin) ? { address: origin } : { origin };
  const event = {
    ...createOpenedEvent(hostToken, { sourceRoom, rehearsal, ...location }),
    id: 'opening',
    timestamp: clock.now(),
  };
  for (;;) {
    const code = await eventStore.createRoom(generateCode(randomBelow), hostToken, event);
    if (!code) continue;
    monitor.logInfo('A room was started', { room: code });
    return code;
  }
}
