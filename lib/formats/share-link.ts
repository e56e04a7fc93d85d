// Encodes a setup in the URL fragment of a link to the guide, which is never sent to a server. Every later release must
// read every version.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, strFromU8, strToU8 } from 'fflate';
import { inflateWithLimit } from './inflate.ts';
import type { Setup } from '../perceptron/setup.ts';
import { setupSchema } from '../perceptron/setup-schema.ts';
import { MAX_MESSAGE_BYTES } from '../message-limit.ts';
import { type Rejection, createRejection } from '../rejection.ts';
import { createSetupCodec } from './setup-codec.ts';

const SHARE_LINK_VERSION = 1;
const SETUP_CODEC = createSetupCodec();
const CORRUPT_LINK_REJECTION = createRejection('bad-file', 'This link is damaged or incomplete. Ask for it again.');

/** `#setup=<version>.<base64url of deflated JSON>` */
export function encodeShareFragment(setup: Setup): string {
  return `#setup=${SHARE_LINK_VERSION}.${toBase64url(deflateSync(strToU8(JSON.stringify(SETUP_CODEC.encode(setup)))))}`;
}

export function decodeShareFragment(fragment: string): Setup | Rejection {
  const [, version, encodedSetup = ''] = /^#setup=(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > SHARE_LINK_VERSION)
    return createRejection('bad-file', 'This link needs a newer Perceptron Live.');
  try {
    const bytes = inflateWithLimit(fromBase64url(encodedSetup), MAX_MESSAGE_BYTES);
    if (!bytes) return CORRUPT_LINK_REJECTION;
    return setupSchema.safeParse(SETUP_CODEC.decode(JSON.parse(strFromU8(bytes)))).data ?? CORRUPT_LINK_REJECTION;
  } catch {
    return CORRUPT_LINK_REJECTION;
  }
}
