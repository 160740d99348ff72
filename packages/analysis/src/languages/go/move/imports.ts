// Adds and removes Go imports, as gofmt and goimports lay them out.
import type { Import } from '@reforge/parser/internal';
import { groupBy } from '../../../base/collections.ts';
import { compareText } from '../../../base/paths.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { Deletions } from '../../../edit/text/deletions.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { editing } from '../editing.ts';

export interface ImportSpec {
  path: string;
  /** With its alias. */
  text: string;
  /** Counts the blank lines above it among its file's imports. */
  group: number;
}

export function importSpec(file: EditedFile, { specifier: path, start, end }: Import): ImportSpec {
  const above = file.text.slice(file.code.search(/^import\b/m), start);
  return { path, text: file.text.slice(start, end).replace(/^import\s*/, ''), group: above.split(/\n\s*\n/).length };
}

export function addImports(file: EditedFile, existing: readonly Import[], specs: readonly ImportSpec[]): void {
  if (specs.length === 0) return;
  const sorted = specs.toSorted((a, b) => compareText(a.path, b.path));
  const isGrouped = (it: Import) => !file.slice(it).startsWith('import') && file.standsAlone(it);
  const grouped = existing.filter(isGrouped);
  if (grouped.length > 0) {
    const apart = sorted.filter((spec) => !insertBeside(file, grouped, spec));
    for (const [isStandard, group] of groupBy(apart, ({ path }) => isStandardPath(path))) {
      const lines = group.map(({ text }) => `\t${text}`).join('\n');
      if (isStandard) file.insertLines(file.withComments(grouped[0]!).start, lines, 0, 1);
      else file.insertLines(file.linesOf(grouped.at(-1)!).end, lines, 1);
    }
    return;
  }
  const [lone] =
    existing.length === 1 && existing[0]!.specifier !== 'C' && file.standsAlone(existing[0]!) ? existing : [];
  const all = lone ? [...sorted, importSpec(file, lone)].sort((a, b) => compareText(a.path, b.path)) : sorted;
  const groups = [...groupBy(all, ({ path, group }) => (isStandardPath(path) ? 0 : lone ? 1 : group))].sort(
    ([a], [b]) => a - b,
  );
  const body = groups.map(([, group]) => group.map(({ text }) => `\t${text}\n`).join('')).join('\n');
  const declaration = all.length === 1 ? `import ${all[0]!.text}` : `import (\n${body})`;
  if (lone) file.replace(lone, declaration.replaceAll('\n', file.eol));
  else file.insertLines(file.lineEnd(file.code.search(/^package\b/m)), declaration, 1, 1);
}

/** In the group of the import that is most like it; false if there is none of its kind. */
function insertBeside(file: EditedFile, existing: readonly Import[], { path, text }: ImportSpec): boolean {
  const likeness = ({ specifier }: Import) =>
    `${path}/`.split('/').findIndex((part, at) => specifier.split('/')[at] !== part);
  const kin = existing.filter(({ specifier }) => isStandardPath(specifier) === isStandardPath(path));
  const [nearest] = kin.toSorted((a, b) => likeness(b) - likeness(a));
  if (!nearest) return false;
  const group = existing.filter((it) => importSpec(file, it).group === importSpec(file, nearest).group);
  const next = group.find(({ specifier }) => specifier > path);
  file.insertLines(next ? file.withComments(next).start : file.linesOf(group.at(-1)!).end, `\t${text}`);
  return true;
}

function isStandardPath(path: string): boolean {
  return !path.split('/')[0]!.includes('.');
}

/** Imports that go and imports that come, in one file. */
export function editImports(
  move: Move,
  file: EditedFile,
  existing: readonly Import[],
  removed: readonly Import[],
  added: readonly ImportSpec[],
): void {
  if (added.length === 0) {
    const deletions = new Deletions(move.graph.tree, file, editing);
    for (const binding of removed) deletions.take(binding);
    for (const it of deletions.replacements()) file.replace(it, it.text);
    return;
  }
  const odd = removed.find((it) => !file.standsAlone(it));
  if (odd)
    refuse(`${move.show(file.path)} has the import of ${odd.specifier} on a line with other code`, 'run gofmt first');
  // Those that go still show where those that come belong.
  addImports(
    file,
    existing.filter((it) => !removed.includes(it) || !file.slice(it).startsWith('import')),
    added,
  );
  for (const binding of removed) file.cutLines(file.withComments(binding));
}

/** Gives imports other paths, and sorts their groups again as gofmt would. */
export function replaceImports(
  file: EditedFile,
  existing: readonly Import[],
  changes: readonly { binding: Import; spec: ImportSpec }[],
): void {
  for (const { binding, spec } of changes)
    file.replace(binding, (/^import\s*/.exec(file.slice(binding))?.[0] ?? '') + spec.text);
  const pathOf = (binding: Import) => changes.find((it) => it.binding === binding)?.spec.path ?? binding.specifier;
  const grouped = existing.filter((it) => !file.slice(it).startsWith('import') && file.standsAlone(it));
  for (const group of groupBy(grouped, (it) => importSpec(file, it).group).values()) {
    const sorted = group.toSorted((a, b) => compareText(pathOf(a), pathOf(b)));
    if (sorted.some((it, at) => it !== group[at]) && changes.some(({ binding }) => group.includes(binding)))
      file.reorder(
        group.map((it) => file.withComments(it)),
        sorted.map((it) => file.withComments(it)),
      );
  }
}
