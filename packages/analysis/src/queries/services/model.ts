// What each protocol's linker finds: calls, and the handlers that answer them.
import type { SourceFile } from '../../graph/resolve/program.ts';

export const PROTOCOLS = ['http', 'grpc', 'graphql'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** In a source file, or in a schema or a document, which has no `source`. */
export interface Place {
  path: string;
  line: number;
  source?: { file: SourceFile; offset: number };
}

export interface Link {
  protocol: Protocol;
  route: string;
  client: Place;
  server: Place;
  /** The wrapper that sends the request, if the client's call does not. */
  via?: Place | undefined;
  /** Why the link is not exact. */
  doubt?: string | undefined;
}

export interface Miss {
  protocol: Protocol;
  route: string;
  client: Place;
  reason: string;
}

export interface Handler {
  protocol: Protocol;
  route: string;
  server: Place;
}

export interface Linkage {
  links: Link[];
  misses: Miss[];
  handlers: Handler[];
}
