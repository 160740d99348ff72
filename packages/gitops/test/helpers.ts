// Runs a call with or without a git program, and describes a repository through real git.
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree } from '@reforge/host/internal';
import { git, tempFolder } from '@reforge/testkit';
import { onTestFinished } from 'vitest';

export const BACK_ENDS = ['git', 'embedded'];

export async function using(backEnd, call) {
  const searchPath = process.env.PATH;
  if (backEnd === 'embedded') process.env.PATH = '';
  try {
    return await call();
  } finally {
    process.env.PATH = searchPath;
  }
}

/** Everything that a refused commit must leave alone. */
export function snapshot(root) {
  const index = path.join(findWorkTree(root).gitDir, 'index');
  return {
    index: fs.existsSync(index) && fs.readFileSync(index, 'hex'),
    head: fs.readFileSync(path.join(path.dirname(index), 'HEAD'), 'utf8'),
    refs: git(root, 'for-each-ref'),
    status: status(root),
  };
}

export function status(root) {
  return git(root, '--no-optional-locks', 'status', '--porcelain', '-z', '-uall', '--no-renames')
    .split('\0')
    .filter(Boolean);
}

/** Quicker than building the same repository again. */
export function copyOf(root) {
  const copy = tempFolder();
  // Removal is far quicker before the files have reached the disk.
  onTestFinished(() => fs.rmSync(copy, { recursive: true }));
  fs.cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter: (file) => !file.endsWith('.sample') });
  return copy;
}

export function writeScript(file, body) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

export function addHook(root, name, body) {
  writeScript(path.join(root, '.git/hooks', name), body);
}
