// What a Go rule can say beyond any other, and the parts that rules share.
import { isWithin } from '../../base/paths.ts';
import { type FrameworkRule, type SymbolPattern, words } from '../../graph/framework-rule.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { requiredTags } from './constraints.ts';

export interface GoRule extends FrameworkRule {
  passive?: readonly PassiveCalls[];
  /** It writes Go source, so it explains names and packages that are used and not there. */
  generates?: boolean;
}

/** Functions that call, of what they are given, only the standard library's methods and the `callbacks` of rules. */
export interface PassiveCalls {
  /** Import paths, each of which stands for all that lies below it. */
  packages: readonly string[];
  /** Globs over the names of their functions and methods. */
  calls: readonly string[];
}

export const LEFT_TO_TOOL = 'its build constraint leaves its file to a tool';
export const EXPORTED = ['[A-Z]*'];

/** Turns a rule on by these import paths and programs, and makes it account for them. */
export function library(paths: string, programs = ''): Pick<GoRule, 'enabledBy' | 'covers'> {
  return {
    enabledBy: { packages: words(paths).flatMap((it) => [it, `${it}/**`]) },
    covers: words(`${paths} ${programs}`),
  };
}

/** Methods that count on any type in use, since they are found by reflection at any depth of a value. */
export function methods(names: string): SymbolPattern[] {
  return [{ kinds: ['method'], names: words(names) }];
}

/** For a tool that takes whatever is declared in the files behind its build tag. */
export function usesTagged(tag: string): NonNullable<GoRule['findRoots']> {
  return ({ files }, _, roots) => {
    for (const file of files) if (requiredTags(file).includes(tag)) roots.useAll(file, LEFT_TO_TOOL);
  };
}

export function importsBelow({ facts }: SourceFile, path: string): boolean {
  return facts.imports.some(({ specifier }) => isWithin(path, specifier));
}
