// Writes the new name into each file, and notes what it leaves for review.

import { dialectOf, findOccurrences, isPlainWord, type Occurrence } from '@reforge/parser/internal';
import { listed } from '../../base/words.ts';
import type { Decision, Half } from '../../edit/rename/decision.ts';
import type { Rename } from '../../edit/rename/rename.ts';
import { type Concern, RenameDraft } from '../../edit/rename/rename-draft.ts';
import type { Subject } from '../../edit/rename/subject.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { Renaming, SiteRules } from '../../languages/contract/renaming.ts';
import { renameInDocs } from '../docs/renamed.ts';
import { Sites } from './sites.ts';

const LINK_REACH = 80;
const LISTED_COMMENTS = 5;

/** The places in one file that keep the old name. */
interface Kept {
  /** Comments, titles and messages. */
  prose: number[];
  /** Code that means something else, or may. */
  code: number[];
  doubts: { offset: number; concern: Concern; doubt: string }[];
}

/** `users` are the files whose comments are worth a warning. */
export async function rewriteFiles(
  rename: Rename,
  rules: Renaming,
  users: ReadonlySet<SourceFile>,
  signal: AbortSignal | undefined,
): Promise<void> {
  const { subject, draft } = rename;
  const { graph, name, home } = subject;
  const kept = new Map<SourceFile, Kept>();
  for (const file of graph.files) {
    signal?.throwIfAborted();
    if (file.family === home.family && graph.texts.read(file.path).includes(name))
      kept.set(file, await rewriteFile(rename, rules, file));
  }
  const reworded = await renameInDocs(draft, subject, new Map([...kept].map(([{ path }, { code }]) => [path, code])));
  const comments = new Set<string>();
  for (const [file, { prose, doubts }] of kept) {
    const isLeft = (offset: number) => !reworded.get(file.path)?.has(offset);
    for (const { offset, concern, doubt } of doubts) if (isLeft(offset)) draft.doubt(file.path, offset, concern, doubt);
    for (const offset of users.has(file) ? prose.filter(isLeft) : [])
      comments.add(`${draft.view.show(file.path)}:${lineOf(file, offset)}`);
  }
  if (comments.size > 0)
    draft.warn(`Comments or messages still say ${name}: ${listed([...comments], LISTED_COMMENTS)}.`);
}

async function rewriteFile(rename: Rename, rules: Renaming, file: SourceFile): Promise<Kept> {
  const { subject, draft, settled } = rename;
  const { name, newName } = subject;
  const text = draft.textOf(file.path);
  const occurrences = await findOccurrences(dialectOf(file.path)!, text, name);
  const sites = new Sites(rename, rules, file, occurrences);
  const decide = (occurrence: Occurrence): Decision => {
    const decision = sites.decide(occurrence);
    const isMeant = settled.get(RenameDraft.idOf(file.path, occurrence.offset));
    if (!decision || !('half' in decision) || isMeant === undefined) return decision;
    return isMeant ? { rename: decision.half } : undefined;
  };
  const decisions = new Map(occurrences.map((it) => [it.offset, decide(it)]));
  // A link to a name that nothing else bears can only mean this.
  const isLinked = (offset: number) =>
    !subject.hasRivals &&
    !subject.graph.program.byName.has(newName) &&
    rules.sites.docLink(file.language).test(text.slice(Math.max(offset - LINK_REACH, 0), offset));
  const { prose, doubts }: Omit<Kept, 'code'> = { prose: [], doubts: [] };
  for (const occurrence of occurrences) {
    const { offset, role } = occurrence;
    const decision = decisions.get(offset);
    if (!decision) {
      if (role === 'prose' && isLinked(offset)) draft.reword(file.path, offset, offset + name.length, newName);
      else if (role === 'prose' || (role === 'string' && !isPlainWord(name))) prose.push(offset);
    } else if ('rename' in decision) {
      draft.replace(file.path, ...replacementFor(occurrence, decision.rename, subject, text, decisions, rules.sites));
    } else if ('doubt' in decision) {
      doubts.push({ offset, ...decision });
    } else {
      draft.uncertain(file.path, offset, decision.half === 'key', decision);
    }
  }
  const isKept = ({ offset, role }: Occurrence) =>
    role !== 'prose' && role !== 'string' && !('rename' in (decisions.get(offset) ?? {}));
  return { prose, doubts, code: occurrences.filter(isKept).map(({ offset }) => offset) };
}

/** Uses that are bound to the symbol though they spell it otherwise, such as a tag. */
export function noteUnspelledUses({ draft, subject }: Rename): void {
  for (const { file, reference, offset } of subject.uses()) {
    const text = draft.textOf(file.path);
    const isSpelled = text.startsWith(subject.name, offset + Number(/^[`'"]/.test(text[offset]!)));
    if (!isSpelled && file.expressions.name(file.facts.references.expr(reference)) === subject.name)
      draft.doubt(file.path, offset, 'site', 'a use that does not spell the name');
  }
}

function replacementFor(
  occurrence: Occurrence,
  half: Half,
  { name, newName }: Subject,
  text: string,
  decisions: ReadonlyMap<number, Decision>,
  { allowsShorthands }: SiteRules,
): [number, number, string] {
  const { offset } = occurrence;
  const end = offset + name.length;
  if (occurrence.role === 'shorthand-attribute') {
    const { start, before, after } = occurrence;
    const spelledOut = half === 'key' ? before.replace(name, newName) + name : before + newName;
    return [start, occurrence.end, spelledOut + after];
  }
  if (half !== 'whole' && 'start' in occurrence && occurrence.start !== undefined) {
    const prefix = text.slice(occurrence.start, offset);
    return [occurrence.start, end, half === 'key' ? `${newName}: ${prefix}${name}` : `${name}: ${prefix}${newName}`];
  }
  const pair = 'pair' in occurrence ? occurrence.pair : undefined;
  // A pair whose halves now agree becomes a shorthand, as it will have been if the rename is being taken back.
  const agrees = pair?.other === newName && !decisions.has(offset === pair.key ? pair.value : pair.key);
  if (agrees && allowsShorthands.test(text) && prefersShorthands(text)) {
    const valueEnd = pair.value + (offset === pair.value ? name : newName).length;
    return [pair.key, valueEnd, text.slice(pair.start, pair.value) + newName];
  }
  return [offset, end, newName];
}

/** A file that has both styles goes by the more common. */
function prefersShorthands(text: string): boolean {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return count(/[{,]\s*(\w+): \1\s*(?=[,}])/g) <= count(/^ +\w+,$/gm);
}
