// Plans the extraction of a block that is repeated inside functions.
import { ReforgeError } from '@reforge/host/internal';
import { type Bodies, dialectOf, loadBodyReader, readLayout, type Span } from '@reforge/parser/internal';
import { groupBy, memoize } from '../../base/collections.ts';
import { compareText } from '../../base/paths.ts';
import { listed, shorten } from '../../base/words.ts';
import { Draft, type NamedPlan } from '../../edit/draft.ts';
import { type Copy, type Defined, type Extraction, refuse } from '../../edit/extract/extraction.ts';
import { bindingsOf } from '../../edit/references.ts';
import { SourceText } from '../../edit/text/source-text.ts';
import { covers } from '../../edit/text/spans.ts';
import { findSourceFile } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Extracting } from '../../languages/contract/extracting.ts';
import { supportOf } from '../../languages/index.ts';

import { planOf, previewOf } from '../plan/plan.ts';
import { MAX_SUBJECT } from '../plan/subject.ts';
import { chooseExtraction, isFree } from './choose.ts';
import { namesFor } from './names.ts';
import { applyRewrite, rewritesOf } from './rewrite.ts';
import type { Site } from './runs.ts';

export interface ExtractRequest {
  /** Lines count from 1. What is extracted lies within them. */
  blocks: readonly { file: string; line: number; end_line: number }[];
  name?: string | undefined;
  /** The least part of the shortest block that is worth extracting. */
  leastShare?: number;
}

export interface Extracted {
  plan: NamedPlan;
  name: string;
  /** The files that gain the function, as results show them. Where there are several, those are copies in their turn. */
  homes: string[];
  isTopLevel: boolean;
  /** Set if the name only holds the place of one, so that the plan must not be carried out. */
  unnamed?: ReforgeError;
}

/** Writes nothing. Throws `CANNOT_MERGE`, with the reason, for copies that it refuses. */
export async function planExtractIn(view: View, request: ExtractRequest): Promise<Extracted> {
  const { graph } = view;
  const draft = new Draft(view);
  const files = request.blocks.map((it) => findSourceFile(view, it.file));
  const rules = rulesFor(view, files);
  const read = await loadBodyReader(
    graph.files.filter(({ family }) => family === files[0]!.family).map(({ path }) => dialectOf(path)!),
  );
  const bodiesOf = memoize(
    ({ path }: SourceFile) => read({ dialect: dialectOf(path)!, text: graph.texts.read(path) })!,
  );
  const sites = await sitesOf(draft, request, bodiesOf);
  const definitionAt = definitionFinder(graph, bodiesOf);
  const unnamed = explained(view, sites, () =>
    chooseExtraction({ graph, rules, definitionAt }, sites, request.leastShare ?? 0),
  );
  const found = nameOf(rules, unnamed, request.name);
  const extraction = { ...unnamed, name: found ?? rules.nameFor(['run', 'unnamed', 'block'], unnamed) };
  const { copies, name, home } = extraction;
  const rewrites = rewritesOf(rules, extraction);
  for (const rewrite of rewrites) applyRewrite(draft, extraction, rewrite);
  const left = sites.filter(
    (site) => !copies.some(({ file, region }) => file === site.file && covers(site.span, region)),
  );
  if (left.length > 0)
    draft.warn(
      `The copies at ${listed(left.map(({ file, span }) => placeName(view, file, span)))} differ too much, and stay.`,
    );
  await checkSyntax(draft, copies);
  const message = shorten(`Extract ${name} from ${copies.length} copies of a block`, MAX_SUBJECT);
  return {
    plan: { ...planOf(draft), message },
    name,
    homes: rewrites.map(({ model }) => view.show(model.file.path)),
    isTopLevel: home === 'top',
    ...(found === undefined && { unnamed: lackOfName(view, copies) }),
  };
}

function rulesFor(view: View, files: readonly SourceFile[]): Extracting {
  if (files.length < 2)
    throw new ReforgeError('BAD_ARGUMENT', 'a block needs two copies or more', 'name each in locations');
  const [{ language }] = files as [SourceFile];
  const generated = files.find(({ role }) => role === 'generated');
  if (generated) refuse(`${view.show(generated.path)} is generated`, 'change what it is generated from');
  if (files.some((it) => it.language !== language)) refuse('the copies are in different languages');
  return supportOf(language).extracting ?? refuse(`blocks cannot be extracted in ${language}`);
}

