// Decides which folder a call is about, and whether it is allowed.
import os from 'node:os';
import path from 'node:path';
import { isInside, isRemoteName, ReforgeError, resolveInside, resolveRoot } from '@reforge/host/internal';

export interface RootRules {
  /** The root of a call that names none. By default `CLAUDE_PROJECT_DIR`, else the working directory. */
  root?: string;
  /** When there are any, every root must lie in one of these folders. */
  allowedFolders?: readonly string[];
}

/** The real path of a call's root, or the name of a remote one. A relative `named` starts at the default root. */
export function chooseRoot(named: string | undefined, { root, allowedFolders = [] }: RootRules): string {
  const fallback = [root, process.env.CLAUDE_PROJECT_DIR].find(isSet) ?? '.';
  const chosen = isSet(named) ? named : fallback;
  // A refusal echoes the root, and a URL may hold a password or a token.
  if (isRemoteName(chosen)) return chosen.replace(/(?<=:\/\/)[^/]*@|\?.*/g, '');
  const folder = path.resolve(expandHome(fallback), isSet(named) ? expandHome(named) : '.');
  // Checked first, so that a refusal does not tell what exists outside the allowed folders.
  if (allowedFolders.length > 0 && !allowedFolders.some((allowed) => isInside(realPath(allowed), realPath(folder)))) {
    throw new ReforgeError(
      'ROOT_NOT_ALLOWED',
      `${folder} is outside the allowed folders (${allowedFolders.join(', ')})`,
      'name a folder inside one, or ask the user to add it with --allow',
    );
  }
  return resolveRoot(folder);
}

/** The folder need not exist. */
export function realPath(folder: string): string {
  const absolute = path.resolve(expandHome(folder));
  return resolveInside(path.parse(absolute).root, absolute).absolute;
}

/** An editor passes a variable that is not set as the literal text `${NAME}`. */
function isSet(folder: string | undefined): folder is string {
  return folder !== undefined && folder !== '' && !/^\$\{.*\}$/.test(folder);
}

/** No shell stands between an editor's config and the server to expand `~`. */
function expandHome(folder: string): string {
  return folder.replace(/^~(?=$|[/\\])/, () => os.homedir());
}
