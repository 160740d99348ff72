// The public API. Each function checks its arguments.
import { checked, checkedAsync, is } from '@reforge/host/arguments';
import * as parser from './internal.ts';

export {
  type Dialect,
  Expressions,
  extractorVersion,
  type FileFacts,
  type Language,
  type ParseJob,
  type ParseOptions,
  type ParseOutcome,
} from './internal.ts';

const dialect = is.oneOf(parser.ALL_DIALECTS);
const job = is.object({ dialect, text: is.text });
const options = is.options({ signal: is.signal, timeoutMs: is.number, totalBytes: is.count, workers: is.count });
const jobs = is.rule('an iterable', (it) => typeof it === 'object' && it !== null && Symbol.iterator in it);

/** The facts of one text. */
export const parseText = checkedAsync(parser.parseText, { job, options });
/** The facts in the bytes that `parseAll` gave. */
export const decodeFacts = checked(parser.decodeFacts, { encoded: is.bytes });
/** How a file is read, by its extension; undefined if it is not. */
export const dialectOf = checked(parser.dialectOf, { file: is.text });
/** The language that a dialect belongs to. */
export const languageOf = checked(parser.languageOf, { dialect });
/** The line of an offset, counted from 1. */
export const lineAt = checked(parser.lineAt, {
  lineStarts: is.rule('the lineStarts of some facts', (it) => it instanceof Int32Array),
  offset: is.number,
});

/** Parses many texts, on workers if they are worth it. The facts come as bytes, which can be cached. */
export const parseAll: <Job extends parser.ParseJob>(
  jobs: Iterable<Job>,
  onParsed: (job: Job, outcome: parser.ParseOutcome) => void,
  options?: parser.ParseOptions,
) => Promise<void> = checkedAsync(parser.parseAll, { jobs, onParsed: is.callback, options });
