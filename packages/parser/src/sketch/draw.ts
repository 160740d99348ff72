// One file's text to its sketch, on the calling thread.
import { type Dialect, type Language, languageOf } from '../dialects.ts';
import { parseWithRepairs, withLineFeeds } from '../extract/extract-facts.ts';
import { FRONTENDS } from '../languages/index.ts';
import type { ParseJob } from '../pool/job.ts';
import { type Grammar, loadGrammar } from '../syntax/grammar.ts';
import type { SyntaxTree } from '../syntax/tree.ts';
import { GO_READERS } from './readers/go.ts';
import { JAVA_READERS } from './readers/java.ts';
import { kotlinReaders } from './readers/kotlin.ts';
import { PYTHON_READERS } from './readers/python.ts';
import { RUST_READERS } from './readers/rust.ts';
import { TYPESCRIPT_READERS } from './readers/typescript.ts';
import type { Sketch } from './sketch.ts';
import { type Readers, Sketcher } from './sketcher.ts';

const READERS: Record<Language, (text: string, grammar: Grammar) => Readers> = {
  typescript: () => TYPESCRIPT_READERS,
  javascript: () => TYPESCRIPT_READERS,
  python: () => PYTHON_READERS,
  go: () => GO_READERS,
  java: () => JAVA_READERS,
  kotlin: kotlinReaders,
  rust: () => RUST_READERS,
};
/** What a dialect that picks its grammar by the text may pick. */
const SCRIPT_GRAMMARS = ['javascript', 'typescript', 'tsx'];

export async function prepareSketching(dialects: Iterable<Dialect>): Promise<(job: ParseJob) => Sketch> {
  const parse = await prepareParsing(dialects);
  return (job) => {
    const { tree, text, grammar } = parse(job);
    return new Sketcher(tree, text, READERS[languageOf(job.dialect)](text, grammar)).finish();
  };
}

export async function prepareParsing(
  dialects: Iterable<Dialect>,
): Promise<(job: ParseJob) => { tree: SyntaxTree; text: string; grammar: Grammar }> {
  const grammars = new Map<string, Grammar>();
  for (const dialect of dialects) {
    const { grammar } = FRONTENDS[dialect];
    for (const name of typeof grammar === 'string' ? [grammar] : SCRIPT_GRAMMARS)
      grammars.set(name, await loadGrammar(name));
  }
  return (job) => {
    const frontend = FRONTENDS[job.dialect];
    const text = withLineFeeds(job.text);
    const grammar = grammars.get(typeof frontend.grammar === 'string' ? frontend.grammar : frontend.grammar(text))!;
    return { tree: parseWithRepairs(frontend, grammar, text), text, grammar };
  };
}
