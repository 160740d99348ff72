// Reads the examples in a document: their language, and what they import.
import { dialectOf, languageOf, type Span } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { spanFrom } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import type { Code, Prose } from './prose.ts';

export interface ExampleImport extends Span {
  /** As it is written, without quotes. */
  module: Span & { text: string };
  list: Span;
  /** With their `as`. */
  items: string[];
}

const IMPORTS = [
  /\bfrom +(?<module>[\w.]+) +import +(?:\((?=[^)]*\)))?(?<list>(?<=\()[^)]*|[\w ,]*\w)\)?/dg,
  /\bimport +(?:type +)?\{(?<list>[^{}]*)\} +from +(['"])(?<module>[^'"\n]+)\2;?/dg,
  /\b(?:const|let|var) +\{(?<list>[^{}]*)\} *= *require\((['"])(?<module>[^'"\n]+)\2\);?/dg,
];

export const importsIn = derived((prose: Prose): ExampleImport[] =>
  IMPORTS.flatMap((pattern) => [...prose.text.matchAll(pattern)])
    .filter(({ index }) => prose.codeAt(index))
    .map(({ 0: statement, index, groups, indices }) => ({
      ...spanFrom(index, statement),
      module: { ...spanFrom(indices!.groups!.module![0], groups!.module!), text: groups!.module! },
      list: spanFrom(indices!.groups!.list![0], groups!.list!),
      items: groups!.list!.split(',').flatMap((it) => it.trim() || []),
    }))
    .sort((a, b) => a.start - b.start),
);

export function nameOfItem(item: string): string {
  return /^(?:type +)?([^\s:]*)/.exec(item)![1]!;
}

/** Whether the example is, or could be, in the file's language. */
export function isLike({ tag }: Code, file: SourceFile): boolean {
  const { family, languages, otherNames } = supportOf(file.language);
  // A console session is named for its language: `pycon`.
  const dialect = dialectOf(`example.${tag}`) ?? dialectOf(`example.${tag.replace(/con$/, '')}`);
  if (dialect) return supportOf(languageOf(dialect)).family === family;
  return tag === '' || tag in otherNames || languages.some((it) => tag.startsWith(it));
}

/** Whether the offset is in a string or a comment of its line. What a template interpolates is not. */
export function isInText(lineBefore: string): boolean {
  const open = lineBefore.replace(/(['"`])(?:\\.|(?!\1).)*\1/g, '');
  return /(?:^|\s)(?:#|\/\/)/.test(open) || (/['"`]/.test(open) && !/\{[^}]*$/.test(open.replace(/^[^'"`]*/, '')));
}
