// Whether a package's library is there for other repositories, or only serves the programs of this one.
import { closure, memoize } from '../../base/collections.ts';
import { deploymentOf, isSideline, readmeIn } from '../../base/deployment.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { asText, type Table, textsIn, valueAt } from '../../base/loose-data.ts';
import { baseName, foldersAbove, joinPath, relativeTo } from '../../base/paths.ts';
import { application, type Dependency, library, type ProjectKind } from '../../base/project.ts';
import type { Target } from './targets.ts';

export interface Draft {
  manifest: { root: string; data: Table };
  workspace: { root: string; data: Table };
  dependencies: (Dependency & { root: string | undefined })[];
  targets: Target[];
}

const TAURI_CONFIG = /^(?:tauri\.conf\.json5?|Tauri\.toml)$/;

export function kindFinder(tree: FileTree, drafts: readonly Draft[]): (draft: Draft) => ProjectKind {
  const byRoot = new Map(drafts.map((it) => [it.manifest.root, it]));
  const used = new Set(drafts.flatMap(({ dependencies }) => dependencies.map(({ root }) => root)));
  const linkedBy = ({ dependencies }: Draft) =>
    dependencies.flatMap(({ root, scope }) => (root !== undefined && scope !== 'dev' && byRoot.get(root)) || []);
  const main = drafts.filter(({ manifest }) => !isSideline(manifest.root));
  const deploymentAt = memoize((folder: string) => deploymentOf(tree, folder));
  const deployed = ({ manifest, workspace }: Draft) =>
    deploymentAt(foldersAbove(joinPath(manifest.root, '_')).includes(workspace.root) ? workspace.root : manifest.root);
  const signOf = memoize((draft: Draft) => signOfUsers(tree, draft));

  /** For each package, a program that links it. One that no other package uses is likeliest to be the product. */
  const served = new Map<Draft, Draft>();
  const isUsed = ({ manifest }: Draft) => Number(used.has(manifest.root));
  for (const program of main
    .filter((it) => isTauri(tree, it) || hasProgram(it))
    .sort((a, b) => isUsed(a) - isUsed(b))) {
    for (const part of closure([program], (it) => (served.has(it) ? [] : linkedBy(it))))
      if (!served.has(part)) served.set(part, program);
  }
  const isForOthers = (it: Draft) => has(it, 'lib') && isPublishable(it) && (!served.has(it) || signOf(it));
  const underLibraries = new Set(closure(main.filter(isForOthers), linkedBy));

  return (draft) => {
    if (!has(draft, 'lib')) return application('it has no library target');
    if (isTauri(tree, draft)) return application('its library target is that of a Tauri application');
    if (!isPublishable(draft)) {
      return has(draft, 'bin') || isUsed(draft)
        ? application('it is not published, and its library serves this repository')
        : library('it has a library target that only outside code can use');
    }
    const offer = 'it has a library target that may be published';
    const program = served.get(draft);
    if (!program) return library(offer);
    if (signOf(draft)) return library(`${offer}, and ${signOf(draft)}`);
    const deployment = deployed(program);
    if (!deployment && underLibraries.has(draft)) return library(offer);
    const whose = program === draft ? 'its own program' : `the program ${asText(field(program, 'name'))}`;
    const evidence = `its library serves ${whose}${deployment ? `, which is deployed by ${deployment}` : ''}`;
    // crates.io takes no package without a description.
    const isUnpublished = deployment && !field(draft, 'description') && field(draft, 'publish') === undefined;
    return application(evidence, isUnpublished && !underLibraries.has(draft) ? undefined : 'it may be published');
  };
}

function has({ targets }: Draft, kind: Target['kind']): boolean {
  return targets.some((it) => it.kind === kind);
}

function hasProgram({ targets, manifest }: Draft): boolean {
  return targets.some(({ kind, path }) => kind === 'bin' && !isSideline(relativeTo(manifest.root, path)));
}

/** A value of `[package]`, which may be the workspace's. */
function field({ manifest, workspace }: Draft, key: string): unknown {
  const own = valueAt(manifest.data, 'package', key);
  return valueAt(own, 'workspace') ? valueAt(workspace.data, 'workspace', 'package', key) : own;
}

function isPublishable(draft: Draft): boolean {
  const publish = field(draft, 'publish');
  return publish === undefined || publish === true || textsIn(publish).length > 0;
}

/** What shows that its library is written for others. The README and the keywords of a program are about the program. */
function signOfUsers(tree: FileTree, draft: Draft): string | undefined {
  const { manifest, targets } = draft;
  if (has(draft, 'example')) return 'examples';
  const own = (...keys: string[]) => valueAt(manifest.data, 'package', ...keys);
  if (asText(own('documentation')).includes('docs.rs') || own('metadata', 'docs')) return 'a page on docs.rs';
  if (isNative(tree, draft)) return 'is built for other languages';
  const readme = readmeIn(tree, manifest.root);
  const name = targets.find(({ kind }) => kind === 'lib')?.name;
  if ([`use ${name}::`, 'docs.rs/', 'cargo add '].some((it) => readme.includes(it))) return 'a README for its users';
  const isProgram = targets.some(({ kind, path }) => kind === 'bin' && baseName(path) === 'main.rs');
  if (isProgram || !field(draft, 'description') || hasUnversionedPath(draft)) return undefined;
  if (readme) return 'a README of its own';
  return textsIn([own('keywords'), own('categories')]).length > 0 ? 'keywords for a registry' : undefined;
}

/** crates.io refuses a package that has one. */
function hasUnversionedPath({ dependencies }: Draft): boolean {
  return dependencies.some(({ root, version, scope }) => root !== undefined && version === '' && scope !== 'dev');
}

function isTauri(tree: FileTree, { manifest }: Draft): boolean {
  return tree.filesIn(manifest.root).some((it) => TAURI_CONFIG.test(baseName(it)));
}

/** Its library is built for other languages to load or link. Tauri builds one only for a phone to start it. */
export function isNative(tree: FileTree, draft: Draft): boolean {
  const types = textsIn(valueAt(draft.manifest.data, 'lib', 'crate-type'));
  return types.some((it) => it === 'cdylib' || it === 'staticlib') && !isTauri(tree, draft);
}
