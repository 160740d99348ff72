// What a caller asks of a signature, and the refusals of it.

import { ReforgeError } from '@reforge/host/internal';
import type { SymbolQuery } from '../../graph/find-symbol.ts';
import { MAX_SUBJECT } from '../plan/subject.ts';

/** A parameter to add. All but `position` is source text. */
export interface NewParameter {
  name: string;
  type?: string | undefined;
  default?: string | undefined;
  /** What the existing calls pass. */
  value?: string | undefined;
  /** From 0, among the parameters that remain, without the receiver. By default, as late as it can stand. */
  position?: number | undefined;
}

/** A function, a method or a class, and what is to become of its parameters. */
export interface SignatureRequest extends SymbolQuery {
  add?: readonly NewParameter[] | undefined;
  remove?: readonly string[] | undefined;
  /** New names by old ones. */
  rename?: Readonly<Record<string, string>> | undefined;
  /** All parameters that there will be, by their old or new names. A variadic one may be left out. */
  order?: readonly string[] | undefined;
}

export function badRequest(problem: string, remedy: string): ReforgeError {
  return new ReforgeError('BAD_ARGUMENT', problem, remedy);
}

export function cannotChange(problem: string, remedy = 'change it and its callers by hand'): ReforgeError {
  return new ReforgeError('CANNOT_CHANGE_SIGNATURE', problem, remedy);
}

/** As the subject of a commit. */
export function messageFor(name: string, { add = [], remove = [], rename = {}, order }: SignatureRequest): string {
  const parameters = (names: readonly string[]) => `parameter${names.length > 1 ? 's' : ''} ${names.join(', ')}`;
  const renames = Object.entries(rename);
  const parts = [
    add.length > 0 && `add ${parameters(add.map((it) => it.name))} to ${name}`,
    remove.length > 0 && `remove ${parameters(remove)} from ${name}`,
    ...renames.map(([old, now]) => `rename parameter ${old} of ${name} to ${now}`),
    order && `reorder the parameters of ${name}`,
  ].filter(Boolean);
  const precise = `refactor: ${parts[0]}`;
  const general = `refactor: change the signature of ${name}`.slice(0, MAX_SUBJECT);
  return parts.length === 1 && precise.length <= MAX_SUBJECT ? precise : general;
}
