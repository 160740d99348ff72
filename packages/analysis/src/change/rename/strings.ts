// Decides whether a string that holds the old name looks the symbol up.
import { isPlainWord, type Occurrence, UNKNOWN, Want } from '@reforge/parser';
import { baseName, withoutExtension } from '../../base/paths.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Value } from '../../graph/resolve/values.ts';
import { supportOf } from '../../languages/index.ts';
import { isUntyped } from './carriers.ts';
import { conventionsOf } from './conventions.ts';
import { type Decision, meaningOf, WHOLE } from './decision.ts';
import { hasNamesakes, mayBeShown, type Rename } from './rename.ts';

type Text = Extract<Occurrence, { role: 'string' }>;

const REACH = 200;
/** Python declares these by a call that is told the name again. */
const SELF_NAMING = /(?:^|\.)(?:TypeVar(?:Tuple)?|ParamSpec|NewType|[nN]amed[tT]uple|TypedDict|Enum)$/;
/** Calls that take an object, and then the name of one of its members. */
const LOOKUPS =
  /(?:^|\.)(?:(?:get|set|has|del)attr|patch\.object|spyOn|replaceProperty|mock\.(?:method|getter)|(?:sinon|sandbox|cy)\.(?:stub|spy|replace)|Reflect\.(?:get|set|has)|hasOwn)$/;
