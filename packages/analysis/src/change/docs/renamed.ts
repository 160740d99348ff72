// Writes a symbol's new name where a document or a comment plainly means it.
import { findLineStarts, isPlainWord, lineAt, type Span } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { memoize } from '../../base/collections.ts';
import { withoutExtension } from '../../base/paths.ts';
import { listed, wordsIn } from '../../base/words.ts';
import type { RenameDraft } from '../../edit/rename/rename-draft.ts';
import type { Subject } from '../../edit/rename/subject.ts';
import { contains, distinct, spanFrom } from '../../edit/text/spans.ts';
import { isTypeKind, NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { importsIn, isInText, isLike, nameOfItem } from './examples.ts';
import { reword } from './markup.ts';
import { MovedPaths } from './old-paths.ts';
import { type Code, filesMentioning, Prose } from './prose.ts';

const QUALIFIER = /(?:[\w$]+(?:\(\))?(?:\.|::|#))+$/;
const OF_MEMBER = /meth|attr|property|members/;
const LISTED = 5;

/** By file, the offsets at which code goes on writing the old name for something else. */
type Kept = ReadonlyMap<string, readonly number[]>;

/** Returns the offsets that it has rewritten, by file. */
export async function renameInDocs(
  draft: RenameDraft,
  subject: Subject,
  kept: Kept,
): Promise<Map<string, Set<number>>> {
  const { view } = draft;
  const { graph, name, newName } = subject;
  const mentions = new Mentions(subject, kept);
  const paths = new MovedPaths(graph.tree, draft.moves);
  const word = new RegExp(`(?<![\\w$/-])${escapeRegExp(name)}(?![\\w$/]|-\\w)`, 'g');
  const edited = new Map(draft.alterations.map(({ file, spans }) => [file, spans]));
  const done = new Map<string, Set<number>>();
  const left = new Set<string>();
  for (const path of filesMentioning(view, [name])) {
    if ((graph.program.fileAt(path)?.family ?? subject.home.family) !== subject.home.family) continue;
    const prose = await Prose.of(path, graph.texts.read(path));
    const verdicts = [...prose.text.matchAll(word)].map(({ index }) => ({
      ...spanFrom(index, name),
      text: newName,
      isMeant: mentions.means(prose, index),
    }));
    const isOpen = ({ start, end }: Span) => !edited.get(path)?.some((it) => it.start < end && start < it.end);
    const edits = distinct([...verdicts.filter(({ isMeant }) => isMeant), ...paths.editsIn(prose, path, path)]);
    const made = new Set(reword(draft, prose, edits.filter(isOpen)).map(({ start }) => start));
    done.set(path, made);
    const starts = findLineStarts(prose.text);
    for (const { start, isMeant } of prose.isDocument ? verdicts : [])
      if (!made.has(start) && isMeant !== false && (!isPlainWord(name) || prose.codeAt(start)))
        left.add(`${view.show(path)}:${lineAt(starts, start)}`);
  }
  if (left.size > 0) draft.warn(`Documents still say ${name}: ${listed([...left], LISTED)}.`);
  return done;
}

class Mentions {
  readonly #subject: Subject;
  readonly #namesakes: readonly SymbolId[];
  /** Code writes the name for something else too: for anything, such as a parameter, and for something that it calls. */
  readonly #isAlsoWritten: boolean;
  readonly #isAlsoCalled: boolean;

  constructor(subject: Subject, kept: Kept) {
    const { graph, name } = subject;
    this.#subject = subject;
    this.#namesakes = graph.program.byName.get(name)!.filter((it) => graph.program.definition(it).kind !== 'impl');
    const next = [...kept].flatMap(([path, offsets]) => offsets.map((it) => graph.texts.read(path)[it + name.length]));
    this.#isAlsoWritten = next.length > 0;
    this.#isAlsoCalled = next.includes('(');
  }

  /** False if the place means something else, and undefined if that cannot be told. */
  means(prose: Prose, offset: number): boolean | undefined {
    const { name, home, graph } = this.#subject;
    const code = prose.codeAt(offset);
    const [before, after] = [
      prose.lineBefore(offset),
      prose.text.slice(offset + name.length, offset + name.length + 80),
    ];
    const extension = /^\.\w+/.exec(after)?.[0];
    const isFileName = extension && graph.tree.named(name + extension).length > 0;
    if (isFileName || /\w:\/\/\S*$|\]\([^)\s]*$/.test(before) || code?.tag === 'diff') return false;
    if (code?.kind === 'reference' && /^mod|module$/.test(code.tag)) return false;
    const qualifiers = QUALIFIER.exec(before)?.[0].match(/[\w$]+/g);
    if (qualifiers) return this.#qualified(prose, offset, qualifiers, code !== undefined || after.startsWith('('));
    if (code?.kind === 'reference') return this.#referred(prose, offset, code);
    if (code?.kind === 'example') return isLike(code, home) ? this.#inExample(prose, offset, before, after) : undefined;
    const isCall = after.startsWith(code ? '(' : '()');
    return (code || isCall) && this.#isUnmistakable(isCall) ? true : this.#imported(prose, offset, true);
  }

  /** Whether the name alone tells what is meant. */
  #isUnmistakable(isCall: boolean): boolean {
    const { name, hasNamesakes, isMember, isType } = this.#subject;
    // `Total` is as common a word as `total`, but for the name of a type.
    const isCommon =
      hasNamesakes || (isPlainWord(name.toLowerCase()) && !/\B[A-Z]/.test(name) && (isMember || !isType));
    return !isCommon && !(isCall ? this.#isAlsoCalled : this.#isAlsoWritten);
  }

  /** True if all of them are renamed, and false if none is. */
  #verdictOn(symbols: readonly SymbolId[]): boolean | undefined {
    const ours = symbols.filter((it) => this.#subject.symbols.has(it)).length;
    return ours === 0 ? false : ours === symbols.length ? true : undefined;
  }

  #holderOf(symbol: SymbolId): SymbolId {
    return this.#subject.graph.evaluator.holderOf(symbol);
  }

  #qualified(prose: Prose, offset: number, qualifiers: string[], isCode: boolean): boolean | undefined {
    const { graph, isMember } = this.#subject;
    const last = qualifiers.at(-1)!;
    const inModule = this.#namesakes.filter((it) => this.#holderOf(it) === NO_SYMBOL && this.#isIn(it, qualifiers));
    const inType = this.#membersOf((type) => type === last, qualifiers.slice(0, -1));
    if (inModule.length + inType.length > 0) return this.#verdictOn([...inModule, ...inType]);
    if (!isMember || graph.program.byName.get(last)?.some((it) => isTypeKind(graph.program.definition(it).kind)))
      return isMember || qualifiers.length > 1 ? false : undefined;
    if (!isCode) return undefined;
    if (/^(?:self|this|cls)$/.test(last) && this.#isInOwner(prose, offset)) return true;
    // An instance is made in the same text, or is named for its type.
    const made = new RegExp(`\\b${escapeRegExp(last)} *:?= *(?:new |&)?(?:\\w+\\.)*([A-Z][\\w$]*)[({]`).exec(
      prose.text,
    )?.[1];
    const ofInstance = this.#membersOf(
      (type) => (made ? type === made : wordsIn(type).join() === wordsIn(last).join()),
      [],
    );
    if (ofInstance.length > 0) return this.#verdictOn(ofInstance);
    return this.#subject.hasNamesakes || this.#isAlsoCalled ? undefined : true;
  }

  /** The namesakes that a type has, of its own or by inheritance. */
  #membersOf(isType: (name: string) => boolean, modules: readonly string[]): SymbolId[] {
    const { program, hierarchy } = this.#subject.graph;
    return this.#namesakes.filter((it) => {
      const holder = this.#holderOf(it);
      const types = holder === NO_SYMBOL ? [] : [holder, ...hierarchy.descendants(holder)];
      return types.some((type) => isType(program.definition(type).name) && this.#isIn(type, modules));
    });
  }

  /** Whether the names are among those of the symbol's project, folders and file, in that order. */
  #isIn(symbol: SymbolId, modules: readonly string[]): boolean {
    const places = this.#placesOf(symbol);
    let at = 0;
    return modules.every((it) => {
      at = places.indexOf(it, at) + 1;
      return at > 0;
    });
  }

  readonly #placesOf = memoize((symbol: SymbolId) => {
    const { path, project, role } = this.#subject.graph.program.fileOf(symbol);
    return role === 'prelude' ? [] : [...(project?.name?.split('/') ?? []), ...withoutExtension(path).split('/')];
  });

  #isInOwner({ path }: Prose, offset: number): boolean {
    const { program } = this.#subject.graph;
    return [...this.#subject.owners].some(
      (it) => program.fileOf(it).path === path && contains(program.definition(it), offset),
    );
  }

  #referred(prose: Prose, offset: number, { tag, start, end }: Code): boolean | undefined {
    const { isMember, home, graph } = this.#subject;
    const whole = prose.text.slice(start, end);
    // In `title <target>` the title follows the target, and a signature's parameters are no references.
    const target = whole.lastIndexOf(this.#subject.name);
    if (whole.includes('<') && start + target > offset) return this.means(prose, start + target);
    if (prose.text.slice(start, offset).includes('(')) return undefined;
    if (isMember && this.#isInOwner(prose, offset)) return true;
    const wantsMember = OF_MEMBER.test(tag);
    const module = prose.moduleAt(offset)?.split('.');
    const fitting = this.#namesakes.filter(
      (it) =>
        graph.program.fileOf(it).family === home.family &&
        graph.program.fileOf(it).role !== 'test' &&
        (/^(?:obj|any|autosummary|members)$/.test(tag) || wantsMember === (this.#holderOf(it) !== NO_SYMBOL)),
    );
    const isNear = (it: SymbolId) => (module ? this.#isIn(it, module) : graph.program.fileOf(it).path === prose.path);
    const near = fitting.filter(isNear);
    if (near.length > 0) return this.#verdictOn(near);
    return module || this.#isAlsoCalled ? undefined : this.#verdictOn(fitting);
  }

  #inExample(prose: Prose, offset: number, before: string, after: string): boolean | undefined {
    const imported = this.#imported(prose, offset, false);
    const isCall = after.startsWith('(');
    if (imported === false) return false;
    if (isInText(before)) return isCall && this.#isUnmistakable(true) ? true : undefined;
    const isKey = /^(?:=(?!=)|\??:)/.test(after) && /[({,]\s*$|^\s+$/.test(before);
    if (!this.#subject.isMember && (isKey || /(?<!\.)\.$/.test(before))) return undefined;
    return imported ?? (this.#isUnmistakable(isCall) || undefined);
  }

  /** Goes by the last import of the name above the offset. `mustHold` asks that the offset is in that import. */
  #imported(prose: Prose, offset: number, mustHold: boolean): boolean | undefined {
    const { name, isMember } = this.#subject;
    const found = importsIn(prose).findLast(
      (it) => it.start <= offset && it.items.some((item) => nameOfItem(item) === name),
    );
    if (!found || (mustHold && !contains(found, offset))) return undefined;
    if (contains(found.module, offset) || isMember) return contains(found, offset) ? false : undefined;
    const modules = found.module.text
      .replace(/\.[cm]?[jt]sx?$/, '')
      .split(/[./]/)
      .filter((it) => /\w/.test(it));
    const offered = this.#namesakes.filter((it) => this.#holderOf(it) === NO_SYMBOL && this.#isIn(it, modules));
    const isRedefined = new RegExp(`\\b(?:def|class|function|const|let|var) +${escapeRegExp(name)}\\b`).test(
      prose.text,
    );
    const isAliased = !found.items.includes(name) && !found.items.includes(`type ${name}`);
    const verdict = this.#verdictOn(offered);
    return verdict && !contains(found, offset) && (isRedefined || isAliased) ? undefined : verdict;
  }
}
