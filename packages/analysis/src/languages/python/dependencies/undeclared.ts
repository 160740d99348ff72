// Imports of distributions that no manifest or requirements file declares.

import { derived, memoizeIn } from '../../../base/collections.ts';
import { baseName, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import { mayBeImported } from '../../../base/project.ts';
import { enclosingLines, remarksOn } from '../../../edit/import-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { UndeclaredUse } from '../../contract/dependencies.ts';
import { listDependencies } from '../dependency-list.ts';
import type { PythonProject } from '../projects.ts';
import { normalName } from '../requirements.ts';
import { isStandardModule } from '../standard-names.ts';
import { distributionOf, isBrought, isFromHost, isUsedUnseen, mayProvide, modulePath } from './distributions.ts';

/** A build, a task runner or a documentation tool runs these in an environment of its own. */
const RUN_ELSEWHERE =
  /(?:^|\/)(?:(?:setup|noxfile|fabfile|tasks|hatch_build|pdm_build|locustfile|conanfile)\.py$|docs?\/|\.\w+\/)|\.pyi$/;
const SIDE_CODE = /(?:^|\/)(?:scripts?|tools?|bin|dev|ci|contrib|extras?|misc|bench\w*|notebooks?)\//;
const GUARD = /^(?:try|except|if|elif|else|with)\b/;
const SILENCED = /import-error|E0401|DEP00|import-not-found|type: *ignore(?!\[)|reportMissing/;
/** These install packages, or declare them in a way that is not read as data. */
const INSTALLER =
  /(?:^|\/)(?:setup\.py|tox\.ini|noxfile\.py|(?:environment|conda|meta)[\w.-]*\.ya?ml|pixi\.toml|[\w.-]*(?:Dockerfile|Containerfile)[\w.-]*|[\w.-]*(?:req|constraints|deps)[\w.-]*\.(?:txt|in|pip))$/;
const OTHER_TABLES =
  /^\[+tool\.(?:hatch\.envs|pixi|flit\.metadata|tox|rye|briefcase)[\s\S]*?(?=^\[(?!\[?tool\.(?:hatch|pixi|flit|tox|rye|briefcase))|(?![\s\S]))/gm;

export function undeclaredDistributions(graph: Graph, file: SourceFile): UndeclaredUse[] {
  const project = file.project as PythonProject;
  const inProject = file.path.slice(project.root.length);
  if (RUN_ELSEWHERE.test(inProject)) return [];
  const targets = graph.importTargets(file);
  return file.facts.imports.flatMap((binding, index) => {
    const { specifier, kind, start } = binding;
    if (targets[index]!.kind !== 'external' || kind === 'type' || isStandardModule(specifier)) return [];
    const parts = modulePath(binding);
    const head = parts[0]!;
    const { names, hasDevelopment, isKnown } = declaredFor(graph, project);
    if (!isKnown || isFromHost(head) || isBrought(head, names) || names.some((it) => mayProvide(it, parts))) return [];
    // Where no tools are declared, those for tests and chores are installed by hand.
    if (SIDE_CODE.test(inProject) || (file.role === 'test' && !hasDevelopment)) return [];
    const known = distributionOf(parts);
    const isAccountedFor =
      (known === undefined && localNames(graph).has(head)) ||
      (kind === 'lazy' && mayBeImported(project)) ||
      enclosingLines(graph, file, start).some((it) => GUARD.test(it)) ||
      SILENCED.test(remarksOn(graph, file, start)) ||
      /^# \/\/\/ script|\bimportorskip\(/m.test(graph.texts.read(file.path)) ||
      installedOtherwise(graph, project).some((it) => mayProvide(it, parts, true)) ||
      (known === undefined && hasUnexplained(graph, project));
    return isAccountedFor ? [] : { offset: start, name: known ?? head };
  });
}

const pythonProjects = derived(({ projects }: Graph) =>
  projects.filter((it): it is PythonProject => it.ecosystem === 'pypi'),
);

/** What the project and those around it declare, with what its local dependencies and included files bring. */
const declaredFor = memoizeIn((graph: Graph, project: PythonProject) => {
  const projects = pythonProjects(graph);
  const related = new Set(projects.filter(({ root }) => isWithin(root, project.root)));
  for (const { dependencies, root } of related) {
    const needed = new Set(dependencies.map(({ name }) => normalName(name)));
    for (const other of projects)
      if (needed.has(normalName(other.name)) || (root === project.root && isWithin(root, other.root)))
        related.add(other);
  }
  const includes = project.manifests.some((it) => /^\s*(?:-r|--requirement)/m.test(graph.tree.read(it) ?? ''));
  const all = [
    ...[...related].flatMap(({ dependencies }) => dependencies),
    ...(includes ? listDependencies(graph.tree) : []),
  ];
  const isStatic = project.manifests.some((it) => /^dependencies\s*=\s*\[/m.test(graph.tree.read(it) ?? ''));
  return {
    names: [...new Set(all.map(({ name }) => normalName(name)))],
    hasDevelopment: all.some(({ scope }) => scope === 'dev' || scope === 'test'),
    isKnown: isStatic || project.dependencies.some(({ scope }) => scope === 'runtime'),
  };
});

/** The words of the files that may install something for the project. */
const installedOtherwise = memoizeIn(({ tree, texts }: Graph, project: PythonProject) => {
  const folders = [...foldersAbove(project.manifest), joinPath(project.root, 'docker')];
  const installers = folders.flatMap((it) => tree.filesIn(it)).filter((it) => INSTALLER.test(it));
  const text = [
    ...installers
      .filter((it) => !project.manifests.includes(it) || baseName(it) === 'setup.py')
      .map((it) => texts.read(it)),
    ...project.manifests.flatMap((it) => {
      const manifest = tree.read(it) ?? '';
      return [
        ...(manifest.match(OTHER_TABLES) ?? []),
        ...(manifest.match(/^.*:\/\/.*\.(?:git|whl|zip|gz)\b.*|^(?:-e )?git\+.*/gm) ?? []),
      ];
    }),
  ].join('\n');
  return [...new Set(text.match(/[A-Za-z][\w-]*/g)?.map(normalName))];
});

/** A distribution that no import matches may be imported under a name that cannot be told from its own. */
const hasUnexplained = memoizeIn((graph: Graph, project: PythonProject) => {
  const imported = new Map(
    graph.files
      .filter(({ language, path }) => language === 'python' && isWithin(project.root, path))
      .flatMap(({ facts }) => facts.imports.map(modulePath))
      .map((parts) => [parts.slice(0, 3).join('.'), parts]),
  );
  const paths = [...imported.values()];
  return project.dependencies.some(({ name, scope }) => {
    const normal = normalName(name);
    const isImported = () => paths.some((parts) => mayProvide(normal, parts));
    return (
      scope !== 'build' && !isUsedUnseen(normal) && !distributionOf([normal.replaceAll('-', '_')]) && !isImported()
    );
  });
});

/** An edit of `sys.path`, or a build, may make a module of any of these. */
const localNames = derived(
  ({ tree }: Graph) =>
    new Set(
      tree.paths.flatMap((path) =>
        /\.(?:py[ix]?|so|pyd|proto|ui|qrc|rs|cpp|c)(?:\.\w+)?$/.test(path) ? namesOn(path) : [],
      ),
    ),
);

function namesOn(path: string): string[] {
  return path
    .toLowerCase()
    .replace(/\.[^/]*$/, '')
    .split('/');
}
