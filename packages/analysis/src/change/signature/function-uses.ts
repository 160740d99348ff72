// Finds the uses of a function or a method. It asks what a rename asks: which places that write the name mean it.
import { dialectOf, findOccurrences, isListing, type Occurrence } from '@reforge/parser/internal';
import { referencesByOffset } from '../../edit/references.ts';
import type { Rename } from '../../edit/rename/rename.ts';
import { RenameDraft } from '../../edit/rename/rename-draft.ts';
import { contains } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { Sites } from '../rename/sites.ts';
import { isUnaffected } from './calls.ts';
import { rewriteExample } from './examples.ts';
import { type Change, mayConcern } from './members.ts';
import { type Overload, overloadOf } from './overloads.ts';
import type { Uses } from './uses.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

const DOC_REACH = 4000;
const FIELD_REACH = 100;

/** A place that writes the name, and either means the function or may. */
export interface Mention {
  file: SourceFile;
  occurrence: Occurrence;
  decision: ReturnType<Sites['decide']>;
}

export async function findMentions(bench: Workbench, rename: Rename, signal?: AbortSignal): Promise<Mention[]> {
  const { name, home, graph } = rename.subject;
  const mentions: Mention[] = [];
  for (const file of graph.files) {
    signal?.throwIfAborted();
    if (file.family !== home.family || !graph.texts.read(file.path).includes(name)) continue;
    const occurrences = await findOccurrences(dialectOf(file.path)!, bench.textOf(file), name);
    const sites = new Sites(rename, supportOf(home.language).renaming, file, occurrences);
    for (const occurrence of occurrences) {
      const decision = sites.decide(occurrence);
      const isMeant = rename.settled.get(RenameDraft.idOf(file.path, occurrence.offset));
      const isSettled = decision && 'half' in decision && isMeant !== undefined;
      mentions.push({
        file,
        occurrence,
        decision: isSettled ? (isMeant ? { rename: decision.half } : undefined) : decision,
      });
    }
  }
  return mentions;
}

/** Functions that no hierarchy links to the family, such as the method of an object that is given for an interface. */
export async function implementationsAmong(
  bench: Workbench,
  mentions: readonly Mention[],
  known: readonly Overload[],
): Promise<Overload[]> {
  const found: Overload[] = [];
  for (const { file, occurrence, decision } of mentions) {
    if (!decision || !('rename' in decision) || occurrence.role !== 'key') continue;
    const syntax = (await bench.syntaxOf(file)).functions.find(({ names }) => names.includes(occurrence.offset));
    if (!syntax || known.some((it) => it.syntax === syntax)) continue;
    const index = file.facts.definitions.findIndex(({ nameStart }) => nameStart === occurrence.offset);
    found.push(overloadOf(bench, index < 0 ? known[0]!.symbol : file.firstSymbol + index, syntax, file));
  }
  return found;
}

export async function rewriteFunctionUses(
  bench: Workbench,
  change: Change,
  uses: Uses,
  rename: Rename,
  mentions: readonly Mention[],
): Promise<void> {
  const declared = new Set(
    [...change.members, ...change.rivals].flatMap(({ file, syntax }) => syntax.names.map((it) => `${file.id} ${it}`)),
  );
  const inText = new Set<string>();
  for (const mention of mentions) {
    const {
      file,
      occurrence: { offset, role },
      decision,
    } = mention;
    if (role === 'prose' || role === 'string') inText.add(`${file.id} ${offset}`);
    if (declared.has(`${file.id} ${offset}`) || role === 'label' || role === 'alias') continue;
    if (role === 'prose' || role === 'string') await takeText(bench, change, rename, mention);
    else if (decision && 'rename' in decision) await uses.take(file, offset);
    else if (decision) await noteUncertain(bench, change, uses, mention);
  }
  // Under another name, as after an import that renames it.
  for (const { file, offset } of rename.subject.uses()) {
    const keys = [offset, offset + 1].map((it) => `${file.id} ${it}`);
    if (!declared.has(keys[0]!) && !keys.some((it) => inText.has(it))) await uses.take(file, offset);
  }
  // A function inside another is a local variable.
  for (const { file, syntax } of change.members) {
    const locals = (await bench.syntaxOf(file)).locals.filter(({ start }) => syntax.names.includes(start));
    for (const { start } of locals.flatMap((it) => it.uses))
      if (!declared.has(`${file.id} ${start}`)) await uses.take(file, start);
  }
}

async function takeText(
  bench: Workbench,
  change: Change,
  { subject }: Rename,
  { file, occurrence, decision }: Mention,
): Promise<void> {
  const { offset, role } = occurrence;
  const text = bench.textOf(file);
  // A function's name in its own body is a label, as in a log.
  const isInside = change.members.some((it) => it.file === file && contains(it.syntax, offset));
  const isCalled = text[offset + subject.name.length] === '(';
  if (isCalled && signatureRulesOf(file).isInExample(text.slice(Math.max(offset - DOC_REACH, 0), offset))) {
    if (!mayConcern(change, text.slice(offset, text.indexOf('\n', offset)))) return;
    if (!(await rewriteExample(bench, change, subject, file, offset)))
      bench.draft.doubt(file.path, offset, 'text', 'an example that tests may run calls a function of this name');
  } else if (
    role === 'string' &&
    !isListed(file, offset) &&
    isLookup(decision, bench.graph.isDynamic(file) && !isInside) &&
    mayConcern(change, text)
  ) {
    bench.draft.doubt(
      file.path,
      offset,
      'lookup',
      'a string names it, so it may be called, replaced or watched by name',
    );
  }
}

/** As in a list of a module's public names. The reference may start at the quote. */
function isListed(file: SourceFile, offset: number): boolean {
  const row = referencesByOffset(file).get(offset) ?? referencesByOffset(file).get(offset - 1);
  return row !== undefined && isListing(file.facts.references.use(row));
}

/** Where types are checked, a string that merely holds the name calls nothing. */
function isLookup(decision: Mention['decision'], mayBeKey: boolean): boolean {
  if (!decision || 'rename' in decision) return decision !== undefined;
  return 'doubt' in decision ? mayBeKey || decision.concern === 'lookup' : decision.reason !== undefined;
}

async function noteUncertain(
  bench: Workbench,
  change: Change,
  uses: Uses,
  { file, occurrence: { offset }, decision }: Mention,
): Promise<void> {
  const site = await uses.siteAt(file, offset);
  // Where a field and a method may share a name, what is neither called nor referred to by a path is the field.
  const isField = !site && /\.\s*$/.test(bench.textOf(file, { start: Math.max(offset - FIELD_REACH, 0), end: offset }));
  const isCalled = /^\w+\s*[(<{:]/.test(bench.textOf(file, { start: offset, end: offset + FIELD_REACH }));
  if (isField && !isCalled && bench.graph.evaluator.resolverOf(file).semantics.separatesCallables) return;
  if (site ? isUnaffected(change, site) || (await uses.isOurs(site)) === false : !change.movesArguments) return;
  if ('doubt' in decision!) bench.draft.doubt(file.path, offset, decision.concern, decision.doubt);
  else if ('half' in decision!) bench.draft.uncertain(file.path, offset, false, decision);
}
