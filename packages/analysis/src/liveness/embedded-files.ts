// Source files whose text a program takes as data, so that any part of them may matter.

import { globMatcher } from '../base/globs.ts';
import { baseName, folderOf, joinPath } from '../base/paths.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/resolve/program.ts';
import type { Roots } from '../graph/support.ts';

const AS_TEXT = /[?&](?:raw|source)\b|raw-loader!/;

export function doubtEmbeddedFiles(graph: Graph, roots: Roots): void {
  for (const user of graph.files) {
    for (const file of [...importedAsText(graph, user), ...embeddedByGo(graph, user)]) {
      const doubt = `${baseName(user.path)} takes its file's text as data`;
      // A server embeds its pages' scripts to serve them, so only their files must stay.
      if (file.family !== user.family) roots.doubtIfUnloaded(file, doubt);
      else for (const subject of [file, ...graph.program.symbolsIn(file)]) roots.doubt(subject, doubt);
    }
  }
}

function importedAsText(graph: Graph, user: SourceFile): SourceFile[] {
  return user.facts.imports.flatMap(({ specifier }, index) => {
    const target = AS_TEXT.test(specifier) ? graph.importTargets(user)[index] : undefined;
    return target?.kind === 'files' ? target.files : [];
  });
}

/** Embedded Go source is judged by the package, with the other rules of Go. */
function embeddedByGo({ files }: Graph, user: SourceFile): SourceFile[] {
  const globs = user.facts.directives
    .flatMap((it) => (it.startsWith('go:embed') ? it.split(/[\s"`]+/).slice(1) : []))
    .filter(Boolean)
    .map((it) => joinPath(folderOf(user.path), it.replace(/^all:/, '')));
  if (globs.length === 0) return [];
  const isEmbedded = globMatcher(globs.flatMap((it) => [it, `${it}/**`]));
  return files.filter(({ family, path }) => family !== user.family && isEmbedded(path));
}
