// The public API. Each function checks its arguments.
import { checked, checkedAsync, is } from '@reforge/host/arguments';
import * as compress from './internal.ts';

export type { Compressed, CompressOptions, FitOptions, Fitted, Page, PageOptions } from './internal.ts';

/** Shortens a log, JSON, code, a diff, search output or prose. */
export const compressText = checkedAsync(compress.compressText, {
  text: is.text,
  options: is.options({ fileName: is.text, hint: is.oneOf(compress.TEXT_KINDS), maxTokens: is.number, query: is.text }),
});
/** Shortens a log, and loads no tokenizer. */
export const compressLog = checked(compress.compressLog, { log: is.text, fits: is.optional(is.callback) });
/** By the `o200k_base` tokenizer. */
export const countTokens = checkedAsync(compress.countTokens, { text: is.text });
/** Cuts the lists and texts of a JSON result until it fits a budget. */
export const fitResult = checkedAsync(compress.fitResult, {
  result: is.object(),
  options: is.object({ maxTokens: is.number }),
});
/** One page of what `fitResult` cut. */
export const readPage = checkedAsync(compress.readPage, {
  value: is.rule('an array or a string', (it) => typeof it === 'string' || Array.isArray(it)),
  options: is.object({ maxTokens: is.number }, { offset: is.count, query: is.text, lines: is.list(is.number) }),
});
