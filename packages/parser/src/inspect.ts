// Reads what facts leave out, by parsing a file again. No watchdog times that parse, so these are for texts whose facts
// could be read. Each loads its code and its grammars only when it is called.
import type { Dialect } from './dialects.ts';
import type { Operation, Operations } from './execution/operations.ts';
import type { Forms } from './forms/forms.ts';
import type { Inspector } from './languages/frontend.ts';
import type { Layout } from './layout/layout.ts';
import type { Parsed } from './parse.ts';
import type { ParseJob } from './pool/job.ts';
import type { Bodies } from './regions/regions.ts';
import type { Shapes } from './shapes/shapes.ts';
import type { ArgumentSyntax, BareName, CallSyntax, Signatures } from './signatures/signatures.ts';
import type { Sketch } from './sketch/sketch.ts';
import type { Flow } from './usage/flows.ts';
import type { Occurrence } from './usage/occurrences.ts';

type Inspected = Parsed & { inspector: Inspector };

/** The file's lists, comments and strings, and those of its operations that may do more than make a value. */
export async function readLayout({ dialect, text }: ParseJob): Promise<Layout & { execution: Operations }> {
  const { findLists } = await import('./layout/find-lists.ts');
  const { tree, inspector } = (await load(dialect, text))(text);
  const execution = inspector.operations(tree);
  const operations = execution.operations.filter(isAction);
  return { ...findLists(tree, text.length, inspector.lists), execution: { ...execution, operations } };
}

/** The file's tokens, and the parts of its functions. */
export async function readForms({ dialect, text }: ParseJob): Promise<Forms> {
  const { findForms } = await import('./forms/find-forms.ts');
  return findForms((await load(dialect, text))(text).tree, text);
}

/** Every place at which the text has `word`, with the part that it plays. */
export async function findOccurrences(dialect: Dialect, text: string, word: string): Promise<Occurrence[]> {
  const { classifyOccurrences } = await import('./usage/occurrences.ts');
  const { tree, inspector } = await trace(dialect, text);
  return classifyOccurrences(tree, text, word, inspector.occurrences);
}

/** Every place at which the text hands a value on. */
export async function findFlows(dialect: Dialect, text: string): Promise<Flow[]> {
  const { listFlows } = await import('./usage/flows.ts');
  const { tree, inspector } = await trace(dialect, text);
  return listFlows(tree, inspector.flows);
}

/** The file's lists of parameters and of arguments, and its local variables. */
export async function readSignatures({ dialect, text }: ParseJob): Promise<Signatures> {
  const { findSignatures } = await import('./signatures/find-signatures.ts');
  const file = (await load(dialect, text))(text);
  return findSignatures(file.tree, file.text, file.inspector.signatures);
}

/** Undefined unless the text is one argument of a call. `names` are those that it does not declare itself. */
export async function readArgument({
  dialect,
  text,
}: ParseJob): Promise<(Pick<ArgumentSyntax, 'name' | 'spread' | 'value'> & { names: string[] }) | undefined> {
  const { findSignatures } = await import('./signatures/find-signatures.ts');
  const parse = await load(dialect);
  const [before, after] = parse('').inspector.signatures.frame;
  const { tree, inspector } = parse(before + text + after);
  const { calls, names } = findSignatures(tree, before + text + after, inspector.signatures);
  const [argument] = calls[0]?.arguments.items ?? [];
  if (tree.flat.errors.length > 0 || argument?.start !== before.length || argument.end !== before.length + text.length)
    return undefined;
  const isFree = ({ start, local }: BareName) => !local && argument.start <= start && start < argument.end;
  return { ...argument, names: names.filter(isFree).map(({ name }) => name) };
}

/** Reads a call that stands on one line of a comment or a string as if it were code. Its name begins at `offset`. */
export async function readCallAt(
  { dialect, text }: ParseJob,
  offset: number,
): Promise<{ syntax: Signatures; call: CallSyntax } | undefined> {
  const { findSignatures } = await import('./signatures/find-signatures.ts');
  const parse = await load(dialect);
  const [before, after] = parse('').inspector.signatures.frame;
  const [line] = /^.*/.exec(text.slice(offset))!;
  // A bracket in a string closes nothing, so each is tried in turn.
  for (const { index } of offset < before.length ? [] : line.matchAll(/\)/g)) {
    const framed = before.padEnd(offset) + line.slice(0, index + 1) + after;
    const { tree, inspector } = parse(framed);
    if (tree.flat.errors.length > 0) continue;
    const syntax = findSignatures(tree, framed, inspector.signatures);
    const call = syntax.calls.find(({ callee }) => callee === offset);
    return call && { syntax, call };
  }
  return undefined;
}

/** Returns a function that finds what a text in one of the dialects reads, calls and assigns. */
export function loadOperationReader(dialects: Iterable<Dialect>): Promise<(job: ParseJob) => Operations> {
  return loadReader(dialects, ({ tree, inspector }) => inspector.operations(tree));
}

/** Returns a function that finds the calls, with their arguments' values, of a text in one of the dialects. */
export async function loadSketcher(dialects: Iterable<Dialect>): Promise<(job: ParseJob) => Sketch> {
  const { Sketcher } = await import('./sketch/sketcher.ts');
  return loadReader(dialects, ({ tree, text, grammar, inspector }) =>
    new Sketcher(tree, text, inspector.sketch(text, grammar.parse)).finish(),
  );
}

/** Returns a function that finds the props and the returned keys of a text in one of the dialects, and their uses. */
export function loadShapeReader(dialects: Iterable<Dialect>): Promise<(job: ParseJob) => Shapes | undefined> {
  return loadReader(dialects, ({ tree, text, inspector }) => inspector.shapes?.(tree, text));
}

/** Returns a function that reads the function bodies of a text in one of the dialects, if its language has rules for that. */
export async function loadBodyReader(dialects: Iterable<Dialect>): Promise<(job: ParseJob) => Bodies | undefined> {
  const { BodyReader } = await import('./regions/body-reader.ts');
  return loadReader(
    dialects,
    ({ tree, text, inspector: { regions } }) => regions && new BodyReader(tree, text, regions),
  );
}

async function loadReader<T>(dialects: Iterable<Dialect>, read: (file: Inspected) => T): Promise<(job: ParseJob) => T> {
  const parsers = new Map<Dialect, (text: string) => Inspected>();
  for (const dialect of new Set(dialects)) parsers.set(dialect, await load(dialect));
  return ({ dialect, text }) => read(parsers.get(dialect)!(text));
}

async function load(dialect: Dialect, only?: string): Promise<(text: string) => Inspected> {
  const parse = await (await import('./parse.ts')).loadParser(dialect, only);
  const inspector = await (await import('./languages/index.ts')).FRONTENDS[dialect].loadInspector();
  return (text) => ({ ...parse(text), inspector });
}

/** The walk is the one that made the file's facts, so the expressions that it traces are rows of their table. */
async function trace(dialect: Dialect, text: string): Promise<Inspected> {
  const file = (await load(dialect, text))(text);
  file.tree.trace = new Map();
  file.frontend.walk(file.tree, file.text);
  return file;
}

function isAction({ kind, isPure, isBinding, isCalledBack }: Operation): boolean {
  return kind === 'read' ? isCalledBack === true : !isPure && !isBinding;
}
