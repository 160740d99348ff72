// The files outside a sparse checkout, as git holds them.
import { type CommitFiles, openCommit } from '@reforge/gitops/internal';
import { dialectOf } from '@reforge/parser/internal';
import { groupBy } from '../base/collections.ts';
import { isUnsupportedSource } from '../base/file-roles.ts';
import { type Layout, memberAt } from '../base/members.ts';
import { relativeTo } from '../base/paths.ts';

/** Manifests, configs, templates and scripts. Whatever else git holds may be large, and names no code. */
const MAY_NAME_CODE =
  /\.(?:jsonc?|ya?ml|toml|xml|html?|cfg|ini|sh|gradle|mod|work|properties|jinja2?|j2|mdx)$|(?:^|\/)(?:\w+file|requirements[^/]*\.txt)$/;
/** They are all held in memory. */
const MAX_FILES = 50_000;

export interface AbsentFiles {
  paths: readonly string[];
  commits: readonly CommitFiles[];
  /** Undefined for a file whose contents the clone lacks, and for all if there are too many. */
  contents: ReadonlyMap<string, Uint8Array | undefined>;
}

/** Gives `known` itself if it still holds. */
export async function readAbsentFiles(
  { top, members }: Layout,
  paths: readonly string[],
  known: AbsentFiles | undefined,
): Promise<AbsentFiles> {
  const wanted = paths.filter((path) => dialectOf(path) || isUnsupportedSource(path) || MAY_NAME_CODE.test(path));
  const groups = [...groupBy(wanted.length > MAX_FILES ? [] : wanted, (path) => memberAt(members, path)!.folder)];
  const commits = await Promise.all(groups.map(([folder]) => openCommit(`${top}/${folder}`)));
  if (known?.paths === paths && commits.every((commit, at) => commit === known.commits[at])) return known;
  const contents = new Map<string, Uint8Array | undefined>(wanted.map((path) => [path, undefined]));
  for (const [at, [folder, group]] of groups.entries()) {
    const commit = commits[at]!;
    const blobs = await commit.read(group.map((it) => relativeTo(folder, it)).filter((it) => commit.blobs.has(it)));
    for (const path of group) contents.set(path, blobs.get(relativeTo(folder, path)));
  }
  return { paths, commits, contents };
}
