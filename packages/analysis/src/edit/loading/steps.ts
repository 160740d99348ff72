// The steps that a program takes while it loads, before a move and after it, under names that hold for both.
import type { Span } from '@reforge/parser/internal';
import { once } from '../../base/collections.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

/** State that no variable of the repository holds. */
export const Shared = {
  /** The environment, the working folder, globals, and whatever a library keeps. */
  Process: 'process',
  Output: 'output',
  /** Where modules are looked for. */
  SearchPath: 'search path',
  Styles: 'styles',
  /** Tests, and whatever a framework collects. It matters that they are registered, but not in which order. */
  Registry: 'registry',
} as const;
export type Shared = (typeof Shared)[keyof typeof Shared];

/** A top-level name, as the first of its symbols; something outside the repository; or a name that is patched there. */
export type State = SymbolId | Shared | `patched ${string}`;

export class Footprint {
  readonly declares = new Set<SymbolId>();
  /** Those of them that do not exist before it has run. */
  readonly defines = new Set<SymbolId>();
  readonly reads = new Set<State>();
  readonly writes = new Set<State>();
  /** What a library that it calls could look at. */
  readonly mayRead = new Set<State>();
  /** What it changes on some paths only, or through a value whose origin is not known. */
  readonly mayWrite = new Set<State>();
  /** It stops the program if the environment is not what it expects. */
  mayFail = false;
}

/** A statement, the import of something outside, or all the statements of a file that the move leaves alone. */
export interface Step {
  key: string;
  /** Worked out only for a step that the move displaces. */
  parts(): readonly Part[];
}

export interface Part {
  /** As it is before the move. */
  file: SourceFile;
  span: Span;
  footprint: Footprint;
  /** For the import of something outside. */
  library?: string;
}

/** What runs, in order, when a program starts at a file. */
export interface Trace {
  start: SourceFile;
  before: readonly Step[];
  after: readonly Step[];
}

export type Difference =
  | { kind: 'lost' | 'gained'; start: SourceFile; part: Part }
  /** `part` would run before `other`, and both touch `state`. */
  | { kind: 'swapped'; start: SourceFile; part: Part; other: Part; state: State };

export function stepOf(key: string, parts: () => readonly Part[]): Step {
  return { key, parts: once(parts) };
}
