import { createSocketTransportFactory } from '#lib/client/network/socket-transport.ts';

/** Opens a transport to this page's origin, which is how Socket.IO resolves `/`. */
export const createTransport = createSocketTransportFactory('/', process.env.NEXT_PUBLIC_BUILD);
