// Whether a project is there to be imported or to be run. Programs are put on a package index as often as libraries.
import { deploymentOf, readmeIn } from '../../base/deployment.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { isWithin, joinPath } from '../../base/paths.ts';
import { application, library, type ProjectKind } from '../../base/project.ts';
import { COMMAND_GROUPS, MANIFEST_READERS, type Manifest } from './manifests.ts';
import { normalName } from './requirements.ts';

const SERVERS = ['django', 'flask', 'fastapi', 'quart', 'sanic', 'litestar', 'streamlit', 'uvicorn', 'gunicorn'];
const DEPLOYMENT_FILES = ['Dockerfile', 'Procfile', 'alembic.ini', 'docker-compose.yml', 'compose.yaml', 'wsgi.py'];
const START_FILES = ['main.py', 'app.py', 'app/main.py', 'app/__init__.py', 'src/main.py'];
const FOR_IMPORT = /^Topic :: Software Development :: Libraries/;
const FOR_DEVELOPERS = /^(?:Intended Audience :: (?:Developers|Science)|Framework ::|Typing :: Typed)/;
const FOR_END_USERS = /^Intended Audience :: End Users/;
const OF_A_PROGRAM = /^Environment :: (?:Console|X11|Win32|MacOS)|^Topic :: (?:Desktop|Games)/;
const IS_APPLICATION = /:: WSGI :: Application/;
const DESKTOP_ENTRY = /\.(?:desktop|appdata|metainfo)\b/;
const IMPORT_LINE = /^[ \t]*(?:>>> )?(?:from (\w+)[\w.]* import |import (\w+))/gm;
const GATHERING = /^(?:__all__\b|from \.\w* import (?!_))/m;
/** Sphinx's and MkDocs' ways to make a reference from the source. */
const API_REFERENCE = /\b(?:autodoc|autoapi|autosummary|mkdocstrings)\b/;
const DOCS_CONFIGS = ['docs/conf.py', 'doc/conf.py', 'docs/source/conf.py', 'doc/source/conf.py', 'mkdocs.yml'];

interface Site {
  tree: FileTree;
  root: string;
  manifest: Manifest;
  sourceRoots: readonly string[];
}

export function guessKind(site: Site): ProjectKind {
  const { tree, root, manifest, sourceRoots } = site;
  const present = (names: string[]) => names.find((name) => tree.has(joinPath(root, name)));
  const isTyped = tree.named('py.typed').some((path) => isWithin(root, path));
  const hasClassifiers = manifest.classifiers.length > 0;
  const isPublished = manifest.isBuildable && (isTyped || hasClassifiers);
  if (manifest.isPrivate || (manifest.isUnbuilt && !isPublished))
    return application('its manifest says that it is not published');
  if (!manifest.name && !manifest.isBuildable) return application('it declares no distribution');
  if (isTyped) return judgePublished(site, 'it ships a py.typed marker', true);
  const server = serverOf(manifest);
  const inOwnPackage = (name: string) => sourceRoots.some((it) => tree.has(joinPath(it, packageOf(manifest), name)));
  // Classifiers are often copied from a template, and say less than all of these together.
  if (server && present(DEPLOYMENT_FILES) && inOwnPackage('main.py') && inOwnPackage('alembic.ini'))
    return application(`it is a deployed ${server} service with a main.py and a database of its own`);
  if (hasClassifiers) return judgePublished(site, 'it has classifiers for a package index');
  if (present(['manage.py'])) return application('it has a manage.py');
  const start = present(START_FILES);
  const deployment = start ?? present(DEPLOYMENT_FILES);
  if (server && deployment) return application(`it is built on ${server} and has ${deployment}`);
  if (manifest.isBuildable) return judgePublished(site, 'it builds a distribution');
  const isRun = start !== undefined || inOwnPackage('__main__.py');
  return inOwnPackage('__init__.py') && !isRun
    ? judgePublished(site, 'it has a package of its own name')
    : application('it has no build system');
}

/** `offer` says why others could import it. It is a library unless more shows it to be a program. */
function judgePublished(site: Site, offer: string, isTyped = false): ProjectKind {
  const { tree, root, manifest } = site;
  const classified = (pattern: RegExp) => manifest.classifiers.some((it) => pattern.test(it));
  const groups = manifest.entryPoints.flatMap(([group, names]) => (names.length > 0 ? group : []));
  const hasCommand = groups.some((it) => COMMAND_GROUPS.includes(it));
  const server = serverOf(manifest);
  if (classified(FOR_IMPORT) || groups.includes('pytest11') || showsImport(site)) return library(offer);
  const deployment = deploymentOf(tree, root, Object.keys(MANIFEST_READERS));
  if (deployment && DESKTOP_ENTRY.test(deployment)) return application(`it is installed by ${deployment}`, offer);
  if (classified(IS_APPLICATION) && !classified(FOR_DEVELOPERS))
    return application('its classifiers say that it is a web application', offer);
  if (hasCommand && classified(OF_A_PROGRAM) && !classified(FOR_DEVELOPERS))
    return application('it installs a command, and its classifiers are those of a program', offer);
  if (!(hasCommand || server)) return library(offer);
  const hasReference = DOCS_CONFIGS.some((it) => API_REFERENCE.test(tree.read(joinPath(root, it)) ?? ''));
  // A library's command is often shipped in an image too. A server says more.
  if (deployment && (server || !(hasReference || classified(FOR_DEVELOPERS))))
    return application(
      `it ${server ? `is built on ${server}` : 'has a command'}, and is deployed by ${deployment}`,
      offer,
    );
  if (!hasCommand || hasReference) return library(offer);
  if (groups.includes('gui_scripts') || classified(FOR_END_USERS))
    return application('it installs a program for end users', offer);
  return isTyped ||
    gathersNames(site) ||
    classified(FOR_DEVELOPERS) ||
    groups.some((it) => !COMMAND_GROUPS.includes(it))
    ? library(offer)
    : application('it installs a command, and nothing tells how to import it', offer);
}

function serverOf({ dependencies }: Manifest): string | undefined {
  return dependencies.find(({ name, scope }) => scope === 'runtime' && SERVERS.includes(normalName(name)))?.name;
}

/** A package gathers names in its `__init__.py` for those who import it. */
function gathersNames({ tree, manifest, sourceRoots }: Site): boolean {
  return sourceRoots.some((it) => GATHERING.test(tree.read(joinPath(it, packageOf(manifest), '__init__.py')) ?? ''));
}

function packageOf({ name }: Manifest): string {
  return normalName(name).replaceAll('-', '_');
}

function showsImport({ tree, root, sourceRoots }: Site): boolean {
  const isOwn = (path: string) => tree.hasFolder(path) || tree.has(`${path}.py`);
  return [...readmeIn(tree, root).matchAll(IMPORT_LINE)].some(([, from, whole]) =>
    sourceRoots.some((it) => isOwn(joinPath(it, from ?? whole!))),
  );
}
