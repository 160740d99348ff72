// The symbols that a commit removed and that were unused before it. Judged by names alone, never by Reforge's graph.
import {
  DefinitionFlag,
  type DefinitionKind,
  dialectOf,
  Expressions,
  type FileFacts,
  isListing,
  type Language,
  languageOf,
  lineAt,
  parseText,
  TOP_LEVEL,
  UNKNOWN,
  Use,
} from '@reforge/parser/internal';

export interface ChangedFile {
  file: string;
  /** Empty where there was, or is, no such file. */
  before: string;
  after: string;
}

export interface RemovedSymbol {
  file: string;
  /** With the names of what encloses it. */
  path: string[];
  kind: DefinitionKind;
  language: Language;
  line: number;
}

interface Span {
  start: number;
  end: number;
}

interface Definition extends RemovedSymbol, Span {
  /** The type that it is a member of, if it is declared outside that type. */
  owner: string;
  /** By the language, a framework or a base class, so that no use of its name need exist. */
  isCalledUnnamed: boolean;
}

interface Version {
  definitions: Definition[];
  uses: { name: string; offset: number }[];
  /** Where each imported name comes from. */
  imports: Map<string, string>;
}

const NO_SYMBOLS: readonly DefinitionKind[] = ['constructor', 'impl', 'module'];
const NAMED = /^(?!_$|default$)#?[\p{L}_$]/u;
/** Entry points, routes, Python's special names, and the keys of a default export, such as a Vue component's `mounted`. */
const HOOK = /^(main|init|\w+\.Meta|GET|POST|PUT|PATCH|DELETE|default\.\w+)$|(^|\.)__\w+__$/;
const NOT_PRODUCT =
  /(^|\/)(\w*tests?|__\w+__|specs?|e2e|mocks?|fixtures?|examples?|migrations?|vendor|node_modules|dist)\/|[._-](test|spec|mock|pb|gen|min)\.|(^|\/)(test_|mock_|conftest)/i;
const TEST_MARK = /(^|:)test$/i;
const WORD = /[\p{L}\p{N}_$]+/gu;
const WORD_HERE = /#?[\p{L}\p{N}_$]+/uy;
/** Their words use nothing. */
const PROSE = /\.(md|rst|txt|pot?|lock|sum|s?css|snap|svg)$|(^|\/)(locales?|lang|i18n|translations)\/|-lock\./i;

export async function unusedRemovals(changed: readonly ChangedFile[]): Promise<RemovedSymbol[]> {
  const { usesWithin, inUse } = await compare(changed.filter(({ file }) => !PROSE.test(file)));
  const removed = [...usesWithin.keys()];
  const names = new Set(removed.filter(({ isCalledUnnamed }) => !isCalledUnnamed).map(nameOf));
  // A method that is declared apart from its type goes with that type, and an override with what it overrides.
  const headOf = (it: Definition) => (names.has(it.owner) ? it.owner : nameOf(it));
  for (const it of removed) if (it.isCalledUnnamed && !names.has(headOf(it))) inUse.add(nameOf(it));
  // What a moved or a used symbol named was in use too. A set's loop sees what is added to it.
  for (const name of inUse)
    for (const [symbol, used] of usesWithin) if (headOf(symbol) === name) for (const it of used) inUse.add(it);
  return removed
    .filter((it) => !inUse.has(nameOf(it)) && !it.isCalledUnnamed && !names.has(it.owner))
    .map(({ file, path, kind, language, line }) => ({ file, path, kind, language, line }));
}

