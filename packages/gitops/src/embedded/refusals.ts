// What isomorphic-git would get wrong, each refused by name.
import path from 'node:path';
import { ReforgeError, type WorkTree } from '@reforge/host/internal';
import type { CheckedRequest } from '../commit/request.ts';
import { isProgram } from '../git-program.ts';
import { GITLINK_MODE, lineEndsConvert } from '../objects.ts';
import { attributesOf } from './attributes.ts';
import { configuredPath, type GitConfig, isOn, readGitText, UNDECIDED_INCLUDE } from './git-config.ts';
import type { IndexEntry, IndexFile } from './index-file.ts';

export function refuseUnreadable(tree: WorkTree, config: GitConfig): void {
  if (config.get('extensions.objectformat') === 'sha256') throw needsGit('a SHA-256 repository');
  if (config.get('extensions.refstorage') === 'reftable') throw needsGit('a reftable repository');
  if (readGitText(path.join(tree.commonDir, 'objects', 'info', 'alternates')).trim()) {
    throw needsGit('a repository that borrows objects (alternates)');
  }
}

export function refuseToCommit({ tree, createBranch }: CheckedRequest, config: GitConfig, index: IndexFile): void {
  if (index.extensions.includes('link')) throw needsGit('a split index');
  if (index.extensions.includes('sdir') || isOn(config.get('core.sparsecheckout')))
    throw needsGit('a sparse checkout or sparse index');
  if (index.version > 3) throw needsGit(`index v${index.version}`);
  const required = index.extensions.find((name) => !/^[A-Z]/.test(name));
  if (required) throw needsGit(`the index extension "${required}"`);
  if (isOn(config.get('commit.gpgsign'))) throw needsGit('signing commits (commit.gpgSign)');
  if (!/^utf-?8$/i.test(config.get('i18n.commitencoding') ?? 'utf8')) throw needsGit('i18n.commitEncoding');
  if (config.has(UNDECIDED_INCLUDE)) throw needsGit(`the config's includeIf "${config.get(UNDECIDED_INCLUDE)}"`);
  if (
    path.resolve(tree.gitDir, config.get('core.worktree') ?? tree.top) !== tree.top &&
    tree.gitDir === tree.commonDir
  ) {
    throw needsGit('a core.worktree that names another folder');
  }
  const folder = configuredPath(config, 'core.hookspath', tree.top, path.join(tree.commonDir, 'hooks'));
  const hook =
    [...COMMIT_HOOKS, ...(createBranch ? ['post-checkout'] : [])].find((name) => isProgram(path.join(folder, name))) ??
    [...config.keys()].find((key) => /^hook\..+\.command$/.test(key));
  if (hook) throw needsGit(`running the ${hook} hook`);
}

interface NamedFile {
  file: string;
  /** Undefined when it is to be deleted. */
  content: Buffer | undefined;
  entry: IndexEntry | undefined;
}

/** Refuses a file that git would not store as it is on disk. */
export function refuseToStore(tree: WorkTree, config: GitConfig, { file, content, entry }: NamedFile): void {
  if (entry?.mode === GITLINK_MODE) throw needsGit(`committing the submodule ${file}`);
  if (entry?.hidden) throw needsGit(`committing ${file}, which is marked assume-unchanged or skip-worktree,`);
  if (!content) return;
  const attributes = attributesOf(tree, config, file);
  for (const name of ['filter', 'ident', 'working-tree-encoding']) {
    const value = attributes.get(name) ?? 'unset';
    if (value !== 'unset') throw needsGit(`applying the ${name} attribute (${value}) to ${file}`);
  }
  if (content.includes('\r\n') && lineEndsConvert((name) => attributes.get(name), config.get('core.autocrlf'))) {
    throw needsGit(`converting the line ends of ${file} (core.autocrlf, or the text or eol attribute)`);
  }
}

export function needsGit(feature: string): ReforgeError {
  return new ReforgeError(
    'NEEDS_GIT',
    `${feature} needs the git program, which was not found`,
    'install git, or add it to PATH',
  );
}

const COMMIT_HOOKS = [
  'pre-commit',
  'prepare-commit-msg',
  'commit-msg',
  'post-commit',
  'post-index-change',
  'reference-transaction',
];
