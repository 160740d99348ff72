// Sorts a removal's files into sets that can be committed apart.
import { append, groupBy, memoize } from '../../base/collections.ts';
import { joinPath } from '../../base/paths.ts';
import type { Dependency } from '../../base/project.ts';
import type { EditPlan } from '../../edit/draft.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import type { Site } from '../../edit/remove/site.ts';
import { namesIn } from '../../edit/remove/uses.ts';
import { withPassers } from '../../findings/dead-code/taken-names.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Step } from './steps.ts';

export interface Batch {
  /** From the root, sorted. */
  files: string[];
  /** A file with uncommitted changes whose committed text still names what goes, so that a commit would not build. */
  neededBy?: string;
  /** It holds the manifests, and builds only after all the others. */
  isLast?: true;
}

const PROSE = /\.(?:md|rst|txt)$/;

/** A file is bound to those that used or imported what it loses. */
export function batchesOf(excision: Excision, plan: EditPlan, symbols: SymbolId[], steps: readonly Step[]): Batch[] {
  const { site } = excision;
  const { view } = site;
  const { program } = view.graph;
  const dependencies = steps.flatMap((it) => it.dependencies.map(({ dependency }) => dependency));
  const manifests = new Set(dependencies.map(({ file }) => file));
  const paths = plan.edits.map(({ file }) => joinPath(view.prefix, file));
  const files = paths.flatMap((path) => (manifests.has(path) ? [] : program.fileAt(path)!));
  const sets = new Map(files.map((file) => [file, [file]]));
  const bind = (a: SourceFile, b: SourceFile) => {
    const [first, second] = [sets.get(a), sets.get(b)];
    if (!first || !second || first === second) return;
    const [into, from] = first.length >= second.length ? [first, second] : [second, first];
    for (const file of from) {
      into.push(file);
      sets.set(file, into);
    }
  };
  for (const [home, user] of boundByUses(excision, files)) bind(home, user);
  for (const [home, user] of boundByNames(excision, steps)) bind(home, user);
  const exported = groupBy(
    steps.flatMap((it) => it.exports),
    ({ file }) => file,
  );
  const byFile = groupBy(symbols, (it) => program.fileOf(it));
  const words = [...site.uncommitted]
    .filter(([path]) => !PROSE.test(path))
    .map(([path, text]) => ({ path, all: new Set(text.split(/[^\p{L}\p{N}_$]+/u)) }));
  const batches = [...new Set(sets.values())].map((set): Batch => {
    const names = set.flatMap((file) => byFile.get(file) ?? []).map((it) => program.definition(it).name);
    for (const { entry } of set.flatMap((file) => exported.get(file) ?? []))
      if (entry.name !== 'default') names.push(entry.name);
    for (const file of set) if (excision.deleted.has(file)) names.push(/(\w+)\.\w+$/.exec(file.path)?.[1] ?? '');
    const user = words.find(({ all }) => names.some((name) => all.has(name)));
    return { files: set.map(({ path }) => view.show(path)).sort(), ...(user && { neededBy: view.show(user.path) }) };
  });
  return manifests.size > 0 ? [...batches, batchOfManifests(site, dependencies)] : batches;
}

function batchOfManifests({ view, uncommitted }: Site, dependencies: readonly Dependency[]): Batch {
  const files = [...new Set(dependencies.map(({ file }) => view.show(file)))].sort();
  const [user] =
    [...uncommitted].find(
      ([path, text]) => !PROSE.test(path) && dependencies.some(({ name }) => text.includes(name)),
    ) ?? [];
  return { files, isLast: true, ...(user && { neededBy: view.show(user) }) };
}

/** Each edited file, with those that used or imported what it loses. */
function* boundByUses({ site, isGone }: Excision, files: readonly SourceFile[]): Generator<[SourceFile, SourceFile]> {
  const { graph } = site.view;
  const guessers = new Map<string, SourceFile[]>();
  for (const file of files) for (const name of graph.links(file).loose.keys()) append(guessers, name, file);
  for (const home of files) {
    const gone = graph.program.symbolsIn(home).filter((it) => isGone(home, graph.program.definition(it).nameStart));
    for (const symbol of gone) {
      const { name } = graph.program.definition(symbol);
      for (const { file } of site.referrers(symbol)) yield [home, file];
      // A use that is known only by its name may be of it too.
      for (const file of guessers.get(name) ?? []) yield [home, file];
      // They are one set now, so one of them stands for all.
      guessers.get(name)?.splice(1);
    }
    for (const { file, index } of site.importsOf(home))
      if (isGone(file, file.facts.imports[index]!.start)) yield [home, file];
  }
}

/** Each file that stops offering names though no declaration goes, with each that stops taking one of them. */
function boundByNames({ site, isGone }: Excision, steps: readonly Step[]): [SourceFile, SourceFile][] {
  const withdrawn = steps.flatMap(({ imports, exports }) => [
    ...imports,
    ...exports.map(({ file, entry }) => ({ file, name: entry.name })),
  ]);
  const lostBy = memoize((file: SourceFile) => [
    ...file.facts.imports.flatMap(({ name, start }) => (isGone(file, start) ? name : [])),
    ...[...namesIn(file).members].flatMap(([name, all]) => (all.some((it) => isGone(file, it)) ? name : [])),
  ]);
  return [...groupBy(withdrawn, ({ file }) => file)].flatMap(([home, all]) => {
    // An import of a whole module may have taken any.
    const names = new Set(['', '*', ...all.map(({ name }) => name)]);
    const importers = withPassers(site.view.graph, home).flatMap((it) => site.importsOf(it).map(({ file }) => file));
    const users = [...new Set(importers)].filter((it) => lostBy(it).some((name) => names.has(name)));
    return users.map((it): [SourceFile, SourceFile] => [home, it]);
  });
}
