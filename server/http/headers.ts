import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

type FetchDirectives = Partial<Record<'defaultSrc' | 'scriptSrc' | 'styleSrc' | 'formAction', string[]>>;

/** Sets the usual security headers, with a content security policy that allows only `sources`. */
export function createSecurityHeaders(sources: FetchDirectives = {}): MiddlewareHandler {
  const noSources = ["'none'"];
  return secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: noSources,
      ...sources,
      baseUri: noSources,
      frameAncestors: noSources,
      objectSrc: noSources,
    },
    permissionsPolicy: { camera: false, microphone: false, geolocation: false },
    xFrameOptions: 'DENY',
    // Classrooms use plain HTTP, where browsers ignore these three headers and log warnings. A proxy adds them for
    // HTTPS.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}
