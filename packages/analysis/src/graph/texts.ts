// The texts of a repository's files, kept in memory as far as they fit.
import { hideSecrets, isGitData } from '@reforge/host';
import type { FileFacts } from '@reforge/parser';
import { derived } from '../base/collections.ts';
import { foldersAbove, joinPath } from '../base/paths.ts';
import type { Graph } from './graph.ts';
import { linesIn } from './resolve/program.ts';

/** About 100 MB. The source of a larger repository is read each time. */
const MAX_KEPT_LINES = 2_000_000;
const MAX_UNPARSED_CHARACTERS = 32_000_000;

/** Facts are replaced when their file changes, and take its text with them. */
const sourceTexts = new WeakMap<FileFacts, string>();

/** Any change to any file makes a new graph. */
const storeOf = derived((graph: Graph) => ({
  keepsSource: linesIn(graph.files) <= MAX_KEPT_LINES,
  unparsed: new Map<string, string>(),
  room: MAX_UNPARSED_CHARACTERS,
}));

/** Empty if the file is not text, or cannot be read. A file's secrets are left out, so that no search can probe them. */
export function textOf(graph: Graph, path: string): string {
  const store = storeOf(graph);
  const facts = graph.program.fileAt(path)?.facts;
  const known = facts ? sourceTexts.get(facts) : store.unparsed.get(path);
  if (known !== undefined) return known;
  const text = facts ? graph.mentions.textOf(path) : unparsedText(graph, path);
  if (facts && store.keepsSource) sourceTexts.set(facts, text);
  if (!facts && text.length <= store.room) {
    store.room -= text.length;
    store.unparsed.set(path, text);
  }
  return text;
}

function unparsedText({ tree, mentions }: Graph, path: string): string {
  const absolute = `${tree.top}/${path}`;
  // git lists the files of a bare repository that lies in the tree.
  const mayBeGits = foldersAbove(path).some((folder) => tree.has(joinPath(folder, 'HEAD')));
  return mayBeGits && isGitData(absolute) ? '' : hideSecrets(absolute, mentions.textOf(path));
}
