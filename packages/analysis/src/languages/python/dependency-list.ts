// The dependencies of Python manifests, and of requirements files with all that they include.

import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, joinPath, relativeTo } from '../../base/paths.ts';
import type { DependencyScope } from '../../base/project.ts';
import { type Declared, noteEntries } from '../contract/overview.ts';
import { MANIFEST_READERS } from './manifests.ts';
import { findManifests, REQUIREMENTS_FILE, rootOfRequirements } from './projects.ts';
import { logicalLines, parseRequirement, scopeOfGroup } from './requirements.ts';

const INCLUDE = /^\s*(?:-r\s*|--requirement[\s=]+)(?:"([^"]+)"|'([^']+)'|(\S+))/;
/** A blank, a comment, an option other than an editable URL, or a folder of the project itself. */
const NAMES_NO_PACKAGE =
  /^\s*(?:$|#|(?:-e|--editable)[\s=]*(?!\S*:\/\/)\S*\s*(?:#|$)|-(?!e|-editable)|\.\.?(?:[/[\s]|$))/;

export function listDependencies(tree: FileTree): Declared[] {
  const manifests = findManifests(tree);
  const roots = new Set(manifests.map(folderOf));
  const declared = manifests.flatMap((it) => tree.parse(it, MANIFEST_READERS[baseName(it)]!)?.dependencies ?? []);
  const scopeOf = (path: string, otherwise: DependencyScope) =>
    scopeOfGroup(relativeTo(rootOfRequirements(path, roots), path), otherwise);
  const starts = tree.paths
    .filter((it) => REQUIREMENTS_FILE.test(it))
    .map((it) => [it, scopeOf(it, 'runtime')] as const);
  // Each file is read once, and a file that both kinds include is needed at run time.
  const scopes = new Map(starts.sort(([, a], [, b]) => Number(b === 'runtime') - Number(a === 'runtime')));
  for (const [file, scope] of scopes) {
    const { dependencies, included } = readRequirements(tree, file, scope);
    declared.push(...dependencies);
    for (const path of included) if (!scopes.has(path)) scopes.set(path, scopeOf(path, scope));
  }
  return declared;
}

function readRequirements(tree: FileTree, file: string, scope: DependencyScope) {
  const dependencies: Declared[] = [];
  const included: string[] = [];
  const missing: string[] = [];
  const unread: string[] = [];
  for (const line of logicalLines(tree.read(file) ?? '')) {
    const written = INCLUDE.exec(line)?.slice(1).find(Boolean);
    const found = written ? [] : parseRequirement(line, scope, file);
    dependencies.push(...found);
    if (written) {
      const path = joinPath(folderOf(file), written.replaceAll('\\', '/'));
      if (tree.has(path) && !written.startsWith('/')) included.push(path);
      else missing.push(written);
    } else if (found.length === 0 && !NAMES_NO_PACKAGE.test(line)) unread.push(line.trim());
  }
  noteEntries(tree, file, 'includes what is not in the repository', missing);
  noteEntries(tree, file, 'no package is named by', unread);
  return { dependencies, included };
}
