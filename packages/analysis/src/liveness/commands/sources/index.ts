// Which files hold commands, and the reader of each.
import { dialectOf } from '@reforge/parser/internal';
import type { FileTree } from '../../../base/file-tree.ts';
import { baseName, extensionOf, folderOf } from '../../../base/paths.ts';
import type { Reader, Repo } from '../../../graph/toolchain.ts';
import { absolute, SHELL_SCRIPT } from '../script.ts';
import { composeFile, dockerfile } from './containers.ts';
import { hostSettings, procfile, serviceFile } from './hosts.ts';
import { justfile, makefile, taskfile } from './make.ts';
import { jenkinsfile, pipeline, workflow } from './pipelines.ts';
import { asShell } from './windows.ts';

const runsItself: Reader = ({ file, project }) => [{ run: [absolute(file)], folder: project }];

/** By the whole path. The first that matches reads the file. */
const READERS: [RegExp, Reader][] = [
  [/Procfile(?:\.\w+)?/, procfile],
  [/vercel\.json|netlify\.toml|railway\.(?:json|toml)|(?:fly|nixpacks)\.toml|(?:render|app)\.yaml/, hostSettings],
  [/[^/]+\.service|supervisord?[^/]*\.conf|supervisor\/[^/]+\.conf/, serviceFile],
  [/(?:[^/]+\.)?(?:[Dd]ocker|Container)file|Dockerfile[.-](?![^/]*(?:ignore|\.md)$)[^/]+/, dockerfile],
  [/\.(?:github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml|action\.ya?ml/, workflow],
  [/(?:docker-)?compose(?:[.-][^/]+)?\.ya?ml/, composeFile],
  [/[Mm]akefile|GNUmakefile/, makefile],
  [/\.?[Jj]ustfile/, justfile],
  [/[Tt]askfile(?:\.dist)?\.ya?ml/, taskfile],
  [
    /(?:\.gitlab-ci|\.gitlab\/ci\/[^/]+|\.circleci\/config|\.travis|(?:azure|bitbucket)-pipelines|\.?lefthook)\.ya?ml/,
    pipeline,
  ],
  [/Jenkinsfile(?:[.-][^/]+)?|[^/]+\.[Jj]enkinsfile/, jenkinsfile],
  [/\.(?:husky|git-?hooks|hooks)\/[a-z-]+/, runsItself],
  [
    /[^/]+\.(?:sh|bat|cmd|ps1)/,
    (source) =>
      source.folder === source.project && !source.patterns.toolWrapper.test(source.file) ? runsItself(source) : [],
  ],
];
/** Spares most paths the patterns above. */
const HOLDS_NONE = /\.(?:md|png|svg|css|html)$/;

export function readerFinder({ supports }: Repo): (path: string) => Reader | undefined {
  const readers = [...supports.flatMap(({ toolchain }) => toolchain.readers), ...READERS];
  const patterns = readers.map(([{ source }]) => new RegExp(`(?:^|/)(?:${source})$`));
  return (path) =>
    HOLDS_NONE.test(path) || dialectOf(path) ? undefined : readers[patterns.findIndex((it) => it.test(path))]?.[1];
}

/** The text of a script as shell, or undefined for any other file. */
export function shellTextOf(tree: FileTree, path: string): string | undefined {
  return isShellScript(tree, path) ? asShell(extensionOf(path), tree.read(path) ?? '', folderOf(path)) : undefined;
}

function isShellScript(tree: FileTree, path: string): boolean {
  if (tree.isAway(path) || /^wait-for/.test(baseName(path))) return false;
  if (extensionOf(path) !== '') return SHELL_SCRIPT.test(path);
  // The file may be a program in any language, or a binary one, which is no problem to report.
  if (typeof tree.peek(path) !== 'string') return false;
  const text = tree.read(path) ?? '';
  return text.startsWith('#!') ? /^#!.*\b(?:ba|da|z|a)?sh\b/.test(text) : /(?:husky|hooks)\/[^/]+$/.test(path);
}
