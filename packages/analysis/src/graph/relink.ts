// Carries a graph's links over to the next one, as far as the edits between them cannot have changed those.
import { groupBy } from '../base/collections.ts';
import { affectedFiles } from './affected.ts';
import { changeBetween, type FileChange } from './file-change.ts';
import type { Graph } from './graph.ts';
import { type FileLinks, Links } from './links.ts';
import type { SourceFile } from './resolve/program.ts';

/** Both graphs come from one file tree. */
export function carryLinks(before: Graph, after: Graph): void {
  const olds = before.program.files;
  const { files } = after.program;
  if (olds.length !== files.length || olds.some(({ path }, id) => path !== files[id]!.path)) return;

  const edited = files.filter(({ facts, id }) => facts !== olds[id]!.facts);
  const changes = new Map(edited.map((file) => [file, changeBetween(olds[file.id]!, file)]));
  const affected = new Map<string, Set<SourceFile> | undefined>();
  for (const [family, ofFamily] of groupBy(changes, ([file]) => file.family)) {
    const isKnown = ofFamily.every((entry): entry is [SourceFile, FileChange] => entry[1] !== undefined);
    affected.set(family, isKnown ? affectedFiles(before, after, new Map(ofFamily)) : undefined);
  }

  const symbols = new Int32Array(before.program.symbolCount);
  for (const file of files) {
    const { firstSymbol, facts } = olds[file.id]!;
    const moves = changes.get(file)?.moves;
    for (let at = 0; at < facts.definitions.length; at++)
      symbols[firstSymbol + at] = file.firstSymbol + (moves?.[at] ?? at);
  }
  const isRenumbered = symbols.some((symbol, old) => symbol !== old);
  for (const file of after.files) {
    const links = before.knownLinks(file);
    const isAffected = affected.has(file.family) && (affected.get(file.family)?.has(file) ?? true);
    if (links && !isAffected) after.adoptLinks(file, isRenumbered ? renumber(links, symbols) : links);
  }
}

function renumber(links: FileLinks, symbols: Int32Array): FileLinks {
  const moved = (old: Links) =>
    new Links(
      old.references,
      old.symbols.map((it) => symbols[it]!),
    );
  return { ...links, exact: moved(links.exact), possible: moved(links.possible) };
}
