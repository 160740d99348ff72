// What kind of software a set of files is, and how sure the signs are.
import { append, derived, groupBy, memoize, sum } from '../../base/collections.ts';
import type { Project } from '../../base/project.ts';
import { words } from '../../graph/framework-rule.ts';
import { linesIn, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Overview, ProgramKind } from '../../languages/contract/overview.ts';
import { supportOf } from '../../languages/index.ts';
import { reachOf } from './entry-points.ts';

export type Pattern = ProgramKind | 'monorepo' | 'library' | 'application' | 'scripts' | 'unknown';

export interface Verdict {
  pattern: Pattern;
  /** From 0 to 1. */
  confidence: number;
  /** The frameworks that decided it. */
  frameworks: string[];
  evidence: string[];
}

/** A project with this share of the code speaks for the repository. */
const MAIN_SHARE = 0.8;
/** Beside a mobile or desktop framework, a web one only draws the screens. */
const WRAPS_FRONTEND: readonly ProgramKind[] = ['mobile app', 'desktop app'];
/** So does a program that reaches this share. */
const PROGRAM_SHARE = 0.6;
/** A framework that this share of the files import shapes the project. */
const PERVASIVE_SHARE = 0.2;
/** What a framework that is only in a manifest counts for, in importing files. */
const DECLARED_SUPPORT = 0.1;
const MAX_NAMED = 5;

export function judgePattern(view: View, files: readonly SourceFile[], programs: readonly SourceFile[]): Verdict {
  if (files.length === 0)
    return { pattern: 'unknown', confidence: 0, frameworks: [], evidence: ['no source file was analysed'] };
  const whole = wholeProgram(view, files, programs) ?? modularProgram(view, files, programs);
  if (whole) return whole;
  const projects = [...groupBy(files, ({ project }) => project)].sort(([, a], [, b]) => linesIn(b) - linesIn(a));
  const [main, mainFiles] = projects[0]!;
  const declared = projects.filter(([project]) => project);
  if (declared.length < 2 || linesIn(mainFiles) >= MAIN_SHARE * linesIn(files))
    return judgeProject(view, main, mainFiles, programs);
  const members = declared.slice(0, MAX_NAMED).map(([project, own]) => {
    const { pattern, frameworks } = judgeProject(view, project, own, programs);
    const built = frameworks.length > 0 ? ` (${frameworks.join(', ')})` : '';
    return { frameworks, sign: `${view.show(project!.manifest)}: ${pattern}${built}, ${linesIn(own)} lines` };
  });
  return {
    pattern: 'monorepo',
    confidence: declared.length > 2 ? 0.9 : 0.75,
    frameworks: [...new Set(members.flatMap(({ frameworks }) => frameworks))],
    evidence: [
      `${declared.length} projects have a manifest and source of their own`,
      ...members.map(({ sign }) => sign),
    ],
  };
}

/** Code that is nearly all one program is that program, in however many importable packages it is kept. */
function wholeProgram(view: View, files: readonly SourceFile[], programs: readonly SourceFile[]): Verdict | undefined {
  const [start] = programs;
  if (!start) return undefined;
  const siblings = programs.filter(({ project }) => project === start.project);
  const reached = new Set(siblings.flatMap((file) => reachOf(view.graph, file)));
  const own = files.filter((file) => reached.has(file) && !isMeantForImport(file.project, start));
  const share = linesIn(own) / linesIn(files);
  if (share < PROGRAM_SHARE) return undefined;
  const others = siblings.length > 1 ? ', with the others of its project,' : '';
  const sign = `the program in ${view.show(start.path)}${others} reaches ${Math.round(share * 100)}% of the code`;
  return judgeProgram(view, files, 1 + Number(start.project !== undefined), [sign]);
}

/** The imports of a program whose modules are joined by injection reach little of it. */
function modularProgram(
  view: View,
  files: readonly SourceFile[],
  programs: readonly SourceFile[],
): Verdict | undefined {
  const [home, ...others] = new Set(programs.map(({ project }) => project));
  if (!home || supportOf(home.language).overview.libraries !== 'module' || others.length > 0) return undefined;
  const own = files.filter(({ project }) => project?.ecosystem === home.ecosystem && project.kind === 'application');
  if (own.every(({ project }) => project === home) || linesIn(own) < MAIN_SHARE * linesIn(files)) return undefined;
  return judgeProgram(view, files, 2, [
    `of the application's modules, only ${view.show(home.manifest)} starts a program`,
  ]);
}

export function isMeantForImport(project: Project | undefined, start?: SourceFile): boolean {
  if (project?.kind !== 'library') return false;
  const { libraries } = supportOf(project.language).overview;
  return libraries === 'module' ? project === start?.project : libraries === 'published';
}

