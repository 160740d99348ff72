// What can be edited in a checkout. It asks the parser where declarations are, and never who uses them.
import fs from 'node:fs';
import path from 'node:path';
import { type Definition, DefinitionFlag, dialectOf, languageOf, lineAt, parseText } from '@reforge/parser/internal';
import { type Checkout, trackedFiles } from '../checkouts.ts';
import { SYNTAXES, type Syntax } from './syntax.ts';

export type Sort = 'function' | 'method' | 'type' | 'field' | 'variable';

export interface Subject extends Definition {
  sort: Sort;
  file: string;
  line: number;
  /** The file's imports and package clause. */
  header: string;
}

export interface Survey {
  syntax: Syntax;
  /** Every file in the checkout's main language. */
  texts: ReadonlyMap<string, string>;
  /** Those that are not tests, examples or the like. */
  editable: string[];
  /** Their declarations whose name is written somewhere else too. */
  subjects: Subject[];
  /** Names that are declared once. */
  unique: ReadonlySet<string>;
}

const ASIDE = /(?:^|[/._-])(?:tests?|spec|examples?|bench\w*|perf|docs?|fuzz|testdata|scripts)(?:[/._-]|$)/i;
const SORTS = new Map<string, Sort>([
  ['function', 'function'],
  ['method', 'method'],
  ['constructor', 'method'],
  ['class', 'type'],
  ['interface', 'type'],
  ['enum', 'type'],
  ['type', 'type'],
  ['field', 'field'],
  ['variable', 'variable'],
]);

/** Undefined where no edits can be written in the checkout's main language. */
export async function survey(checkout: Checkout): Promise<Survey | undefined> {
  const { syntax, ...found } = await surveyAny(checkout);
  return syntax && { syntax, ...found };
}

/** In any language. */
export async function surveyAny(checkout: Checkout): Promise<Omit<Survey, 'syntax'> & { syntax: Syntax | undefined }> {
  const languageIn = (file: string) => (dialectOf(file) ? languageOf(dialectOf(file)!) : undefined);
  const all = trackedFiles(checkout).filter(languageIn);
  const language = [...tally(all.map((it) => languageIn(it)!))].sort((a, b) => b[1] - a[1])[0]?.[0];
  const syntax = SYNTAXES.get(language ?? '');
  const files = all.filter((it) => languageIn(it) === language);
  const texts = new Map(files.map((it) => [it, fs.readFileSync(path.join(checkout.root, it), 'utf8')]));
  const editable = files.filter((it) => !ASIDE.test(it));
  const declared: Subject[] = [];
  for (const file of editable) declared.push(...(await subjectsIn(file, texts.get(file)!, syntax)));
  const written = tally([...texts.values()].flatMap((it) => it.match(/\w+/g) ?? []));
  const declarations = tally(declared.map(({ name }) => name));
  return {
    syntax,
    texts,
    editable,
    subjects: declared.filter(({ name }) => (written.get(name) ?? 0) > 1),
    unique: new Set([...declarations].filter(([, count]) => count === 1).map(([name]) => name)),
  };
}

async function subjectsIn(file: string, text: string, syntax: Syntax | undefined): Promise<Subject[]> {
  const { definitions, lineStarts } = await parseText({ dialect: dialectOf(file)!, text });
  const header = ((syntax && text.match(syntax.header)) ?? []).join('\n');
  return definitions.flatMap((definition) => {
    const { name, kind, flags, nameStart } = definition;
    const isStatic = flags & DefinitionFlag.Static;
    const sort = isStatic && kind === 'method' ? 'function' : SORTS.get(kind);
    if (!sort || flags & DefinitionFlag.Local || !text.startsWith(name, nameStart)) return [];
    return { ...definition, sort, file, line: lineAt(lineStarts, nameStart), header };
  });
}

function tally(items: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
