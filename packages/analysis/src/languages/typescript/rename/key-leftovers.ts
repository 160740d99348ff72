// Lists the places that may mean a constant object's key, though no use of its variable leads to them.
import escapeRegExp from 'escape-string-regexp';
import type { RenameDraft } from '../../../edit/rename/rename-draft.ts';
import { symbolsAt } from '../../../graph/bound-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { sourceText } from './object-keys.ts';

interface RenamedKey {
  variable: SymbolId;
  /** The dotted way to the object that has it. */
  object: string;
  name: string;
  /** A type is made of the object's keys, so any code may spell them. */
  isTyped: boolean;
  isDone(path: string, offset: number): boolean;
}

const REACH = 200;

export async function noteLeftovers(draft: RenameDraft, key: RenamedKey): Promise<void> {
  const { graph } = draft.view;
  const { program, texts, files } = graph;
  const { variable, object, name, isTyped, isDone } = key;
  const home = program.fileOf(variable);
  const doubt = (path: string, offset: number) => draft.doubt(path, offset, 'site', `this may be the key of ${object}`);
  const { start, end } = program.definition(variable);
  const literal = (await sourceText(graph, home.path)).code.slice(start, end);
  for (const { 0: found, 1: member, index } of literal.matchAll(/\bthis\b(?:\??\.([\w$]+))?/g)) {
    const mayLead = member === undefined || member === name || object.split('.').includes(member);
    if (mayLead && !isDone(home.path, start + index + found.length - name.length)) doubt(home.path, start + index);
  }

  const isModule = home.facts.exports.some((it) => it.name === '=');
  const word = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`, 'g');
  // As in `window.Status.Active`, a template, or the mock `{ Status: { Active: 1 } }`.
  const holder = escapeRegExp(object.split('.').at(-1)!);
  const beside = new RegExp(`(?<![\\w$])${holder}(?:\\??\\.|\\[['"]|['"]?\\s*:\\s*\\{[^{}]*)$`);
  const sources = files.filter(({ family }) => family === home.family).map(({ path }) => path);
  for (const path of [...sources, ...texts.filesWith(name)].filter((it) => texts.read(it).includes(name))) {
    const file = program.fileAt(path);
    const text = file ? (await sourceText(graph, path)).uncommented : texts.read(path);
    const takesKeys = file && (isTyped || (isModule && graph.importEdges(file).some(({ to }) => to === home)));
    for (const { index } of text.matchAll(word)) {
      const [before, after] = [text.slice(Math.max(0, index - REACH), index), text.slice(index, index + REACH)];
      const isInLiteral = file === home && start <= index && index < end;
      if (isDone(path, index) || isInLiteral || (file && isOfNamesake(graph, file, before, index, variable))) continue;
      const isKey = /[.'"`]$/.test(before) || /^\??\s*[:,}]/.test(after.slice(name.length));
      if (beside.test(before) || (isKey && takesKeys)) doubt(path, index);
    }
  }
}

/** Whether the member at the offset is read from another declaration that has the variable's name. */
function isOfNamesake(graph: Graph, file: SourceFile, before: string, offset: number, variable: SymbolId): boolean {
  const [receiver = '', name] = /([\w$]+)\??\.$/.exec(before) ?? [];
  const bound =
    name === graph.program.definition(variable).name ? symbolsAt(graph, file, offset - receiver.length) : [];
  return bound.length > 0 && !bound.includes(variable);
}