const PATCHES = /(?:^|\.)(?:patch|monkeypatch\.(?:set|del)attr)$/;
const REFLECTS = /(?:ByName|get(?:Declared)?(?:Field|Method)|[sg]etField|invokeMethod|attrgetter|methodcaller)$/;
const EVALUATES = /(?:^|\.)(?:eval|exec|Function|timeit|compile|runIn\w+|evaluate)$/;
/** What opens a part of a template that is evaluated, and has not been closed. */
const IN_TEMPLATE = /(?:\{[{%]|[$#]\{)[^}]*$|(?:[([*:@]|\bv-|\bon)[\w.:()[\]-]+=\\?["'][^"']*$/;
/** Python's `{point.name}`, and `{name}` and `%(name)s`, which are filled from a mapping. */
const FORMAT_ATTRIBUTE = /\{[\w.[\]]*\.$/;
const FORMAT_KEY = /(?:\{|%\()$/;

export class Strings {
  readonly #rename: Rename;
  /** The name is known to leave the code, so that even a key of plain data may be it. */
  readonly #isExposed: boolean;
  /** Some code takes a member or an export by a name that it is given. */
  readonly #isComputed: boolean;

  constructor(rename: Rename, isExposed: boolean, isComputed: boolean) {
    this.#rename = rename;
    this.#isExposed = isExposed;
    this.#isComputed = isComputed;
  }

  decide(file: SourceFile, occurrence: Text): Decision {
    const { subject, draft } = this.#rename;
    const { offset, start, end, call } = occurrence;
    const text = draft.textOf(file.path);
    const before = text.slice(Math.max(start, offset - REACH), offset).replace(/^[a-zA-Z]*["'`]+/, '');
    const after = text.slice(offset + subject.name.length, Math.min(end, offset + REACH)).replace(/["'`]+$/, '');
    // `$name` is another word, unless the language reads it as this one.
    if (before.endsWith('$') && file.family === 'javascript') return undefined;
    if (before === '' && after === '') return this.#whole(file, occurrence);
    if (before.endsWith('}.') && PATCHES.test(call?.name ?? '')) return lookedUp;
    // The name of a file, such as `pay.js`.
    if (/^\.\w+$/.test(after) && subject.graph.tree.paths.some((it) => baseName(it) === subject.name + after))
      return undefined;
    if (!this.#isReachable()) return this.#isInTemplate(file, occurrence, before) ? inTemplate : undefined;
    if (/^[\w$.:#@/-]*[.:#$]$|^$/.test(before) && /^(?:[.:#][\w$.:#]+)?$/.test(after))
      return this.#dotted(file, occurrence, before, after);
    if (this.#isInTemplate(file, occurrence, before)) return inTemplate;
    const isCode = EVALUATES.test(call?.name ?? '') || /\bimport |>>> /.test(before) || /^ import /.test(after);
    if (isCode && !/[-/]$/.test(before)) return { doubt: 'code in a string holds the name', concern: 'lookup' };
    const isExpression =
      occurrence.place === 'annotation' && /[#@.=(]$|\w:$|\b(?:from|join|new|update) $/i.test(before);
    const isQuery = file.family === 'jvm' && /Query$/.test(call?.name ?? '');
    const isOurs = !subject.isMember || this.#isExposed || /[.=:]$/.test(before);
    if ((isExpression || isQuery) && isOurs)
      return { doubt: 'an expression in a string holds the name', concern: 'lookup' };
    return this.#isExposed && subject.isMember && !isPlainWord(subject.name) ? inText : undefined;
  }

  #whole(file: SourceFile, occurrence: Text): Decision {
    const { subject, instances } = this.#rename;
    const { graph } = subject;
    const { offset, start, call, place } = occurrence;
    // `object['name']` is a reference, which starts at the quote.
    if (subject.has(subject.boundAt(file, start))) return WHOLE;
    if (subject.boundAt(file, offset).length > 0 || subject.boundAt(file, start).length > 0) return undefined;
    if (file.language === 'python' && this.#namesItself(file, occurrence)) return WHOLE;
    const isLookup = place === 'picked' || (call ? LOOKUPS.test(call.name) : this.#isTested(file, occurrence));
    if (isLookup) {
      const object = graph.evaluator.evaluate(file, occurrence.object);
      const meaning = meaningOf(subject, file, object);
      if (meaning !== 'unknown') return meaning === 'ours' ? WHOLE : undefined;
      const isPossible = subject.isMember
        ? instances?.escapes || instances?.has(file, offset)
        : this.#isComputed || this.#rename.isPlugin;
      const isUnknown = occurrence.object === UNKNOWN || isUntyped(graph, object, 0);
      return isPossible || (isUnknown && !hasNamesakes(subject)) ? lookedUp : undefined;
    }
    if (place === 'annotation' && conventionsOf(file).routes.test(call?.name ?? '')) return undefined;
    if (REFLECTS.test(call?.name ?? '')) return subject.isMember ? lookedUp : undefined;
    if (this.#isExposed && subject.isMember) return inText;
    if (!this.#isReachable() || (place === 'index' && !this.#isComputed)) return undefined;
    if (!subject.isMember) {
      // JavaScript has no way to find an export by its name, but through its module.
      const isPlain = file.family === 'javascript' || (isPlainWord(subject.name) && !this.#isDecorated());
      const isDeclared = file.language === 'python' && SELF_NAMING.test(call?.name ?? '');
      return this.#isComputed || !(isPlain || isDeclared) ? inText : undefined;
    }
    return this.#isComputed ? inText : this.#member(file, occurrence);
  }

  /** The bare name of a member that no code of the repository takes by a computed name. */
  #member(file: SourceFile, occurrence: Text): Decision {
    const { subject, instances } = this.#rename;
    const { graph } = subject;
    const { offset, call } = occurrence;
    const isAfterOwner = instances?.carriers.holds(graph.evaluator.evaluate(file, occurrence.object)) ?? false;
    const isNear = instances?.has(file, offset) ?? true;
    if (isAfterOwner || (isNear && call?.name.endsWith('.hasOwnProperty'))) return lookedUp;
    // Outside code that has an instance may be told the name from anywhere.
    const isPrivate = !subject.some(({ visibility }) => visibility !== 'private');
    const isLikely = (instances?.escapes ?? true) && (isNear || !(isPrivate || hasNamesakes(subject)));
    const isOwnValue = subject.some(
      ({ start, end }, it) => graph.program.fileOf(it) === file && start < offset && offset < end,
    );
    const reason = isLikely && !isOwnValue ? 'a string holds the name' : undefined;
    // A compiler can tell whether the string is a key of the type.
    if (file.language === 'typescript') return { reason, clearedBy: 'here', half: 'whole' };
    return reason || (file.family === 'jvm' && !isPrivate && !hasNamesakes(subject)) ? inText : undefined;
  }

  /** Such as `shop.price.total` and `app:create`. */
  #dotted(file: SourceFile, { call, offset }: Text, before: string, after: string): Decision {
    const { subject, instances } = this.#rename;
    const { program } = subject.graph;
    const parts = before.split(/[.:#$/]+/).filter(Boolean);
    if (file.language === 'python' && parts.length > 0) {
      const targets = pythonPath(this.#rename, file, parts).map((it) => meaningOf(subject, file, it));
      if (targets.includes('ours')) return PATCHES.test(call?.name ?? '') ? WHOLE : lookedUp;
      if (targets.includes('other')) return undefined;
    }
    const isQualified = subject.some((_, symbol) => qualifiersOf(this.#rename, symbol).includes(parts.at(-1) ?? ''));
    if (isQualified || (this.#isDecorated() && after === '' && parts.length === 1)) return lookedUp;
    if (subject.isMember)
      return this.#isExposed || this.#isComputed || (instances?.has(file, offset) && !hasNamesakes(subject))
        ? inText
        : undefined;
    const isType =
      subject.some(({ kind }) => kind === 'class') && program.fileOf([...subject.family][0]!).family !== 'javascript';
    return isType || (this.#isComputed && !isPlainWord(subject.name)) ? inText : undefined;
  }

  #isInTemplate(file: SourceFile, { offset }: Text, before: string): boolean {
    const { subject, instances } = this.#rename;
    if (file.language === 'rust') return false;
    if (file.language === 'go') return subject.isMember && /\{\{[^}]*\.$/.test(before) && mayBeShown(this.#rename);
    const isNear = !hasNamesakes(subject) || (instances?.has(file, offset) ?? false);
    if (file.language === 'python' && FORMAT_ATTRIBUTE.test(before))
      return subject.isMember ? isNear || !subject.hasRivals : this.#isComputed;
    if (file.language === 'python' && FORMAT_KEY.test(before) && !before.endsWith('{{'))
      return this.#isComputed || this.#isExposed;
    if (!IN_TEMPLATE.test(before) || !this.#isReachable()) return false;
    return subject.isMember ? isNear || !subject.hasRivals : this.#isComputed || /\bon\w+=/.test(before);
  }

  /** A `TypeVar` is told its own name, and a class lists its fields in `__slots__`. */
  #namesItself(file: SourceFile, { offset, call }: Text): boolean {
    const { subject } = this.#rename;
    const { program } = subject.graph;
    const holds = (symbol: SymbolId) =>
      program.definition(symbol).start < offset && offset < program.definition(symbol).end;
    return subject.definedIn(file).some((symbol) => {
      if (holds(symbol)) return SELF_NAMING.test(call?.name ?? '');
      const holder = program.parent(symbol);
      return (
        holder !== NO_SYMBOL && ['__slots__', '__match_args__'].some((it) => program.children(holder, it).some(holds))
      );
    });
  }

  /** JavaScript's `'name' in object`. */
  #isTested(file: SourceFile, { end }: Text): boolean {
    return file.family === 'javascript' && /^\s+in\s/.test(this.#rename.draft.textOf(file.path).slice(end, end + 8));
  }

  /** A decorator may enter a function in a table, as a route is for `url_for('index')`. */
  #isDecorated(): boolean {
    return this.#rename.subject.some(({ decorators, kind }) => decorators.length > 0 && kind === 'function');
  }

  #isReachable(): boolean {
    const { graph, family } = this.#rename.subject;
    const [symbol] = family;
    return this.#isExposed || supportOf(graph.program.fileOf(symbol!).language).isReachableByName(graph, symbol!);
  }
}

const lookedUp: Decision = { doubt: 'a string may look it up by its name', concern: 'lookup' };
const inTemplate: Decision = { doubt: 'a template in a string holds the name', concern: 'lookup' };
const inText: Decision = { doubt: 'a string holds the name', concern: 'text' };

/** The names that may stand before the symbol's in a path: those of its type, its module and its folders. */
export function qualifiersOf({ subject: { graph } }: Rename, symbol: SymbolId): string[] {
  const holder = graph.evaluator.holderOf(symbol);
  const path = withoutExtension(graph.program.fileOf(symbol).path).split('/');
  return holder === NO_SYMBOL ? path.slice(-3) : [graph.program.definition(holder).name];
}

/** What a dotted path that starts with a module of the repository may lead to. */
function pythonPath({ subject: { graph } }: Rename, from: SourceFile, parts: readonly string[]): Value[] {
  return graph.files.flatMap((file) => {
    const module = `/${withoutExtension(file.path).replace(/\/__init__$/, '')}`;
    const length = parts.findLastIndex((_, at) => module.endsWith(`/${parts.slice(0, at + 1).join('/')}`)) + 1;
    if (file.language !== 'python' || length === 0) return [];
    let value: Value | undefined = graph.evaluator.resolverOf(file).moduleOf(file);
    for (const part of parts.slice(length)) value &&= graph.evaluator.findMember(value, part, Want.Any, from);
    return value ?? [];
  });
}
