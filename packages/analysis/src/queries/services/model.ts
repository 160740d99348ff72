// What the linkers of all protocols share. Each finds calls, and the handlers that answer them.

import { findLineStarts, lineAt } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import type { Place } from '../../graph/tracing/places.ts';
import { SUPPORTS } from '../../languages/index.ts';

export const PROTOCOLS = ['http', 'grpc', 'graphql', 'tauri'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export interface Handler {
  protocol: Protocol;
  route: string;
  server: Place;
}

export interface Link extends Handler {
  client: Place;
  /** The wrapper that sends the request, if the client's call does not. */
  via?: Place | undefined;
  /** Why the link is not exact. */
  doubt?: string | undefined;
}

export interface Miss extends Omit<Link, 'server'> {
  reason: string;
  /** The URL is computed or leads outside, so that no route could be asked. */
  isUnread?: boolean;
}

export interface Linkage {
  links: Link[];
  misses: Miss[];
  handlers: Handler[];
}

/** A name that any language lists is known in the files of all. */
export const SERVICES = SUPPORTS.map(({ services }) => services);

/** A file that no dialect parses, with the place of any offset in it. */
export function readSchemaFile({ texts }: Graph, path: string): { text: string; placeOf(offset: number): Place } {
  const text = texts.read(path).replace(/\r(?!\n)/g, '\n');
  const lines = findLineStarts(text);
  return { text, placeOf: (offset) => ({ path, line: lineAt(lines, offset) }) };
}

export function keyOf({ path, line, source }: Place): string {
  return `${path}:${source?.offset ?? line}`;
}

/** A server in a test is a stand-in, and answers only its own file, which then calls no other. */
export function reachableFrom<T extends { server: Place }>(client: Place, servers: readonly T[]): T[] {
  const standIns = servers.filter(({ server }) => isInTest(server) && server.path === client.path);
  return standIns.length > 0 ? standIns : servers.filter(({ server }) => !isInTest(server));
}

export function isInTest({ source }: Place): boolean {
  return source?.file.role === 'test';
}

/** Generators spell one name as `GetCart`, `getCart` and `get_cart`. */
export function folded(name: string): string {
  return name.replace(/[^a-z\d]/gi, '').toLowerCase();
}
