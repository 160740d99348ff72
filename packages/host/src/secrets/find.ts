// Finds the files of secrets around a root, ignored or not.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../errors.ts';
import { isInside } from '../root.ts';
import { findWorkTree } from '../work-tree.ts';
import { holdsSecrets, isPersonalSettings, isTemplate } from './files.ts';

/** The search precedes every reply, so it is bounded. Any file that is itself shown is judged by its own path too. */
const MAX_FOLDERS = 2000;
const MAX_DEPTH = 4;
const NOT_ENTERED = /^(\.git|node_modules|vendor|\.?venv|__pycache__|target|dist|build|\.next|\.cache|\.gradle|\.tox)$/;
/** A folder that changed more recently could change again within one tick of its clock. */
const SETTLED_MS = 2000;

interface Listing {
  changed: number;
  files: string[];
  folders: string[];
}

/** Of the last root, so that a server reads again only the folders that have changed. */
let listings = new Map<string, Listing>();

/** Absolute paths, with templates such as `.env.example`. Those above the root count up to its repository's top. */
export function findSecretFiles(root: string): string[] {
  const known = listings;
  listings = new Map();
  const list = (folder: string) => {
    const changed = attempt(() => fs.statSync(folder).ctimeMs) ?? 0;
    const listing = known.get(folder)?.changed === changed ? known.get(folder)! : read(folder, changed);
    if (Date.now() - changed > SETTLED_MS) listings.set(folder, listing);
    return listing;
  };
  const found: string[][] = [];
  const top = findWorkTree(root)?.top ?? root;
  for (let folder = root; folder !== top && isInside(top, folder); ) {
    folder = path.dirname(folder);
    found.push(list(folder).files);
  }
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    const { files, folders } = list(folder);
    found.push(files);
    if (depth === MAX_DEPTH) continue;
    for (const inner of folders.slice(0, MAX_FOLDERS - queue.length)) queue.push({ folder: inner, depth: depth + 1 });
  }
  return found.flat();
}

/** Spares nearly every source file the longer patterns. */
const MAY_HOLD_SECRETS = /env|local|^[^.]*$|^\.|\.(?![cm]?[jt]sx?$|py$|go$|rs$|java$|kt$|md$)[^.]*$/i;

function read(folder: string, changed: number): Listing {
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  const paths = (wanted: (entry: fs.Dirent) => boolean) =>
    entries.filter(wanted).map((it) => path.join(folder, it.name));
  const isWanted = (file: string) =>
    holdsSecrets(file) || isPersonalSettings(file) || (/env/i.test(path.basename(file)) && isTemplate(file));
  return {
    changed,
    files: paths((it) => !it.isDirectory() && MAY_HOLD_SECRETS.test(it.name)).filter(isWanted),
    folders: paths((it) => it.isDirectory() && !NOT_ENTERED.test(it.name)),
  };
}
