// The file that receives symbols: whether their names fit in it, and where in it they go.

import { isDeepStrictEqual } from 'node:util';
import { DefinitionFlag, type Import, type Span, Use } from '@reforge/parser/internal';
import { boundReferences } from '../../graph/bound-uses.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { optionsOf, symbolsOf } from '../../graph/resolve/values.ts';
import { importBinding } from '../loading/places.ts';
import type { EditedFile } from '../text/edited-file.ts';
import { contains } from '../text/spans.ts';
import { listed, type Move, refuse, refuseCycle } from './move.ts';
import { nameUses, type Selection } from './selection.ts';

/** A name for the module that an import leads to, the same in every file. `path` is that of its source. */
type ModuleOf = (binding: Import, path: string | undefined) => string;

/** Refuses if a name that moves, or that the moving code uses, means something else in the destination. */
export function checkNames(move: Move, selection: Selection, exempt: readonly string[], moduleOf: ModuleOf): void {
  const target = move.graph.program.fileAt(move.to);
  if (!target) return;
  const { moving } = selection;
  const usedThere = new Set(nameUses(target).map(({ name }) => name));
  for (const name of new Set([...moving.keys(), ...selection.uses(true).keys()])) {
    if (exempt.includes(name)) continue;
    const [here, there] = [move.from, target].map((it) => meaningOf(move, it, name, moduleOf));
    if (isDeepStrictEqual(here, there) || (there!.length === 0 && !usedThere.has(name))) continue;
    refuse(
      `${name} means something else in ${move.show(target.path)}`,
      'rename one of them first, or choose another file',
    );
  }
  const renamed = [
    ...importsOfMoved(move, target),
    ...move.from.facts.imports.filter(
      ({ alias }, at) =>
        selection.uses(true).has(alias) &&
        symbolsOf(move.graph.importValue(move.from, at)).some((it) => move.graph.program.fileOf(it) === target),
    ),
  ].find(
    ({ name, alias }) =>
      alias && name !== alias && !moving.has(alias) && move.graph.program.topLevel(target, alias).length === 0,
  );
  if (!renamed) return;
  const taken = renamed.name ? `${renamed.name} from the other` : 'the whole of the other';
  refuse(`one of the two files imports ${taken} as ${renamed.alias}`, 'import it under its own name first');
}

export function importsOfMoved({ graph, symbols }: Move, file: SourceFile | undefined): Import[] {
  return (
    file?.facts.imports.filter((_, at) => symbolsOf(graph.importValue(file, at)).some((it) => symbols.has(it))) ?? []
  );
}

export function bindsName({ graph }: Move, file: SourceFile | undefined, name: string): boolean {
  return !!file && (importBinding(file, name) !== undefined || graph.program.topLevel(file, name).length > 0);
}

/** What a file's own definitions and imports make a name stand for, in a form that can be compared between files. */
function meaningOf({ graph }: Move, file: SourceFile, name: string, moduleOf: ModuleOf): unknown[] {
  const imported = file.facts.imports.flatMap((binding, at): unknown[] => {
    if (binding.alias !== name) return [];
    const value = graph.importValue(file, at);
    const own = symbolsOf(value).filter((it) => graph.program.fileOf(it).role !== 'prelude');
    const target = graph.importTargets(file)[at]!;
    if (own.length > 0 && optionsOf(value).length === own.length) return own;
    return [`${moduleOf(binding, 'files' in target ? target.files[0]?.path : undefined)}#${binding.name}`];
  });
  return [...new Set([...graph.program.topLevel(file, name), ...imported])].sort();
}

/** Refuses if the two files would need each other's names at run time, and says what else would have to move. */
export function checkMutualNeed(
  move: Move,
  selection: Selection,
  kept: readonly string[],
  needed: readonly string[],
): void {
  if (kept.length === 0 || needed.length === 0) return;
  refuseCycle(
    `${move.source} would import ${listed(kept)} from ${move.target}, which would import ${listed(needed)} from it`,
    `move these too, or first to a third file: ${selection.neededInTurn().join(', ')}`,
  );
}

/**
 * The end of the file, or `last` if that must stay last. If the file uses the code, it goes before the first user,
 * since that may run while the file loads; but always after whatever it needs. An `exportList` is no user.
 */
export function placeIn(
  move: Move,
  selection: Selection,
  file: EditedFile,
  exportList: RegExp,
  isHoisted: boolean,
  last?: Span,
): number {
  const target = move.graph.program.fileAt(file.path);
  const end = last ? file.withComments(last).start : file.text.length;
  if (!target || isHoisted) return end;
  const statementAt = (offset: number) => file.statements.find((it) => offset < it.end)!;
  const { moving } = selection;
  const isListed = (offset: number) =>
    exportList.test(file.slice(statementAt(offset) ?? file.linesOf({ start: offset, end: offset })));
  // `module.name` is a use too.
  const bound = boundReferences(move.graph, target).flatMap(({ symbol, use, offset }) =>
    move.symbols.has(symbol) && use !== Use.Import ? offset : [],
  );
  const named = nameUses(target).flatMap(({ name, offset }) => (moving.has(name) ? offset : []));
  const users = [...named, ...bound].filter(
    (it) => !isListed(it) && !target.facts.imports.some((binding) => contains(binding, it)),
  );
  const user = statementAt(Math.min(...users));
  if (!user) return end;
  const uses = selection.uses(true);
  const needs = [
    ...target.facts.definitions.filter(
      (it) => it.parent < 0 && !(it.flags & DefinitionFlag.Local) && uses.has(it.name),
    ),
    ...target.facts.imports.filter(({ alias }) => uses.has(alias)),
  ];
  const needsEnd = Math.max(0, ...needs.map((it) => file.linesOf(statementAt(it.end - 1)).end));
  // Overloads are several statements.
  const first = target.facts.definitions.find((it) => it.parent < 0 && it.start <= user.start && user.start < it.end);
  const userStart = file.withComments(first ?? user).start;
  return Math.max(userStart, needsEnd);
}
