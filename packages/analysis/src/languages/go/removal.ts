// What goes with dead Go code.

import type { Excision } from '../../edit/remove/excision.ts';
import { bindingOf } from '../../edit/remove/site.ts';
import { namesIn } from '../../edit/remove/uses.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Removal } from '../contract/removal.ts';
import { fields } from './fields.ts';
import { isExported } from './imports.ts';
import { packagesOf } from './packages.ts';

export const removal: Removal = {
  fields,
  exports: undefined,
  runsDeclarations: () => true,
  orphanedImports(excision, file) {
    const resolver = excision.site.view.graph.evaluator.resolverOf(file);
    const stranded = resolver.strandedImports!(file, (offset) => excision.isGone(file, offset));
    return [...stranded.map(({ index }) => index), ...strandedDotImports(excision, file)];
  },
  keepLoading(deletions, _, needed) {
    for (const binding of needed.map(bindingOf))
      deletions.rewrite(binding, deletions.source.slice(binding).replace(/^(import\s+)?[^"`]*/, '$1_ '));
  },
  preamble: /^package\b/,
  isWantedAlone: ({ alias }) => alias === '_',
  isExpected(excision, file) {
    const { text } = excision.sourceOf(file);
    if (/^\/\/go:generate/m.test(text)) return true;
    const { built } = packagesOf(excision.site.view.graph.program).of(file);
    const isLast = built.findLast((it) => it !== file && !excision.deleted.has(it)) === undefined;
    return isLast ? excision.importsOf(file).length > 0 : /^(?:\/\/|\/\*)\s*Package /m.test(text);
  },
  isBindingless: () => false,
  brokenImports: undefined,
  docBelow: undefined,
  isEmptiedHolder: undefined,
  constantField: undefined,
  ending: undefined,
};

/** Dot imports, once no name that stays could come from them. */
function strandedDotImports(excision: Excision, file: SourceFile): number[] {
  const { graph } = excision.site.view;
  const packages = packagesOf(graph.program);
  const isBeside = (it: SourceFile, name: string) => packages.declared(packages.of(it), name).length > 0;
  return file.facts.imports.flatMap(({ name }, index) => {
    if (name !== '*') return [];
    const target = graph.importTargets(file)[index]!;
    const mayGive = (word: string) =>
      'files' in target && target.files[0]
        ? isBeside(target.files[0], word)
        : isExported(word) && !isBeside(file, word);
    const uses = [...namesIn(file).names].flatMap(([word, offsets]) => (mayGive(word) ? offsets : []));
    return uses.length > 0 && uses.every((it) => excision.isGone(file, it)) ? index : [];
  });
}
