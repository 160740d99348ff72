// One file's text to its syntax tree and its facts, on the calling thread. Importing this loads every frontend.
import type { Dialect } from './dialects.ts';
import { markedFlags } from './extract/comments.ts';
import { measureFunctions } from './extract/complexity.ts';
import { fingerprint } from './extract/fingerprints.ts';
import type { FileFacts, Gap } from './facts/facts.ts';
import { findLineStarts } from './facts/lines.ts';
import { Calls, Mentions, ProseWords, References, Transfers } from './facts/tables.ts';
import type { Frontend } from './languages/frontend.ts';
import { FRONTENDS } from './languages/index.ts';
import { undisguise } from './syntax/disguise.ts';
import { type Grammar, loadGrammar } from './syntax/grammar.ts';
import type { SyntaxTree } from './syntax/tree.ts';

export interface Parsed {
  frontend: Frontend;
  grammar: Grammar;
  tree: SyntaxTree;
  /** As it was before any mask. */
  text: string;
}

/** Loads what the file needs. The function that it returns does the work, and is what a watchdog must time. */
export async function prepareExtraction(dialect: Dialect, text: string): Promise<() => FileFacts> {
  const parse = await loadParser(dialect, text);
  return () => extract(parse(text));
}

/** Loads every grammar of the dialect, or just the one for the `only` text that will be parsed. */
export async function loadParser(dialect: Dialect, only?: string): Promise<(text: string) => Parsed> {
  const frontend = FRONTENDS[dialect];
  const grammarFor = (text: string) => frontend.chooseGrammar?.(text) ?? frontend.grammars[0]!;
  const names = only === undefined ? frontend.grammars : [grammarFor(only)];
  const grammars: Grammar[] = [];
  for (const name of names) grammars.push(await loadGrammar(name, frontend.kinds));
  return (written) => {
    const text = withLineFeeds(written);
    const grammar = grammars[names.length > 1 ? names.indexOf(grammarFor(text)) : 0]!;
    return { frontend, grammar, text, tree: parseWithRepairs(frontend, grammar, text) };
  };
}

/** No grammar takes a lone carriage return for a line end. */
function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
}

function extract({ frontend, tree, text }: Parsed): FileFacts {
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
    references: new References(walker.references.view()),
    calls: new Calls(walker.calls.view()),
    transfers: new Transfers(walker.transfers?.rows.view() ?? new Int32Array()),
    mentions: new Mentions(walker.strings.mentions.view(), walker.build.names),
    proseWords: new ProseWords(walker.strings.proseWords.view()),
    fingerprints: fingerprint(tree, text, lineStarts, frontend.isDocstring),
    functions: measureFunctions(tree, text, lineStarts),
    gaps: [...syntaxGaps(tree), ...walker.gaps],
  };
}

function parseWithRepairs(frontend: Frontend, grammar: Grammar, text: string): SyntaxTree {
  let best = grammar.parse(frontend.prepare?.(text) ?? text);
  for (const repair of frontend.repairs ?? []) {
    if (best.flat.errors.length === 0) break;
    const masked = repair(best.source, grammar.parse);
    if (masked === best.source) continue;
    const repaired = grammar.parse(masked);
    if (damage(repaired) <= damage(best)) best = repaired;
  }
  return undisguise(frontend.refine?.(best, grammar.parse) ?? best, text);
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
