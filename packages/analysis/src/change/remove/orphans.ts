// The imports that only the removed code used. One that was unused before is no business of this change.
import { TOP_LEVEL } from '@reforge/parser';
import { append, derived } from '../../base/collections.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import { namesIn } from '../../edit/remove/names.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { covers } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { isExported } from '../../languages/go/imports.ts';
import { type GoPackage, packagesOf } from '../../languages/go/packages.ts';
import { isPassedOn } from './passed-on.ts';
import { traitUses } from './rust-traits.ts';

/** As indexes into `facts.imports`. */
export function orphanedImports(excision: Excision, file: SourceFile): number[] {
  const { evaluator } = excision.site.view.graph;
  const isGone = (offset: number) => excision.isGone(file, offset);
  const stranded = evaluator.resolverOf(file).strandedImports?.(file, isGone);
  if (stranded) return [...stranded.map(({ index }) => index), ...strandedDotImports(excision, file)];
  if (file.facts.gaps.length > 0) return [];
  const { source } = excision.edited.get(file)!;
  return file.facts.imports.flatMap((binding, index) => {
    if (!binding.alias || isGone(binding.start)) return [];
    const uses = usesOf(excision, file, source, index);
    return uses.length > 0 && uses.every(isGone) && !isPassedOn(excision, file, source, index) ? index : [];
  });
}

/** Go's dot imports, once no name that stays could come from them. */
function strandedDotImports(excision: Excision, file: SourceFile): number[] {
  const { graph } = excision.site.view;
  const declaredIn = (home: GoPackage, name: string) => packagesOf(graph.program).declared(home, name).length > 0;
  const packageOf = (it: SourceFile) => packagesOf(graph.program).of(it);
  return file.facts.imports.flatMap(({ name }, index) => {
    if (name !== '*') return [];
    const target = graph.importTargets(file)[index]!;
    const mayGive = (word: string) =>
      'files' in target && target.files[0]
        ? declaredIn(packageOf(target.files[0]), word)
        : isExported(word) && !declaredIn(packageOf(file), word);
    const uses = [...namesIn(file).names].flatMap(([word, offsets]) => (mayGive(word) ? offsets : []));
    return uses.length > 0 && uses.every((it) => excision.isGone(file, it)) ? index : [];
  });
}

/** The offsets at which the binding is needed. */
function usesOf(excision: Excision, file: SourceFile, source: SourceText, index: number): number[] {
  const { language, facts } = file;
  const { alias, owner, specifier } = facts.imports[index]!;
  const { names, members } = namesIn(file);
  const named = [...(names.get(alias) ?? []), ...(names.get(`#${index}`) ?? [])];
  const written = wordsInComments(source).get(alias) ?? [];
  switch (language) {
    case 'python':
      return [...named, ...written];
    case 'java':
    case 'kotlin': {
      const extensions = language === 'kotlin' ? (members.get(alias) ?? []) : [];
      return [...named, ...extensions, ...written.map((offset) => describedAt(source, offset))];
    }
    case 'rust': {
      const scopes = facts.imports.filter((it) => it.alias === alias && it.owner > owner).map((it) => it.owner);
      const isIn = (scope: number, start: number) =>
        scope === TOP_LEVEL || covers(facts.definitions[scope]!, { start, end: start });
      // In `use anyhow::anyhow`, the first is the crate.
      const own = named.filter((offset) => specifier !== alias || !source.uncommented.startsWith(`${alias}::`, offset));
      const uses = [...own, ...traitUses(excision, file, index, members)];
      return uses.filter((offset) => isIn(owner, offset) && !scopes.some((it) => isIn(it, offset)));
    }
    default: {
      const isFactory =
        (/^(?:React|h|jsx|Fragment)$/.test(alias) || written.length > 0) && !/\.[cm]?ts$/.test(file.path);
      return [
        ...named,
        ...(isFactory && named.length > 0 ? [...source.uncommented.matchAll(/\/>|<\//g)].map((it) => it.index) : []),
      ];
    }
  }
}

/** What a tool reads as code, in comments and docs: type comments and doctests, links, and JSX pragmas. */
const READ_BY_TOOLS: Record<string, RegExp> = {
  python: /(?:# type:(?! ignore)|>>> (?!import|from)|^[ \t]*\.\.\. ).*/gm,
  java: /\{@\w+\s[^}]*|(?:@(?:see|throws)\s+|\[)\w+/g,
  script: /@jsx(?:Frag)?\s+[\w$]+/g,
};

const wordsInComments = derived(({ text, language, isScript }: SourceText) => {
  const words = new Map<string, number[]>();
  const pattern = READ_BY_TOOLS[isScript ? 'script' : language === 'kotlin' ? 'java' : language];
  for (const { 0: passage, index } of pattern ? text.matchAll(pattern) : [])
    for (const word of passage.match(/[\p{L}\p{N}_$]+/gu) ?? []) append(words, word, index);
  return words;
});

/** For an offset in a doc comment, where the code that it describes begins. */
function describedAt({ uncommented: code }: SourceText, offset: number): number {
  const next = /\S/g;
  next.lastIndex = offset;
  return next.exec(code)?.index ?? offset;
}
