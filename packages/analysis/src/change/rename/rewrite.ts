// Writes the new name into one file, and notes what it leaves for review.
import { dialectOf, findOccurrences, isPlainWord, type Occurrence, Op } from '@reforge/parser';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import { accessorNames } from '../../languages/jvm/jvm-names.ts';
import type { Decision, Half } from './decision.ts';
import type { Rename } from './rename.ts';
import { RenameDraft } from './rename-draft.ts';
import { Sites } from './sites.ts';
import type { Strings } from './strings.ts';
import type { Subject } from './subject.ts';

/** What stands before the name in `{@link Name}` or `@see Type#name`, and in `[Name]` or ``[`Type::name`]``. */
const TAG_LINK = /@(?:link|linkplain|see|throws) +[\w.#]*$/;
const BRACKET_LINK = /(?<![\w\]#])\[`?[\w.:]*$/;

/** Returns the lines of the comments, titles and messages that keep the old name. */
export async function rewriteFile(rename: Rename, strings: Strings, file: SourceFile): Promise<number[]> {
  const { subject, draft, settled } = rename;
  const { name, newName } = subject;
  const text = draft.textOf(file.path);
  const occurrences = await findOccurrences(dialectOf(file.path)!, text, name);
  const sites = new Sites(rename, strings, file, occurrences);
  const decide = (occurrence: Occurrence): Decision => {
    const decision = sites.decide(occurrence);
    const isMeant = settled.get(RenameDraft.idOf(file.path, occurrence.offset));
    if (!decision || !('half' in decision) || isMeant === undefined) return decision;
    return isMeant ? { rename: decision.half } : undefined;
  };
  const decisions = new Map(occurrences.map((it) => [it.offset, decide(it)]));
  const prose: number[] = [];
  for (const occurrence of occurrences) {
    const { offset, role } = occurrence;
    const decision = decisions.get(offset);
    if (!decision) {
      if (role === 'prose' && isDocumented(subject, file, text, offset))
        draft.replace(file.path, offset, offset + name.length, newName);
      else if (role === 'prose' || (role === 'string' && !isPlainWord(name))) prose.push(lineOf(file, offset));
    } else if ('rename' in decision) {
      draft.replace(file.path, ...replacementFor(occurrence, decision.rename, subject, text, decisions));
    } else if ('doubt' in decision) {
      draft.doubt(file.path, offset, decision.concern, decision.doubt);
    } else {
      draft.uncertain(file.path, offset, decision.half === 'key', decision);
    }
  }
  return prose;
}

/** Uses that are bound to the symbol though they spell it otherwise: a property and its accessors, or a tag. */
export function rewriteOtherSpellings({ draft, subject }: Rename, file: SourceFile): void {
  const { graph, name, newName } = subject;
  const { expressions, facts } = file;
  const { exact } = graph.links(file);
  for (let at = 0; at < exact.count; at++) {
    if (!subject.family.has(exact.symbol(at))) continue;
    const [expr, offset] = [facts.references.expr(exact.reference(at)), facts.references.offset(exact.reference(at))];
    const written = expressions.name(expr);
    const isAliased = expressions.op(expr) === Op.Name && facts.imports.some(({ alias }) => alias === written);
    const text = draft.textOf(file.path);
    if (written === name && !text.startsWith(name, offset + Number(/^[`'"]/.test(text[offset]!))))
      draft.doubt(file.path, offset, 'site', 'a use that does not spell the name');
    if (written === name || written === '' || isAliased || (file.language !== 'java' && file.language !== 'kotlin'))
      continue;
    const isWrite = written.startsWith('set');
    const isFlag = written === `is${accessorNames(name, true)[0]!.slice('set'.length)}`;
    if (isFlag || accessorNames(name, isWrite)[0] === written) {
      const accessor = isFlag
        ? `is${accessorNames(newName, true)[0]!.slice('set'.length)}`
        : accessorNames(newName, isWrite)[0]!;
      draft.replace(file.path, offset, offset + written.length, accessor);
    } else if (!written.startsWith('component') && !facts.directives.some((it) => it.endsWith(` ${written}`))) {
      draft.doubt(file.path, offset, 'site', `${written} stands for it here`);
    }
  }
}

function replacementFor(
  occurrence: Occurrence,
  half: Half,
  { name, newName }: Subject,
  text: string,
  decisions: ReadonlyMap<number, Decision>,
): [number, number, string] {
  const { offset } = occurrence;
  const end = offset + name.length;
  if (occurrence.role === 'shorthand-attribute') {
    const { start, before, after } = occurrence;
    return [
      start,
      occurrence.end,
      half === 'key' ? before.replace(name, newName) + name + after : before + newName + after,
    ];
  }
  if (half !== 'whole' && 'start' in occurrence && occurrence.start !== undefined) {
    const prefix = text.slice(occurrence.start, offset);
    return [occurrence.start, end, half === 'key' ? `${newName}: ${prefix}${name}` : `${name}: ${prefix}${newName}`];
  }
  const pair = 'pair' in occurrence ? occurrence.pair : undefined;
  // A pair whose halves now agree becomes a shorthand, as it will have been if the rename is being taken back.
  if (pair?.other === newName && !decisions.has(offset === pair.key ? pair.value : pair.key) && usesShorthands(text)) {
    const valueEnd = pair.value + (offset === pair.value ? name : newName).length;
    return [pair.key, valueEnd, text.slice(pair.start, pair.value) + newName];
  }
  return [offset, end, newName];
}

/** A file that has both styles goes by the more common. */
function usesShorthands(text: string): boolean {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const spelledOut = count(/[{,]\s*(\w+): \1\s*(?=[,}])/g);
  return /\b(?:const|let|fn|import|export|class)\b|=>/.test(text) && spelledOut <= count(/^ +\w+,$/gm);
}

/** Go begins a doc comment with the name. A link to a name that nothing else bears can only mean this. */
function isDocumented(subject: Subject, file: SourceFile, text: string, offset: number): boolean {
  const { program } = subject.graph;
  const before = text.slice(Math.max(offset - 80, 0), offset);
  const opensDoc = (symbol: number) => {
    const { docStart, docEnd } = program.definition(symbol);
    return docStart < offset && offset < docEnd && /^\/\/ (?:An? |The )?$/.test(text.slice(docStart, offset));
  };
  if (file.language === 'go' && subject.definedIn(file).some(opensDoc)) return true;
  const hasBrackets = file.language === 'go' || file.language === 'rust' || file.language === 'kotlin';
  const isUnique = program.byName.get(subject.name)!.every((it) => subject.family.has(it));
  return isUnique && !program.byName.has(subject.newName) && (hasBrackets ? BRACKET_LINK : TAG_LINK).test(before);
}
