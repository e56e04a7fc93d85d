// Determines the origin and the client address of a request.
import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import proxyAddr from 'proxy-addr';
import { isLoopback } from '../network-addresses.ts';

const PROXY_HEADER_PATTERN =
  /^(forwarded|via|x-forwarded(-.*)?|x-original-.*|x-real-ip|(.*-)?(client|connecting)-ip|tailscale-.*)$/;

/**
 * Checks the Origin header against Host and `publicUrl`. A request without Origin passes: it is not from a browser, so
 * it cannot be a cross-site request forgery.
 */
export function isSameOrigin({ headers: { origin, host } }: IncomingMessage, publicUrl: string | undefined): boolean {
  return origin === undefined || origin === publicUrl || URL.parse(origin)?.host === (host ?? '');
}

/** Whether the page that sent the request was opened at `localhost`. Unlike `isLocalRequest`, this proves nothing. */
export function hasLoopbackOrigin({ headers: { origin } }: IncomingMessage): boolean {
  return origin !== undefined && isLoopback(URL.parse(origin)?.hostname ?? '');
}

/**
 * Whether the request comes from a user on the server's machine. A loopback address is not sufficient, because a proxy
 * or tunnel has one too.
 */
export function isLocalRequest(
  { socket, headers, httpVersion }: IncomingMessage,
  publicUrl: string | undefined,
): boolean {
  const urls = [`http://${headers.host ?? ''}`, headers.origin ?? 'http://localhost'];
  return (
    publicUrl === undefined &&
    isLoopback(socket.remoteAddress ?? '') &&
    urls.every((url) => isLoopback(URL.parse(url)?.hostname ?? '')) &&
    !Object.keys(headers).some((name) => PROXY_HEADER_PATTERN.test(name)) &&
    // A plain `proxy_pass` in nginx adds no header and rewrites Host, but uses HTTP/1.0, which no browser does.
    httpVersion !== '1.0'
  );
}

/**
 * Returns a function that resolves a request's client address, for quotas. It trusts X-Forwarded-For only from
 * `trustedProxies`.
 */
export function createAddressResolver(trustedProxies: string[]): (request: IncomingMessage) => string {
  const isTrusted = proxyAddr.compile(trustedProxies);
  return (request) => {
    const rawAddress =
      'x-forwarded-for' in request.headers ? proxyAddr(request, isTrusted) : (request.socket.remoteAddress ?? '');
    if (!rawAddress.includes(':') || !ipaddr.isValid(rawAddress)) return rawAddress.slice(0, 64);
    // One machine can use any address in its IPv6 network, so the key is the /64 prefix.
    const address = ipaddr.process(rawAddress);
    return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString();
  };
}
