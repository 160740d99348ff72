// One file's text to its facts, on the calling thread.
import type { Dialect } from '../dialects.ts';
import type { FileFacts, Gap } from '../facts/facts.ts';
import { findLineStarts } from '../facts/lines.ts';
import { FRONTENDS } from '../languages/index.ts';
import { type Grammar, loadGrammar } from '../syntax/grammar.ts';
import type { SyntaxTree } from '../syntax/tree.ts';
import { markedFlags } from './comments.ts';
import { fingerprint } from './fingerprints.ts';
import type { Frontend } from './frontend.ts';

/** Loads what the file needs. The function that it returns does the work, and is what a watchdog must time. */
export async function prepareExtraction(dialect: Dialect, text: string): Promise<() => FileFacts> {
  const parse = await prepareParse(dialect, text);
  return () => extract(FRONTENDS[dialect], parse(), withLineFeeds(text));
}

export async function prepareParse(dialect: Dialect, text: string): Promise<() => SyntaxTree> {
  const frontend = FRONTENDS[dialect];
  const grammar = await loadGrammar(typeof frontend.grammar === 'string' ? frontend.grammar : frontend.grammar(text));
  return () => parseWithRepairs(frontend, grammar, withLineFeeds(text));
}

/** No grammar takes a lone carriage return for a line end. */
export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
}

function extract(frontend: Frontend, tree: SyntaxTree, text: string): FileFacts {
  const walker = frontend.walk(tree, text);
  const lineStarts = findLineStarts(text);
  return {
    lineStarts,
    packageName: walker.packageName,
    directives: walker.directives,
    flags: walker.flags | markedFlags(text, lineStarts.length),
    names: walker.build.names,
    expressions: walker.build.rows.view(),
    definitions: walker.definitions,
    imports: walker.imports,
    exports: walker.exports,
    references: walker.references.view(),
    calls: walker.calls.view(),
    transfers: frontend.skipsTransfers ? new Int32Array() : walker.transfers.rows.view(),
    mentions: walker.strings.mentions.view(),
    proseWords: walker.strings.proseWords.view(),
    fingerprints: fingerprint(tree, frontend.shapes, lineStarts),
    gaps: [...syntaxGaps(tree), ...walker.gaps],
  };
}

export function parseWithRepairs(frontend: Frontend, grammar: Grammar, text: string): SyntaxTree {
  let best = grammar.parse(frontend.prepare?.(text) ?? text);
  for (const repair of frontend.repairs ?? []) {
    if (best.flat.errors.length === 0) break;
    const masked = repair(best.source, grammar.parse);
    if (masked === best.source) continue;
    const repaired = grammar.parse(masked);
    if (damage(repaired) <= damage(best)) best = repaired;
  }
  return frontend.refine?.(best, grammar.parse, text) ?? best;
}

function damage(tree: SyntaxTree): number {
  return syntaxGaps(tree).reduce((sum, { start, end }) => sum + end - start + 1, 0);
}

/** The outermost errors. */
function syntaxGaps({ flat: { errors } }: SyntaxTree): Gap[] {
  const gaps: Gap[] = [];
  for (let at = 0; at < errors.length; at += 2) {
    if (errors[at]! >= (gaps.at(-1)?.end ?? 0))
      gaps.push({ start: errors[at]!, end: errors[at + 1]!, reason: 'syntax' });
  }
  return gaps;
}
