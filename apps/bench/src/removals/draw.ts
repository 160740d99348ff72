// Draws from a checkout's history the symbols that its maintainers removed as unused.
import { spawnSync } from 'node:child_process';
import { DEFINITION_KINDS, LANGUAGES } from '@reforge/parser/internal';
import * as v from 'valibot';
import { type Checkout, git } from '../checkouts.ts';
import { Dice } from '../dice.ts';
import { type ChangedFile, unusedRemovals } from './removed-symbols.ts';

const Removed = v.object({
  file: v.string(),
  path: v.array(v.string()),
  kind: v.picklist(DEFINITION_KINDS),
  language: v.picklist(LANGUAGES),
  line: v.number(),
  /** Absent if no peer ran. */
  isFoundByPeer: v.exactOptional(v.boolean()),
});
export const Removals = v.array(v.object({ commit: v.string(), symbols: v.array(Removed) }));
export type Removals = v.InferOutput<typeof Removals>;

export interface DrawOptions {
  commits: number;
  /** So that no one commit decides the result. */
  symbols: number;
  seed: string;
}

const ABOUT_UNUSED_CODE = /\b(unused|unreferenced|dead[ -]?code|(not|never|no longer) used)\b/i;
/** A larger commit does more than its subject says. */
const MAX_FILES = 100;

/** The newest such commits. */
export async function drawRemovals({ name, root }: Checkout, options: DrawOptions): Promise<Removals> {
  const log = git(root, 'log', '--no-merges', '--min-parents=1', '--format=%H %s').split('\n');
  const removals: Removals = [];
  for (const line of log.filter((it) => ABOUT_UNUSED_CODE.test(it) && !/^\w+ revert/i.test(it))) {
    if (removals.length === options.commits) break;
    const commit = line.slice(0, line.indexOf(' '));
    const unused = await unusedRemovals(changedBy(root, commit));
    const symbols = new Dice(`${options.seed} ${name} ${commit}`).shuffle(unused).slice(0, options.symbols);
    if (symbols.length > 0) removals.push({ commit, symbols });
  }
  return removals;
}

function changedBy(root: string, commit: string): ChangedFile[] {
  const listing = git(root, 'diff-tree', '-r', '-z', '--no-renames', '--no-commit-id', commit);
  const entries = [...listing.matchAll(/:(?:100|000)\d+ (?:100|000)\d+ (\w+) (\w+) \w\0([^\0]+)\0/g)];
  if (entries.length > MAX_FILES) return [];
  // There is no such blob for a file that came or went, nor for one that a partial clone lacks.
  const textOf = (blob: string) => spawnSync('git', ['cat-file', 'blob', blob], { cwd: root, encoding: 'utf8' }).stdout;
  return entries.map(([, before, after, file]) => ({ file: file!, before: textOf(before!), after: textOf(after!) }));
}