function judgeProject(
  view: View,
  project: Project | undefined,
  files: readonly SourceFile[],
  programs: readonly SourceFile[],
): Verdict {
  const start = programs.find((file) => file.project === project);
  const evidence = [
    project
      ? `${view.show(project.manifest)}: taken for ${project.kind === 'library' ? 'a library' : 'an application'} because ${project.kindEvidence}`
      : 'there is no manifest',
    ...(start ? [`a program starts in ${view.show(start.path)}`] : []),
  ];
  const signs = Number(start !== undefined) + Number(project?.kind === 'application');
  const verdict = judgeProgram(view, files, signs, evidence);
  if (project?.kind !== 'library') {
    return !project && verdict.pattern === 'application' ? { ...verdict, pattern: 'scripts' } : verdict;
  }
  // Many applications have a library's manifest. They start a program, and a framework runs all through them.
  const support = kindsBySupport(frameworkUses(view, files))[0]?.support ?? 0;
  if (start && support >= PERVASIVE_SHARE * files.length) return verdict;
  return { pattern: 'library', confidence: start ? 0.6 : 0.85, frameworks: [], evidence: verdict.evidence };
}

/** `signs` counts, from 0 to 2, the other reasons to take the files for a program. */
function judgeProgram(view: View, files: readonly SourceFile[], signs: number, known: readonly string[]): Verdict {
  const uses = frameworkUses(view, files);
  const evidence = [...known, ...uses.slice(0, MAX_NAMED).map((use) => describeUse(view, use))];
  const [best, rival] = kindsBySupport(uses);
  const base = 0.3 + 0.1 * signs;
  if (!best) return { pattern: 'application', confidence: base, frameworks: [], evidence };
  const lead = 1 - (rival?.support ?? 0) / best.support;
  const deciding = uses.filter(({ kind }) => kind === best.kind);
  const frameworks = deciding.map(({ name }) => name);
  const strength = best.support < 1 || deciding.every(({ isWeak }) => isWeak) ? 0.1 : 0.4;
  return { pattern: best.kind, confidence: base + strength * lead, frameworks, evidence };
}

interface Framework {
  name: string;
  kind: ProgramKind;
  isWeak: boolean;
}

interface FrameworkUse extends Framework {
  importers: SourceFile[];
  /** Set if nothing imports it: Rust code, for one, may use a crate by its path alone. */
  manifest?: string;
}

function describeUse(view: View, { name, kind, importers, manifest }: FrameworkUse): string {
  if (manifest) return `${name} (${kind}) is a dependency in ${view.show(manifest)}`;
  const others = importers.length > 1 ? ` and ${importers.length - 1} more` : '';
  return `${name} (${kind}) is imported by ${view.show(importers[0]!.path)}${others}`;
}

const frameworksOf = derived(({ programKinds, weakSigns }: Overview) =>
  Object.entries(programKinds).flatMap(([kind, names]) =>
    words(names).map((name): Framework => ({ name, kind: kind as ProgramKind, isWeak: weakSigns.includes(name) })),
  ),
);

function frameworkOf(overview: Overview, module: string): Framework | undefined {
  return frameworksOf(overview).find(
    ({ name }) => module.startsWith(name) && './:'.includes(module.charAt(name.length)),
  );
}

/** Most imported first. A framework's own repository does not count as using it. */
function frameworkUses({ graph }: View, files: readonly SourceFile[]): FrameworkUse[] {
  const importers = new Map<Framework, SourceFile[]>();
  const finderFor = memoize((overview: Overview) => memoize((specifier: string) => frameworkOf(overview, specifier)));
  for (const file of files) {
    const find = finderFor(supportOf(file.language).overview);
    const outside = file.facts.imports.filter((_, index) => graph.importTargets(file)[index]!.kind === 'external');
    for (const framework of new Set(outside.map(({ specifier }) => find(specifier))))
      if (framework) append(importers, framework, file);
  }
  const uses: FrameworkUse[] = [...importers].map(([framework, users]) => ({ ...framework, importers: users }));
  for (const [project, [first]] of groupBy(files, (file) => file.project)) {
    for (const { name, scope, file } of project?.dependencies ?? []) {
      const framework = scope === 'runtime' && frameworkOf(supportOf(first!.language).overview, name);
      if (framework && !uses.some((use) => use.name === framework.name))
        uses.push({ ...framework, importers: [], manifest: file });
    }
  }
  return uses.sort((a, b) => b.importers.length - a.importers.length);
}

function kindsBySupport(uses: readonly FrameworkUse[]) {
  const supportBy = (it: FrameworkUse) => (it.importers.length || DECLARED_SUPPORT) * (it.isWeak ? 0.25 : 1);
  const wrapper = uses.find(({ kind }) => WRAPS_FRONTEND.includes(kind))?.kind;
  return [...groupBy(uses, ({ kind }) => (kind === 'web frontend' && wrapper) || kind)]
    .map(([kind, some]) => ({ kind, support: sum(some.map(supportBy)) }))
    .sort((a, b) => b.support - a.support);
}