/** The names that each removed definition used, and those that were added or lost a use elsewhere. */
async function compare(changed: readonly ChangedFile[]) {
  const inUse = new Set<string>();
  const usesWithin = new Map<Definition, string[]>();
  for (const { file, ...texts } of changed) {
    const [before, after] = [await read(file, texts.before), await read(file, texts.after)];
    for (const added of onlyIn(after, before)) inUse.add(nameOf(added));
    const removed = onlyIn(before, after).filter(({ path }) => !NOT_PRODUCT.test(file) && path[0] !== 'tests');
    for (const symbol of removed) usesWithin.set(symbol, []);
    const balance = new Map<string, number>();
    for (const { name, offset } of before.uses) {
      const user = removed.find(({ start, end }) => start <= offset && offset < end);
      if (user) usesWithin.get(user)!.push(name);
      else balance.set(name, (balance.get(name) ?? 0) + 1);
    }
    // A name that is now imported from elsewhere no longer means what it did.
    for (const { name } of after.uses)
      if (before.imports.get(name) === after.imports.get(name)) balance.set(name, (balance.get(name) ?? 0) - 1);
    for (const [name, lost] of balance) if (lost > 0) inUse.add(name);
  }
  return { usesWithin, inUse };
}

export function nameOf({ path }: Pick<RemovedSymbol, 'path'>): string {
  return path.at(-1)!;
}

/** The outermost definitions that the other version lacks. */
function onlyIn(version: Version, other: Version): Definition[] {
  const kept = new Set(other.definitions.map(({ path }) => path.join('.')));
  const gone = version.definitions.filter(({ path }) => !kept.has(path.join('.')));
  const isInside = (inner: Span, outer: Span) =>
    outer.start <= inner.start && inner.end <= outer.end && outer.end - outer.start > inner.end - inner.start;
  return gone.filter((it) => !gone.some((outer) => isInside(it, outer)));
}

async function read(file: string, text: string): Promise<Version> {
  const dialect = dialectOf(file);
  if (!dialect) {
    const uses = [...text.matchAll(WORD)].map((it) => ({ name: it[0], offset: it.index }));
    return { definitions: [], uses, imports: new Map() };
  }
  const facts = await parseText({ dialect, text });
  const pathOf = (at: number): string[] =>
    at === TOP_LEVEL ? [] : [...pathOf(facts.definitions[at]!.parent), facts.definitions[at]!.name];
  const language = languageOf(dialect);
  const expressions = new Expressions(facts);
  const ownerOf = ({ attachesTo, parent }: FileFacts['definitions'][number]): string =>
    attachesTo !== UNKNOWN
      ? expressions.path(attachesTo)
      : parent === TOP_LEVEL
        ? ''
        : ownerOf(facts.definitions[parent]!);
  const definitions = facts.definitions.flatMap((definition, at) => {
    const { name, kind, flags, start, end, nameStart } = definition;
    if (!NAMED.test(name) || NO_SYMBOLS.includes(kind) || flags & DefinitionFlag.Local) return [];
    if (definition.decorators.some((it) => TEST_MARK.test(it))) return [];
    const [path, line] = [pathOf(at), lineAt(facts.lineStarts, nameStart)];
    const isCalledUnnamed =
      (flags & (DefinitionFlag.Override | DefinitionFlag.Implicit)) > 0 || HOOK.test(path.join('.'));
    return { file, path, kind, language, line, start, end, owner: ownerOf(definition), isCalledUnnamed };
  });
  const imports = new Map(facts.imports.map(({ alias, specifier }) => [alias, specifier]));
  return { definitions, uses: usesIn(facts, text), imports };
}

/** An import, an export list, an assignment and the head of an `impl` read nothing. */
function usesIn({ references, definitions }: FileFacts, text: string): Version['uses'] {
  const blocks = definitions.filter(({ kind }) => kind === 'impl');
  return Array.from({ length: references.count }, (_, row) => row).flatMap((row) => {
    const [use, offset] = [references.use(row), references.offset(row)];
    if (blocks.some(({ start, signatureEnd }) => start <= offset && offset < signatureEnd)) return [];
    WORD_HERE.lastIndex = offset;
    const name = WORD_HERE.exec(text)?.[0];
    return name === undefined || isListing(use) || use === Use.Write ? [] : { name, offset };
  });
}
