// What goes with dead Rust code.

import { type Import, TOP_LEVEL } from '@reforge/parser/internal';
import { baseName, folderOf } from '../../base/paths.ts';
import { mayBeImported } from '../../base/project.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import { bindingOf } from '../../edit/remove/site.ts';
import { isTakenFrom, orphansAmong, pairFinder } from '../../edit/remove/uses.ts';
import { covers } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Removal } from '../contract/removal.ts';
import { fields } from './fields.ts';
import { traitUses } from './trait-uses.ts';

const writersOf = pairFinder('rust', /\b(\w+)::(?=(\w+))/g);

export const removal: Removal = {
  fields,
  exports: undefined,
  runsDeclarations: () => false,
  orphanedImports,
  keepLoading: undefined,
  preamble: /^#!\[/,
  isWantedAlone: ({ alias, visibility }) => alias === '_' || !!visibility,
  isExpected: ({ site }, file) => !site.importsOf(file).some((it) => bindingOf(it).specifier.startsWith('mod ')),
  isBindingless: ({ name, specifier }, text, { project }) =>
    specifier.startsWith('mod ') ? !text.startsWith('pub mod') || !mayBeImported(project) : name === '*',
  brokenImports: undefined,
  docBelow: undefined,
  isEmptiedHolder: undefined,
  constantField: undefined,
  ending: undefined,
};

function orphanedImports(excision: Excision, file: SourceFile): number[] {
  const { imports, definitions } = file.facts;
  const { uncommented } = excision.sourceOf(file);
  const isIn = (scope: number, start: number) =>
    scope === TOP_LEVEL || covers(definitions[scope]!, { start, end: start });
  const usesOf = ({ alias, owner, specifier }: Import, named: number[], index: number) => {
    const scopes = imports.filter((it) => it.alias === alias && it.owner > owner).map((it) => it.owner);
    // In `use anyhow::anyhow`, the first is the crate.
    const own = named.filter((offset) => specifier !== alias || !uncommented.startsWith(`${alias}::`, offset));
    const uses = [...own, ...traitUses(excision, file, index)];
    return uses.filter((offset) => isIn(owner, offset) && !scopes.some((it) => isIn(it, offset)));
  };
  return orphansAmong(excision, file, usesOf, (binding) => isPassedOn(excision, file, binding));
}

/** Another module can take from this one what it only imported. */
function isPassedOn(excision: Excision, home: SourceFile, { alias, specifier, visibility }: Import): boolean {
  if (visibility !== undefined || /^(?:extern|mod) /.test(specifier) || isTakenFrom(excision, home, alias)) return true;
  const module = moduleOf(home);
  const stem = /(?:^|\/)(?:lib|main)\.rs$/.test(home.path) ? 'crate' : baseName(module);
  return (
    writersOf(excision.site.view.graph, stem, alias).some((it) => it !== home) ||
    writersOf(excision.site.view.graph, 'super', alias).some((it) => folderOf(moduleOf(it)) === module)
  );
}

function moduleOf({ path }: SourceFile): string {
  return path.replace(/(?:\/(?:mod|lib|main))?\.\w+$/, '');
}
