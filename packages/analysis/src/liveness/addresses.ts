// Tells a URL in a bundle's code, such as `/api/users`, from a path to a source file.
import { derived } from '../base/collections.ts';
import { isWithin, joinPath } from '../base/paths.ts';
import type { Graph } from '../graph/graph.ts';
import { isPattern } from '../graph/imports.ts';
import type { SourceFile } from '../graph/resolve/program.ts';

/** A development server gives out what lies below `/src` by its address. */
const ADDRESS = /^\/(?!src\/)[^.*]*$/;
const MAKES_PATHS = /^(?:__dirname|dirname|cwd|Worker|SharedWorker|serviceWorker|importScripts)$/;
const PATH_MODULE = /^(?:node:)?(?:fs|path|pathe|child_process)(?:$|[/-])/;

/** The projects whose `src` has no code that could turn an address into a path. */
const pathless = derived(({ files, projects }: Graph) => {
  const makesPaths = (file: SourceFile) =>
    file.facts.names.some((it) => MAKES_PATHS.test(it)) ||
    file.facts.imports.some(({ specifier }, at) => isPattern(file, at) || PATH_MODULE.test(specifier));
  const others = new Set(
    files.filter((it) => it.role === 'source' && isInSrc(it) && makesPaths(it)).map((it) => it.project),
  );
  return new Set(projects.filter((it) => !others.has(it)));
});

/** Whether a string of the file `source` is a URL, provided that the file runs only in a bundle. */
export function isAddress(graph: Graph, text: string, source: string): boolean {
  const file = ADDRESS.test(text) ? graph.program.fileAt(source) : undefined;
  return file?.project !== undefined && isInSrc(file) && pathless(graph).has(file.project);
}

/** A host may answer an address with a file that lies elsewhere, such as in `api`. */
export function isInSrc({ project, path }: SourceFile): boolean {
  return project !== undefined && isWithin(joinPath(project.root, 'src'), path);
}
