import {
  SOURCE_TOKEN_HEADER,
  REMEMBER_TOKEN_HEADER,
  PASSWORD_HEADER,
  ROOMS_PATH,
  type CreateRoomResponse,
  type CreateRoomRequest,
} from '../../protocol/messages.ts';
import { createRejection } from '../../rejection.ts';

/** Requests the room for the host `token` from the server at `origin`. */
export async function sendCreateRoomRequest(
  origin: string,
  { token, rehearsal, sourceRoom, password, rememberToken }: CreateRoomRequest,
): Promise<CreateRoomResponse> {
  try {
    const headers = {
      Authorization: `Bearer ${token}`,
      ...(sourceRoom && { [SOURCE_TOKEN_HEADER]: sourceRoom.token }),
      ...(password && { [PASSWORD_HEADER]: encodeURIComponent(password) }),
      ...(rememberToken && { [REMEMBER_TOKEN_HEADER]: rememberToken }),
    };
    const query = new URLSearchParams({
      ...(rehearsal && { rehearsal: '' }),
      ...(sourceRoom && { like: sourceRoom.code }),
    });
    const response = await fetch(`${origin}${ROOMS_PATH}?${query.toString()}`, { method: 'POST', headers });
    return (await response.json()) as CreateRoomResponse;
  } catch {
    return createRejection('unavailable', 'The server did not answer. Is it still running?');
  }
}
