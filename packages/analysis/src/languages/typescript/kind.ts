// Whether a package is there for other repositories to import. Few workspaces mark their own parts as private.
import { closure, groupBy, once } from '../../base/collections.ts';
import { isSideline } from '../../base/deployment.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { asTable, type Table, textsIn, valueAt } from '../../base/loose-data.ts';
import { joinPath } from '../../base/paths.ts';
import { application, library, type Project, type ProjectKind } from '../../base/project.ts';

type Draft = Pick<Project, 'root' | 'name' | 'dependencies'> & { data: Table; isWorkspaceMember: boolean };

const APPLICATION_FRAMEWORKS = [
  'next',
  'nuxt',
  'react-scripts',
  '@nestjs/core',
  '@angular/cli',
  'expo',
  'gatsby',
  'astro',
  'electron',
  'serverless',
];
const API_KEYS = ['exports', 'types', 'typings', 'module', 'files', 'peerDependencies', 'publishConfig'];
/** These are written only for a registry, and for those who look there. */
const REGISTRY_KEYS = ['publishConfig', 'files', 'repository', 'homepage', 'keywords'];
const PUBLISHES =
  /\b(?:npm|yarn|bun|lerna|changesets?|jsr)\b.{0,80}\bpublish\b|\bpnpm\b.{0,80}\bpublish\b|changesets\/action|npm-publish|semantic-release|\bnx release\b/;

export function kindFinder(tree: FileTree, drafts: readonly Draft[]): (draft: Draft) => ProjectKind {
  const alone = new Map(drafts.map((it) => [it, kindAlone(tree, it)]));
  const members = groupBy(
    drafts.filter((it) => it.isWorkspaceMember),
    ({ name }) => name,
  );
  const usedBy = ({ dependencies }: Draft) => dependencies.flatMap(({ name }) => members.get(name) ?? []);
  const isProgram = (it: Draft) =>
    alone.get(it)!.kind === 'application' &&
    !isSideline(it.root) &&
    !it.data.workspaces &&
    !tree.has(joinPath(it.root, 'pnpm-workspace.yaml')) &&
    ['start', 'dev'].some((script) => valueAt(it.data, 'scripts', script));
  const served = new Set(closure(drafts.filter(isProgram), usedBy));
  const published = drafts.filter((it) => alone.get(it)!.kind === 'library' && (!served.has(it) || isForRegistry(it)));
  const underPublished = new Set(
    closure(published, (it) => usedBy({ ...it, dependencies: it.dependencies.filter(({ scope }) => scope !== 'dev') })),
  );
  const hasPublisher = once(() => {
    const pipelines = tree.filesIn('.github/workflows').map((path) => tree.read(path) ?? '');
    const scripts = drafts.flatMap(({ data }) => textsIn(data.scripts));
    return tree.has('lerna.json') || [...scripts, ...pipelines].some((it) => PUBLISHES.test(it));
  });
  return (draft) =>
    alone.get(draft)!.kind === 'library' && !underPublished.has(draft) && !hasPublisher()
      ? application(
          'it serves an application of its workspace, and nothing publishes it',
          'package.json is not private',
        )
      : alone.get(draft)!;
}

function isForRegistry({ data }: Draft): boolean {
  const hasHook = Object.keys(asTable(data.scripts)).some((it) => /^pre(?:publish|pack)/.test(it));
  return hasHook || REGISTRY_KEYS.some((key) => textsIn(data[key]).some(Boolean));
}

/** By its own manifest. */
function kindAlone(tree: FileTree, { root, data, dependencies }: Draft): ProjectKind {
  if (data.private === true || data.private === 'true') return application('package.json is private');
  if (!data.name) return application('it has no package name');
  const declared = API_KEYS.find((key) => key in data);
  if (declared) return library(`package.json is not private and has "${declared}"`);
  const framework = dependencies.find(({ name }) => APPLICATION_FRAMEWORKS.includes(name));
  if (framework) return application(`it is built on ${framework.name}`);
  if (valueAt(data, 'scripts', 'start')) return application('package.json has a start script and declares no API');
  if (data.main || tree.has(joinPath(root, 'index.js')))
    return library('package.json is not private and has a main file');
  return application('package.json declares nothing to import');
}
