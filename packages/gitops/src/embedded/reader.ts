// Reads commits and blobs with isomorphic-git.
import { messageOf, ReforgeError, type WorkTree } from '@reforge/host/internal';
import git from 'isomorphic-git';
import { GITLINK_MODE, lineEndsConvert, type ObjectReader } from '../objects.ts';
import { attributesOf } from './attributes.ts';
import { readGitConfig } from './git-config.ts';
import { readIndexFile } from './index-file.ts';
import { refuseUnreadable } from './refusals.ts';
import { openRepository, type Repository, readHead, unlessNotFound } from './repository.ts';
import { findEntry, listTree } from './trees.ts';

/** Throws `NEEDS_GIT` for a repository in a format that isomorphic-git does not read. */
export function embeddedReader(tree: WorkTree): ObjectReader {
  const config = readGitConfig(tree);
  refuseUnreadable(tree, config);
  const repository = openRepository(tree);
  return {
    resolveCommit: (ref) => explained(resolveCommit(tree, repository, ref)),
    mergeBase: async (a, b) => (await explained(git.findMergeBase({ ...repository, oids: [a, b] })))[0],
    committedBlob: (commit, file) => explained(findBlob(repository, commit, file)),
    stagedBlob: async (file) => readIndexFile(tree).entries.find((entry) => entry.path === file)?.oid,
    readBlob: async (oid) => Buffer.from((await explained(git.readBlob({ ...repository, oid }))).blob),
    async listCommit(oid) {
      const { tree: top } = (await explained(git.readCommit({ ...repository, oid }))).commit;
      return (await explained(listTree(repository, top))).filter(({ mode }) => mode !== GITLINK_MODE);
    },
    async readBlobs(ids) {
      const blobs = new Map<string, Buffer>();
      for (const oid of ids) {
        const found = await explained(unlessNotFound(git.readBlob({ ...repository, oid })));
        if (found) blobs.set(oid, Buffer.from(found.blob));
      }
      return blobs;
    },
    hiddenFiles: async () => readIndexFile(tree).entries.flatMap(({ hidden, path }) => (hidden ? path : [])),
    async convertsLineEnds(file) {
      const attributes = attributesOf(tree, config, file);
      return lineEndsConvert((name) => attributes.get(name), config.get('core.autocrlf'));
    },
  };
}

/** Turns a failure of isomorphic-git or the disk into `GIT_FAILED`. */
function explained<T>(work: Promise<T>): Promise<T> {
  return work.catch((cause: unknown) => {
    if (cause instanceof ReforgeError) throw cause;
    throw new ReforgeError('GIT_FAILED', `the embedded git failed: ${messageOf(cause)}`, 'install git and try again', {
      cause,
    });
  });
}

/** Knows names and ids, followed by any `~n` and `^n`. */
async function resolveCommit(tree: WorkTree, repository: Repository, ref: string): Promise<string | undefined> {
  const [, name, steps = ''] = /^([^~^:]+)((?:[~^]\d*)*)$/.exec(ref) ?? [];
  if (!name || name.includes('..')) return undefined;
  const read = async (oid: string | undefined) =>
    oid ? unlessNotFound(git.readCommit({ ...repository, oid })) : undefined;
  let found = await read(await resolveName(repository, name === 'HEAD' ? readHead(tree) : name));
  for (const [, kind, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const count = digits ? Number(digits) : 1;
    const [generations, parent] = kind === '~' ? [count, 0] : [Math.min(count, 1), count - 1];
    for (let left = generations; found && left > 0; left--) found = await read(found.commit.parent[parent]);
  }
  return found?.oid;
}

async function resolveName(repository: Repository, name: string): Promise<string | undefined> {
  const named = await unlessNotFound(git.resolveRef({ ...repository, ref: name }));
  return (
    named ?? (/^[0-9a-f]{4,}$/.test(name) ? unlessNotFound(git.expandOid({ ...repository, oid: name })) : undefined)
  );
}

async function findBlob(repository: Repository, commit: string, file: string): Promise<string | undefined> {
  const { tree } = (await git.readCommit({ ...repository, oid: commit })).commit;
  const entry = await findEntry(repository, tree, file);
  return entry?.path === file && entry.mode !== GITLINK_MODE ? entry.oid : undefined;
}
