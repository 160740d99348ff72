// The files that show a project to be run somewhere, and the page that says how to use it.
import { derived } from './collections.ts';
import type { FileTree } from './file-tree.ts';
import { baseName, folderOf, isWithin, relativeTo } from './paths.ts';

/** What lies here shows, tests or serves a project, and is not what the project is for. */
const SIDE =
  /(?:^|[/_.-])(?:examples?|samples?|demos?|tests?|testing|testdata|fixtures?|e2e|integration|bench\w*|fuzz\w*|docs?|website|tutorials?|playground|hack|tools?|xtask|contrib|vendor|dev|devcontainer|github|circleci|ci|templates?)(?=$|[/_.-])/i;
const IMAGE = /^(?:[\w-]+\.)?(?:[Dd]ocker|Container)file(?:[.-][\w.-]+)?$/;
/** An image without these is a place to build in, and one that starts these is a place to test in. */
const IMAGE_START =
  /^\s*(?:ENTRYPOINT|CMD)\b(?!.*\b(?:\w*tests?|tox|nox|make|sleep|tail)\b|\W+(?:bin\/)?(?:ba|z)?sh\W*$)/im;
const DESCRIPTOR =
  /^(?:Procfile|fly\.toml|render\.yaml|railway\.(?:json|toml)|Chart\.yaml|snapcraft\.yaml|tauri\.conf\.json)$|\.(?:service|desktop|(?:appdata|metainfo)\.xml)(?:\.in)?$/;

/** `name` is a path from a project's root, or a module's name. */
export function isSideline(name: string): boolean {
  return SIDE.test(name);
}

const candidatesIn = derived(({ paths }: FileTree) =>
  paths.filter((path) => IMAGE.test(baseName(path)) || DESCRIPTOR.test(baseName(path))),
);

/**
 * A file that runs the project as a service, or installs it on a desktop, as a path from `root`.
 * `manifests` are the names of the files that make a folder another project's.
 */
export function deploymentOf(tree: FileTree, root: string, manifests: readonly string[] = []): string | undefined {
  const isAnothers = (folder: string): boolean =>
    folder !== root && (manifests.some((it) => tree.has(`${folder}/${it}`)) || isAnothers(folderOf(folder)));
  const found = candidatesIn(tree).find(
    (path) =>
      isWithin(root, path) &&
      !isSideline(relativeTo(root, path)) &&
      !isAnothers(folderOf(path)) &&
      (!IMAGE.test(baseName(path)) || IMAGE_START.test(tree.read(path) ?? '')),
  );
  return found && relativeTo(root, found);
}

/** The text of a folder's README; empty if it has none. */
export function readmeIn(tree: FileTree, folder: string): string {
  const path = tree.filesIn(folder).find((it) => /^readme(?:\.(?:md|rst|txt|adoc|markdown))?$/i.test(baseName(it)));
  // A page that cannot be read is no manifest, and so no problem of the tree's.
  return path !== undefined && typeof tree.peek(path) === 'string' ? (tree.read(path) ?? '') : '';
}
