// Repository paths: relative to the top, with `/`. The top itself is the empty string.
import { posix } from 'node:path';
import { append } from './collections.ts';

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Without the dot; empty if there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1) : '';
}

export function withoutExtension(path: string): string {
  const extension = extensionOf(path);
  return extension ? path.slice(0, -extension.length - 1) : path;
}

export function stemOf(path: string): string {
  return withoutExtension(baseName(path));
}

/** Joins and normalises. A result that starts with `..` lies outside the repository. */
export function joinPath(...parts: string[]): string {
  const plain = parts.filter(Boolean).join('/');
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(plain)) return plain;
  const joined = posix.join('.', ...parts).replace(/\/$/, '');
  return joined === '.' ? '' : joined;
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || (path.startsWith(folder) && path[folder.length] === '/');
}

/** `path` as seen from `folder`; `.` for the folder itself. */
export function relativeTo(folder: string, path: string): string {
  if (isWithin(folder, path)) return path.slice(folder ? folder.length + 1 : 0) || '.';
  return posix.relative(`/${folder}`, `/${path}`);
}

/** The folder of `path`, then each folder above it, ending with the top. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1) !== '') folders.push(folderOf(folders.at(-1)!));
  return folders;
}

/** Every folder that has one of the files in it or below it. */
export function foldersHolding(files: readonly { readonly path: string }[]): Set<string> {
  return new Set(files.flatMap(({ path }) => foldersAbove(path)));
}

/** Each folder, with the values whose paths are within it or are it, in the order given. */
export function groupWithin<T>(values: Iterable<T>, pathOf: (value: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const value of values) {
    const path = pathOf(value);
    for (const folder of path === '' ? [''] : [path, ...foldersAbove(path)]) append(groups, folder, value);
  }
  return groups;
}

/** Orders by code unit, so that results do not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
