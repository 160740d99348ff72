// What a file or a folder is for, in its authors' own words.

import { attempt } from '@reforge/host/internal';
import { TOP_LEVEL } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { derived } from '../../base/collections.ts';
import { asText, valueAt } from '../../base/loose-data.ts';
import { baseName, joinPath, withoutExtension } from '../../base/paths.ts';
import { shorten } from '../../base/words.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Overview } from '../../languages/contract/overview.ts';
import { SUPPORTS, supportOf } from '../../languages/index.ts';
import { withoutCommentMarks } from '../describe-symbol.ts';

export interface Purpose {
  text: string;
  /** The file that says so. */
  source: string;
}

const MAX_LENGTH = 400;

/** A file's opening comment, or else the doc of the definition that it is named after. */
export function purposeOfFile(view: View, file: SourceFile): Purpose | null {
  const stem = plain(withoutExtension(baseName(file.path)));
  const namesake = file.facts.definitions.find((it) => it.parent === TOP_LEVEL && plain(it.name) === stem);
  const ownDoc = namesake && view.graph.texts.read(file.path).slice(namesake.docStart, namesake.docEnd);
  const doc = openingComment(view, file) || withoutCommentMarks(ownDoc ?? '', file);
  return purpose(view, file.path, doc);
}

/** Its manifest's description, its package's doc comment or its README: the first that says anything. */
export function purposeOfFolder(view: View, folder: string): Purpose | null {
  const { tree, program, texts } = view.graph;
  const inside = tree.filesIn(folder);
  const sources = (paths: readonly string[]) => paths.flatMap((it) => program.fileAt(it) ?? []);
  const commentOf = (file: SourceFile) => purpose(view, file.path, openingComment(view, file));
  const packageFiles = SUPPORTS.flatMap(({ overview }) => overview.docs.packageFiles(folder));
  const packageCommentOf = (file: SourceFile) => {
    const { packageComment } = supportOf(file.language).overview.docs;
    const comment = packageComment && file.role !== 'test' ? commentOf(file) : null;
    return comment && packageComment?.test(comment.text) ? comment : null;
  };
  const candidates = [
    ...sources(packageFiles.map((it) => it.replace(/^\//, ''))).map(commentOf),
    ...sources(inside).map(packageCommentOf),
    ...inside.filter((it) => README.test(baseName(it))).map((it) => purpose(view, it, prose(texts.read(it)))),
    ...inside.filter((it) => MANIFEST.test(baseName(it))).map((it) => purpose(view, it, described(texts.read(it)))),
    ...sources(inside.filter((it) => /^(?:index|main)\./.test(baseName(it)))).map(commentOf),
  ].filter((it) => it !== null);
  // A manifest's line is written to be read alone, but is often only the package's name.
  const summary = candidates.find(({ source, text }) => MANIFEST.test(baseName(source)) && text.split(' ').length > 2);
  return summary ?? candidates.find(({ text }) => text.includes(' ')) ?? purposeOfProject(view, folder);
}

/** `src` and `src/shop` are the whole of the project `shop`. */
function purposeOfProject(view: View, folder: string): Purpose | null {
  const project = view.graph.projects.find(({ root, name }) =>
    ['src', 'lib', name, `src/${name}`].some((it) => plain(joinPath(root, it)) === plain(folder) && root !== folder),
  );
  return project ? purposeOfFolder(view, project.root) : null;
}

export const README = /^readme(?:\.(?:md|markdown|rst|txt|adoc))?$/i;
export const MANIFEST = new RegExp(
  `^(?:${SUPPORTS.flatMap(({ overview }) => overview.docs.manifest ?? [])
    .map(escapeRegExp)
    .join('|')})$`,
);

/** A comment, a `#!` line or a preamble, with the space before it. */
const nextComment = derived(({ comments, docs }: Overview) => {
  const forms = [comments.passage, /#!.*/, docs.preamble ?? []].flat();
  return new RegExp(`\\s*(${forms.map(({ source }) => source).join('|')})`, 'gy');
});
const NOT_A_PURPOSE = /copyright|\blicen[cs]ed?\b|SPDX-|all rights reserved|^(?:#?!|-\*-|TODO|FIXME)/i;

function openingComment({ graph }: View, file: SourceFile): string {
  const text = graph.texts.read(file.path);
  const { definitions } = file.facts;
  const { overview } = supportOf(file.language);
  for (const match of text.matchAll(nextComment(overview))) {
    const end = match.index + match[0].length;
    const isOwned = definitions.some(({ docStart, docEnd }) => match.index < docEnd && docStart < end);
    const comment = withoutCommentMarks(match[1]!.trim(), file).replace(
      /^@(?:file(?:overview)?|module|packageDocumentation)\b\s*/,
      '',
    );
    if (!isOwned && comment && !NOT_A_PURPOSE.test(comment) && !overview.docs.directive?.test(comment)) return comment;
  }
  return '';
}

/** A README without its titles, badges, code and markup. */
export function prose(text: string): string {
  const paragraphs = text
    .replace(/\r\n?/g, '\n')
    .replace(/^---\n[\s\S]*?\n---\n|```[\s\S]*?```|<!--[\s\S]*?-->|<h\d[\s\S]*?<\/h\d>/g, '')
    .replace(/^#.*|^.+\n[=~-]{3,}$|^[=~-]{3,}$/gm, '')
    .replace(/!\[[^\]\n]*\](?:\([^)\n]*\)|\[[^\]\n]*\])|<[^<>]*>/g, '')
    .replace(/\[([^\][]*)\](?:\([^)\n]*\)|\[[^\]\n]*\])/g, '$1')
    .replace(/^> ?|\*\*/gm, '')
    .split(/\n\s*\n/);
  return paragraphs.find((it) => /^[\p{L}`_*]\S*(?:\s+\S+){2}/u.test(it.trim()) && !it.trim().startsWith('* ')) ?? '';
}

export function described(manifest: string): string {
  const inToml = /^description\s*=\s*(?:"""([\s\S]*?)"""|"((?:[^"\\\n]|\\.)*)"|'(.*)')/m.exec(manifest);
  return inToml?.slice(1).find(Boolean) ?? jsonField(manifest, 'description');
}

export function jsonField(text: string, key: string): string {
  return asText(attempt(() => valueAt(JSON.parse(text), key)));
}

function purpose(view: View, path: string, doc: string): Purpose | null {
  const text = openingOf(doc);
  return text ? { text, source: view.show(path) } : null;
}

/** The first paragraph that is no title; empty if there is none. */
export function openingOf(doc: string): string {
  const paragraphs = doc
    .replace(/^#+ .*|^.+\n[=~-]{3,}$/gm, '')
    .trim()
    .split(/\n(?:\s*\n|(?=@\w))/);
  const text = paragraphs[0]!
    .replace(/\{@(?:code|link)\s+#?([^{}]*)\}/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
  return text.startsWith('@') ? '' : shorten(text, MAX_LENGTH);
}

function plain(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}
