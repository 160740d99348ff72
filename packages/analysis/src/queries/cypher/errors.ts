// The ways in which a query can be wrong.
import { ReforgeError } from '@reforge/host/internal';

export const CLAUSES = 'MATCH, OPTIONAL MATCH, WHERE, WITH, UNWIND, RETURN, ORDER BY, SKIP, LIMIT and UNION';

export function badQuery(problem: string, remedy: string): ReforgeError {
  return new ReforgeError('BAD_QUERY', problem, remedy);
}

export function unsupported(what: string, remedy: string): ReforgeError {
  return new ReforgeError('UNSUPPORTED_QUERY', `${what} is not supported`, remedy);
}

/** `among` introduces the list, as in "the labels are". */
export function unknownName(what: string, among: string, known: Iterable<string>): ReforgeError {
  return badQuery(`unknown ${what}`, `${among} ${[...new Set(known)].join(', ') || 'none'}`);
}
