// The symbols that a commit removed and that were unused before it. Judged by names alone, never by Reforge's graph.
import {
  DefinitionFlag,
  type DefinitionKind,
  dialectOf,
  type FileFacts,
  isListing,
  type Language,
  languageOf,
  lineAt,
  parseText,
  TOP_LEVEL,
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

interface Version {
  definitions: (RemovedSymbol & Span)[];
  uses: { name: string; offset: number }[];
  /** Where each imported name comes from. */
  imports: Map<string, string>;
}

const NO_SYMBOLS: readonly DefinitionKind[] = ['constructor', 'impl', 'module'];
const NAMED = /^(?!_$|default$)#?[\p{L}_$]/u;
const WORD = /[\p{L}\p{N}_$]+/gu;
const WORD_HERE = /#?[\p{L}\p{N}_$]+/uy;
/** Their words use nothing. */
const PROSE = /\.(md|rst|txt|pot?|lock|sum|s?css|snap|svg)$|(^|\/)(locales?|lang|i18n|translations)\/|-lock\./i;

export async function unusedRemovals(changed: readonly ChangedFile[]): Promise<RemovedSymbol[]> {
  const files = await Promise.all(
    changed
      .filter(({ file }) => !PROSE.test(file))
      .map(async ({ file, before, after }) => ({ before: await read(file, before), after: await read(file, after) })),
  );
  const added = new Set(files.flatMap(({ before, after }) => onlyIn(after, before).map(nameOf)));
  const lostUses = new Set<string>();
  const usesWithin = new Map<RemovedSymbol, string[]>();
  for (const { before, after } of files) {
    const removed = onlyIn(before, after);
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
    for (const [name, lost] of balance) if (lost > 0) lostUses.add(name);
  }
  // What a moved or a used symbol named was in use too. A set's loop sees what is added to it.
  const inUse = new Set([...added, ...lostUses]);
  for (const name of inUse)
    for (const [symbol, names] of usesWithin) if (nameOf(symbol) === name) for (const it of names) inUse.add(it);
  return [...usesWithin.keys()]
    .filter((symbol) => !inUse.has(nameOf(symbol)))
    .map(({ file, path, kind, language, line }) => ({ file, path, kind, language, line }));
}

export function nameOf({ path }: Pick<RemovedSymbol, 'path'>): string {
  return path.at(-1)!;
}

/** The outermost definitions that the other version lacks. */
function onlyIn(version: Version, other: Version): Version['definitions'] {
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
  const definitions = facts.definitions.flatMap(({ name, kind, flags, start, end, nameStart }, at) =>
    !NAMED.test(name) || NO_SYMBOLS.includes(kind) || flags & DefinitionFlag.Local
      ? []
      : { file, path: pathOf(at), kind, language, line: lineAt(facts.lineStarts, nameStart), start, end },
  );
  const imports = new Map(facts.imports.map(({ alias, specifier }) => [alias, specifier]));
  return { definitions, uses: usesIn(facts, text), imports };
}

/** An import, an export list and an assignment read nothing. */
function usesIn({ references }: FileFacts, text: string): Version['uses'] {
  return Array.from({ length: references.count }, (_, row) => row).flatMap((row) => {
    const [use, offset] = [references.use(row), references.offset(row)];
    WORD_HERE.lastIndex = offset;
    const name = WORD_HERE.exec(text)?.[0];
    return name === undefined || isListing(use) || use === Use.Write ? [] : { name, offset };
  });
}
