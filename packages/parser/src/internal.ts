// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export { extractorVersion } from './assets.ts';
export {
  ALL_DIALECTS,
  type Dialect,
  dialectOf,
  extensionsOf,
  LANGUAGES,
  type Language,
  languageOf,
  SCRIPT_EXTENSIONS,
} from './dialects.ts';
export type * from './execution/operations.ts';
export { decodeFacts } from './facts/encoding.ts';
export * from './facts/expressions.ts';
export * from './facts/facts.ts';
export * from './facts/fingerprints.ts';
export { findLineStarts, lineAt } from './facts/lines.ts';
export type { Mentions, References } from './facts/tables.ts';
export { forEachWord, hashWord, isPlainWord } from './facts/words.ts';
export type * from './forms/forms.ts';
export {
  findFlows,
  findOccurrences,
  loadBodyReader,
  loadOperationReader,
  loadShapeReader,
  loadSketcher,
  readArgument,
  readCallAt,
  readForms,
  readLayout,
  readSignatures,
} from './inspect.ts';
export type { ItemList, Layout } from './layout/layout.ts';
export type { ParseJob, ParseOutcome } from './pool/job.ts';
export { type ParseOptions, parseAll, parseText } from './pool/parse-all.ts';
export type * from './regions/regions.ts';
export type * from './shapes/shapes.ts';
export type * from './signatures/signatures.ts';
export type * from './sketch/sketch.ts';
export type { Span } from './syntax/tree.ts';
export type { Flow } from './usage/flows.ts';
export type { Occurrence } from './usage/occurrences.ts';
