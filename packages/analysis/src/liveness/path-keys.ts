// Which files a written path or dotted name can mean. It names a file exactly when the two have a key in common.
import { dialectOf } from '@reforge/parser/internal';
import { baseName, folderOf, joinPath, withoutExtension } from '../base/paths.ts';
import type { Patterns } from '../base/patterns.ts';

/** The leading parts of a path that say where it starts or where it was built to, not which file it is. */
export const LEADING_PARTS = /^(?:(?:\.{0,2}|[@~]|\$\w*|dist|build|out|lib|app|usr|opt|static|public|assets)\/)+/;

/** Whether a file of this name, less its extension, stands for its folder. */
export function isEntryStem({ indexStem, entryStem }: Patterns, stem: string): boolean {
  return indexStem.test(stem) || entryStem.test(stem);
}

/** For a text that stands in the file `source`. */
export function keysOfText(patterns: Patterns, text: string, source: string): string[] {
  const written = text.replaceAll('\\', '/').replace(/[?#].*|[.:]+$/, '');
  const hasExtension = dialectOf(written) !== undefined;
  if (!written.includes('/') && !hasExtension) return modulesIn(written).map((it) => `module ${it}`);
  const kind = hasExtension ? patterns.transpiled.test(written) : 'any';
  // `src/jobs/sync.handler` names a file and its export.
  const candidates = hasExtension ? [withoutExtension(written)] : [written, withoutExtension(written)];
  return candidates.flatMap((candidate) => {
    const beside = `${kind} at ${joinPath(folderOf(source), candidate)}`;
    const tail = candidate.replace(LEADING_PARTS, '');
    const isVague = !tail.includes('/') && (!hasExtension || isEntryStem(patterns, tail));
    return isVague ? [beside] : [beside, `${kind} ends ${tail}`, ...endsOf(tail).map((it) => `${kind} is ${it}`)];
  });
}

export function keysOfFile(patterns: Patterns, path: string): string[] {
  const stem = withoutExtension(path);
  const module = isEntryStem(patterns, baseName(stem)) ? folderOf(stem) : stem;
  const ways = [`at ${stem}`, `at ${module}`, `is ${stem}`, ...endsOf(stem).map((it) => `ends ${it}`)];
  return [
    ...ways.flatMap((way) => [`any ${way}`, `${patterns.transpiled.test(path)} ${way}`]),
    ...(patterns.dottedModule.test(path) ? endsOf(module).map((it) => `module ${it}`) : []),
  ];
}

/** `a/b/c`, `b/c` and `c`. */
export function endsOf(path: string): string[] {
  const ends = [path];
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) ends.push(path.slice(at + 1));
  return ends;
}

/** In `shop.settings`, `shop.cli:main` or `shop.views.listing`, wherever the import root lies. */
function modulesIn(text: string): string[] {
  const parts = text.split(/[.:]/);
  return parts.map((_, at) => parts.slice(0, at + 1).join('/')).slice(text.includes(':') ? 0 : 1);
}
