// The refusals that read the same with or without a git program.
import { ReforgeError } from '@reforge/host/internal';

export function nothingToCommit(): ReforgeError {
  return new ReforgeError(
    'NOTHING_TO_COMMIT',
    'the named files have no changes to commit',
    'name files that were changed',
  );
}

export function branchExists(branch: string): ReforgeError {
  return new ReforgeError(
    'BRANCH_EXISTS',
    `the branch ${branch} exists already`,
    'choose another name, or do not ask to create it',
  );
}

export function branchNotFound(branch: string): ReforgeError {
  return new ReforgeError('BRANCH_NOT_FOUND', `there is no branch ${branch}`, 'check the name, or ask to create it');
}

export function fileIgnored(file: string): ReforgeError {
  return new ReforgeError('FILE_IGNORED', `git ignores ${file}`, 'leave it out, or change the ignore rule');
}

export function notAFile(file: string): ReforgeError {
  return new ReforgeError('NOT_A_FILE', `"${file}" is a folder or a special file`, 'name each file to commit');
}

export function gitLocked(lock: string): ReforgeError {
  return new ReforgeError(
    'GIT_LOCKED',
    `${lock} exists, so another git process is at work`,
    'try again when it ends, or remove that file if none is running',
  );
}

export function cancelled(): ReforgeError {
  return new ReforgeError('CANCELLED', 'the commit was cancelled', 'call again to make it');
}

export function pathClash(tracked: string): ReforgeError {
  const problem = `a named file would displace ${tracked}, as a file and a folder cannot share a name`;
  return new ReforgeError('PATH_CLASH', problem, `commit the removal of ${tracked} with git first`);
}

export function changedMeanwhile(what: string): ReforgeError {
  return new ReforgeError('GIT_LOCKED', `another process changed ${what} meanwhile`, 'try again');
}
