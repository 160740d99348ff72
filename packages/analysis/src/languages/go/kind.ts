// Whether a module is there to be imported or to be run. Any module with a public path can be both.
import { deploymentOf, isSideline, readmeIn } from '../../base/deployment.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import { application, library, type Project, type ProjectKind } from '../../base/project.ts';

/** Holds code that no other module imports, or that the go command does not build. */
const UNIMPORTABLE = /(?:^|\/)(?:internal|cmd|testdata|[._][^/]*)\//;
/** By convention, what lies here is for other modules too. */
const FOR_OTHERS = /^(?:pkg|sdk|client|apis|api\/v\d\w*)(?=\/)/;
const EXAMPLE_TEST = /(?:^|[/_])examples?(?:_[^/]*)?_test\.go$/;
const USUAL_COMMAND = /^(?:cmd|server|api|app|web|worker|service|main)$/;
const PACKAGE_CLAUSE = /^package\s+(\S+)/m;
const IS_IGNORED = /^\/\/\s*(?:go:build|\+build)\s+(?:ignore|mage|tools)\b/m;

/** The paths are the module's files, from its root. */
export function guessKind(
  tree: FileTree,
  { root, name }: Project,
  paths: readonly string[],
  tests: readonly string[],
): ProjectKind {
  const atRoot = paths.filter((path) => !path.includes('/'));
  const rootPackage = packageAt(tree, root, atRoot);
  if (rootPackage === 'main') return application('the package at its root is a command');
  const commands = paths.filter((path) => baseName(path) === 'main.go' || path.startsWith('cmd/'));
  if (commands.length > 0 && !name.split('/')[0]!.includes('.'))
    return application('it has a command, and a module path that cannot be downloaded');
  const importable = paths.filter((it) => it.includes('/') && !UNIMPORTABLE.test(it) && baseName(it) !== 'main.go');
  if (!rootPackage && importable.length === 0) return application('it has only commands and internal packages');
  const offer = rootPackage
    ? `other modules can import its root package, ${rootPackage}`
    : `other modules can import packages such as ${folderOf(importable[0]!)}`;

  const programs = commands.map(folderOf).filter((it) => !isSideline(it) && !/gen(?:erat\w+)?$|^internal\//.test(it));
  if (programs.length === 0) return library(offer);
  const readme = readmeIn(tree, root);
  if (showsImport(readme, name)) return library('its README shows how to import it');
  const example = tests.find((it) => EXAMPLE_TEST.test(it) && !UNIMPORTABLE.test(it));
  if (example) return library(`it has examples for its users, in ${example}`);

  const hasReference = ['pkg.go.dev/', 'godoc.org/'].some((site) => readme.includes(site + withoutVersion(name)));
  const hint = rootPackage ? offer : hasReference ? 'its README links to a reference of its packages' : undefined;
  const deployment = deploymentOf(tree, root, ['go.mod']);
  if (deployment) {
    const shared = importable.map((it) => FOR_OTHERS.exec(it)?.[0]).find(Boolean);
    const doubt = hint ?? (shared && `other modules may import what is in ${shared}`);
    return application(`it has a command, ${programs[0]}, and is deployed by ${deployment}`, doubt);
  }
  const own = baseName(withoutVersion(name));
  const main = programs.find((it) => USUAL_COMMAND.test(baseName(it)) || baseName(it).startsWith(own));
  return main && !hint ? application(`it has a command, ${main}, and no sign of users`, offer) : library(offer);
}

function withoutVersion(path: string): string {
  return path.replace(/\/v\d+$/, '');
}

/** `go get` of a command is an old way to install it. */
function showsImport(readme: string, module: string): boolean {
  const shown = readme.matchAll(
    /\bgo get (?:-\w+ )*([\w./~-]+)|^[ \t]*(?:import +)?(?:\w+ +)?"([\w./~-]+)"[ \t\r]*$/gm,
  );
  return [...shown]
    .map((it) => `${it[1] ?? it[2]}/`)
    .some((path) => path.startsWith(`${withoutVersion(module)}/`) && !/\/(?:cmd|\.\.\.)\//.test(path));
}

/** Reads as few files as it can, since an edit to any of them makes the projects be found again. */
function packageAt(tree: FileTree, root: string, names: readonly string[]): string | undefined {
  const likeliest = [...names.filter((name) => name === 'doc.go' || name === 'main.go'), ...names];
  for (const name of likeliest) {
    const text = tree.read(joinPath(root, name)) ?? '';
    const clause = PACKAGE_CLAUSE.exec(text.replace(/^\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/gm, ''));
    if (clause && !IS_IGNORED.test(text)) return clause[1];
  }
  return undefined;
}
