// A subproject: a folder with a manifest.
import type { Language } from '@reforge/parser/internal';
import { foldersAbove, isWithin, joinPath } from './paths.ts';

/** Where a project's dependencies come from, such as `npm` or `pypi`. */
export type Ecosystem = string;
export type DependencyScope = 'runtime' | 'dev' | 'test' | 'peer' | 'optional' | 'build';

export interface Dependency {
  name: string;
  /** As written; empty if not given. */
  version: string;
  scope: DependencyScope;
  /** The file that declares it. */
  file: string;
  /** The extra, group, profile or configuration under which it stands. */
  group?: string;
  extras?: string[];
  /** The platforms or environments to which it is confined, as written. */
  marker?: string;
}

export interface ProjectKind {
  /** A library's public API is in use by definition. reforge.toml overrules the guess. */
  kind: 'application' | 'library';
  /** Completes "taken for a library because ...". */
  kindEvidence: string;
  /** Why an application may have outside users all the same. It completes "though ...". */
  kindDoubt?: string | undefined;
}

export function application(kindEvidence: string, kindDoubt?: string): ProjectKind {
  return { kind: 'application', kindEvidence, kindDoubt };
}

export function library(kindEvidence: string): ProjectKind {
  return { kind: 'library', kindEvidence, kindDoubt: undefined };
}

/** The evidence of a kind that the user has set. */
export const CONFIGURED = 'reforge.toml says so';

/** Whether code outside the repository may use its public names, so that no proof and no edit can ignore that. */
export function mayBeImported(project: ProjectKind | undefined): boolean {
  return project?.kind === 'library' || project?.kindDoubt !== undefined;
}

/** A language extends this with whatever its resolver needs. */
export interface Project extends ProjectKind {
  root: string;
  manifest: string;
  ecosystem: Ecosystem;
  language: Language;
  /** Empty if the manifest gives none. */
  name: string;
  dependencies: Dependency[];
  /** The commands that installing it provides, besides one of its name. */
  programs?: readonly string[];
  /** To be run in `root`; null unless the project really has one. */
  testCommand: string | null;
}

/** Finds the nearest project that holds a path. */
export function projectFinder<P extends Project>(projects: readonly P[]): (path: string) => P | undefined {
  const byRoot = new Map(projects.toReversed().map((project) => [project.root, project]));
  return (path) => byRoot.get(foldersAbove(path).find((folder) => byRoot.has(folder)) ?? '');
}

export function isInSrc({ project, path }: { project: Project | undefined; path: string }): boolean {
  return project !== undefined && isWithin(joinPath(project.root, 'src'), path);
}
