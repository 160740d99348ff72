// The findings that lie within one file, and that a change brought. Only the files that it concerns are searched.
import { derived } from '../../base/collections.ts';
import { joinPath } from '../../base/paths.ts';
import { findUndeclaredDependencies } from '../../findings/dependencies/undeclared-dependencies.ts';
import { type FindingKind, type Found, findKind } from '../../findings/scan/findings.ts';
import { type Selection, select } from '../../findings/selection.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { sight } from '../compare/identity.ts';
import { unknownAmong } from '../compare/known.ts';
import { carriedOver, wholeOf } from './new-findings.ts';
import type { Validation } from './result.ts';

type Flaws = Required<
  Pick<
    Validation,
    'new_undeclared_dependencies' | 'new_boundary_violations' | 'new_unused_imports' | 'new_complex_functions'
  >
>;

/** Without the empty lists. `checked` holds the changed paths that are judged. */
export function newFlaws(comparison: Comparison, checked: ReadonlySet<string>, isBroken: boolean): Partial<Flaws> {
  const { after, edited } = comparison;
  const files = edited.filter(({ path }) => checked.has(path));
  const isManifestChecked = [...checked].some((it) => after.tree.wasConsulted(it) && !after.program.fileAt(it));
  const flaws: Flaws = {
    new_undeclared_dependencies: undeclaredDependencies(comparison, isManifestChecked ? after.files : files),
    new_boundary_violations: brought(comparison, 'boundary_violations', files),
    // A use that is broken leaves its import looking unused.
    new_unused_imports: isBroken ? [] : unusedImports(comparison, files),
    new_complex_functions: brought(comparison, 'complex_functions', files),
  };
  return Object.fromEntries(Object.entries(flaws).filter(([, list]) => list.length > 0));
}

function brought<Kind extends FindingKind>(
  comparison: Comparison,
  kind: Kind,
  files: readonly SourceFile[],
): Found<Kind>[] {
  const sightings = (view: View, some: readonly SourceFile[]) =>
    findKind(kind, within(view, some)).map((found) => sight(view, kind, found));
  const current = sightings(comparison.view, files);
  if (current.length === 0) return [];
  const known = sightings(wholeOf(comparison.before), formerFiles(comparison)).flatMap((it) =>
    carriedOver(comparison, it),
  );
  return unknownAmong(current, known).map(({ found }) => found);
}

/** A package that the project already used undeclared gets to it somehow, so one more import of it is not new. */
function undeclaredDependencies(
  comparison: Comparison,
  files: readonly SourceFile[],
): Flaws['new_undeclared_dependencies'] {
  const { view, before } = comparison;
  const current = findUndeclaredDependencies(within(view, files));
  if (current.length === 0) return [];
  const old = findUndeclaredDependencies(wholeSelection(wholeOf(before)));
  const known = new Set(
    old.flatMap(({ file, manifest, name }) => [manifest, comparison.newPath(file)].map((it) => `${it} ${name}`)),
  );
  return current.filter(
    ({ file, manifest, name }) => ![file, manifest].some((it) => known.has(`${joinPath(view.prefix, it)} ${name}`)),
  );
}

function unusedImports(comparison: Comparison, files: readonly SourceFile[]): Flaws['new_unused_imports'] {
  const { after, view } = comparison;
  return brought(comparison, 'unused_imports', files).map((it) => {
    const old = comparison.oldFile(after.program.fileAt(joinPath(view.prefix, it.file))!);
    const wasImported = old?.facts.imports.some(({ alias, specifier }) =>
      alias ? alias === it.name : specifier === it.from,
    );
    return wasImported ? it : { ...it, added: true };
  });
}

function formerFiles({ before, changed }: Comparison): SourceFile[] {
  return [...changed].flatMap((path) => before.program.fileAt(path) ?? []);
}

const wholeSelection = derived((view: View) => select(view));

function within(view: View, files: readonly SourceFile[]): Selection {
  return { ...wholeSelection(view), files };
}