async function sitesOf(
  draft: Draft,
  { blocks }: ExtractRequest,
  bodiesOf: (file: SourceFile) => Bodies,
): Promise<Site[]> {
  const sites: Site[] = [];
  for (const [file, own] of groupBy(blocks, (it) => findSourceFile(draft.view, it.file))) {
    const text = draft.textOf(file.path);
    const source = new SourceText(file.path, text, await readLayout({ dialect: dialectOf(file.path)!, text }));
    let end = 0;
    for (const { line, end_line } of own.toSorted((a, b) => a.line - b.line)) {
      const span = { start: Math.max(source.startOf(line - 1), end), end: source.startOf(end_line) };
      end = Math.max(end, span.end);
      sites.push({ file, source, span, bodies: bodiesOf(file) });
    }
  }
  return sites.sort((a, b) => compareText(a.file.path, b.file.path));
}

function definitionFinder(graph: Graph, bodiesOf: (file: SourceFile) => Bodies): Extraction['definitionAt'] {
  const { program } = graph;
  const defined = memoize((symbol: number): Defined | undefined => {
    const [file, { kind, name, nameStart }] = [program.fileOf(symbol), program.definition(symbol)];
    const isOverloaded = file.facts.definitions.some(
      (it) => it.name === name && it.kind === kind && it.nameStart !== nameStart && kind === 'function',
    );
    const signature = file.role === 'prelude' || isOverloaded ? undefined : bodiesOf(file).signatureAt(nameStart);
    return signature && { file, kind, name, signature };
  });
  return (file, offset) => {
    const symbols = new Set(bindingsOf(graph, file).get(offset));
    return symbols.size === 1 ? defined([...symbols][0]!) : undefined;
  };
}

/** A refusal becomes a task, so it must say where the copies are. */
function explained<T>(view: View, sites: readonly Site[], action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    const places = listed(sites.map(({ file, span }) => placeName(view, file, span)));
    throw new ReforgeError(error.code, `${error.problem} (${places})`, error.remedy);
  }
}

function nameOf(rules: Extracting, extraction: Extraction, given: string | undefined): string | undefined {
  const { graph, copies, home, names, slots } = extraction;
  const units = new Set(copies.map(({ file }) => rules.unitOf(file)));
  // A method could override another, or be overridden, from anywhere.
  const isRival = (symbol: number) =>
    home === 'method' ? graph.isMemberLike(symbol) : units.has(rules.unitOf(graph.program.fileOf(symbol)));
  const isUnused = (name: string) =>
    isFree(copies, name, ({ source }) => (home === 'method' ? source.code.replaceAll('.', ' ') : source.code)) &&
    !graph.program.byName.get(name)?.some(isRival) &&
    ![...names, ...slots.map((it) => it.name)].includes(name);
  if (given !== undefined && !isUnused(given))
    throw new ReforgeError(
      'INVALID_NAME',
      `${given} is no valid name, or is in use beside the copies`,
      'choose another name',
    );
  return (
    given ??
    namesFor(extraction)
      .map((it) => rules.nameFor(it, extraction))
      .find(isUnused)
  );
}

function lackOfName(view: View, copies: readonly Copy[]): ReforgeError {
  const places = listed(copies.map(({ file, region }) => placeName(view, file, region)));
  return new ReforgeError(
    'NEEDS_NAME',
    `${places} can become one function, but nothing in the code says what to call it`,
    `call merge_duplicates again with a name that says what those lines do${copies[0]!.region.traits.has('hook') ? ', starting with use' : ''}`,
  );
}

async function checkSyntax(draft: Draft, copies: readonly Copy[]): Promise<void> {
  const { program } = (await previewOf(draft)).graph;
  const broken = copies.find(
    ({ file }) => (program.fileAt(file.path)?.facts.gaps.length ?? Infinity) > file.facts.gaps.length,
  );
  if (broken) refuse(`${draft.view.show(broken.file.path)} could not be read after the extraction`);
}

function placeName(view: View, file: SourceFile, { start, end }: Span): string {
  return `${view.show(file.path)}:${lineOf(file, start)}-${lineOf(file, end - 1)}`;
}
