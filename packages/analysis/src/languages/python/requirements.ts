// Requirements, as PEP 508 and pip write them.
import type { Dependency, DependencyScope } from '../../base/project.ts';

const REQUIREMENT =
  /^([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)\s*(?:\[([^\]]*)\])?\s*(@\s*\S*[^\s;]\s*|(?:[<>=!~(][^;]*)?)(?:;(.*)|$)/;

/** Names that differ only in case and separators are one package. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/** Empty for a path, an option or a URL that names no package. */
export function parseRequirement(text: string, scope: DependencyScope, file: string): Dependency[] {
  const line = text.replace(/(?:^|\s)#.*|\s--\w.*/g, '').trim();
  const egg = /[#&]egg=([\w.-]+)/.exec(line)?.[1];
  const [, name = egg, extras = '', version = '', marker = ''] = REQUIREMENT.exec(line) ?? [];
  const isArchive = /\.(?:whl|zip|gz)$/.test(name ?? '');
  if (!name || isArchive) return [];
  const conditions = conditionsOf(extras.match(/[^\s,]+/g) ?? [], marker.trim());
  return [{ name, version: version.replace(/^\(|\)\s*$/g, '').trim(), scope, file, ...conditions }];
}

export function conditionsOf(extras: string[], marker: string): Pick<Dependency, 'extras' | 'marker'> {
  return { ...(extras.length > 0 && { extras }), ...(marker && { marker }) };
}

export function parseRequirements(text: string, scope: DependencyScope, file: string): Dependency[] {
  return logicalLines(text).flatMap((line) => parseRequirement(line, scope, file));
}

/** A backslash continues a line, unless that is a comment. */
export function logicalLines(text: string): string[] {
  const uncommented = text.replace(/^[ \t]*#.*/gm, '');
  return uncommented.replace(/\\(?:\r\n?|\n)/g, ' ').split(/\r\n?|\n/);
}

/** What the name of a file, an extra or a group says that its packages are for. */
export function scopeOfGroup(group: string, otherwise: DependencyScope): DependencyScope {
  const has = (words: string) => new RegExp(`(?:^|[^a-z])(?:${words})(?:[^a-z]|$)`).test(group.toLowerCase());
  if (has('tests?|testing')) return 'test';
  return has('dev|develop|development|local|docs?|lint|linting|typing|mypy|ci|build|release') ? 'dev' : otherwise;
}
