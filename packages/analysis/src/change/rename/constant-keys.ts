// Plans the rename of a key of a constant object, such as `Status.Active`, which is no symbol.
import { ReforgeError } from '@reforge/host/internal';
import { findLineStarts, lineAt, TOP_LEVEL } from '@reforge/parser/internal';
import { listed } from '../../base/words.ts';
import { RenameDraft, type RenamePlan } from '../../edit/rename/rename-draft.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { findSourceFile, type SymbolQuery } from '../../graph/find-symbol.ts';
import type { View } from '../../graph/view.ts';
import type { ConstantKey } from '../../languages/contract/renaming.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { renameKeyInDocs } from '../docs/renamed-key.ts';
import { planOf } from '../plan/plan.ts';

/** Undefined if the query names no such key. */
export async function planKeyRename(view: View, query: SymbolQuery, newName: string): Promise<RenamePlan | undefined> {
  const key = await findKey(view, query);
  if (!key) return undefined;
  const { graph } = view;
  const { variable, keys } = key;
  const [home, name] = [graph.program.fileOf(variable), keys.at(-1)!];
  const path = [graph.program.definition(variable).name, ...keys];
  if (newName === name) throw new ReforgeError('INVALID_NAME', `it is called ${name} already`, 'choose another name');
  if (home.role === 'generated')
    throw new ReforgeError(
      'CANNOT_RENAME',
      `${path.join('.')} is in a generated file`,
      'rename it in what that is generated from',
    );
  const draft = new RenameDraft(view);
  await supportOf(home.language).renaming.keys!.rename(draft, key, newName);
  const { roots } = livenessOf(graph);
  const reason = roots.tiers.entry.get(variable);
  if (roots.isPublic(variable))
    draft.warn(`${path.join('.')} is public API: code outside this repository that uses it will break.`);
  else if (reason)
    draft.doubtDefinition(variable, 'declared', `code outside the repository may need the name: ${reason}`);
  await renameKeyInDocs(draft, variable, path, newName);
  const unread = blindSpots(graph).filter(({ file }) => graph.texts.read(file).includes(name));
  const message = `refactor: rename ${path.join('.')} to ${newName}`;
  return { ...draft.renamePlan(planOf(draft), name, message), ...incompleteField(view, unread) };
}

/** The query is `Object.key`, with the keys of any inner objects between, or the key alone. */
async function findKey(view: View, query: SymbolQuery): Promise<ConstantKey | undefined> {
  const { graph } = view;
  const parts = query.symbol.split('.');
  const keys = parts.length > 1 ? parts.slice(1) : parts;
  const found: (ConstantKey & { place: string; line: number })[] = [];
  for (const file of query.file === undefined ? graph.files : [findSourceFile(view, query.file)]) {
    const rules = supportOf(file.language).renaming.keys;
    const text = rules && view.includes(file.path) ? graph.texts.read(file.path) : '';
    for (const [index, { name, kind, parent, start, end }] of file.facts.definitions.entries()) {
      const isCandidate = kind === 'variable' && parent === TOP_LEVEL && (parts.length === 1 || name === parts[0]);
      if (!isCandidate || !text.slice(start, end).includes(keys.at(-1)!)) continue;
      const key = { variable: file.firstSymbol + index, keys };
      const offset = await rules?.offsetOf(graph, key);
      const line = offset === undefined ? 0 : lineAt(findLineStarts(text), offset);
      if (line > 0) found.push({ ...key, line, place: `${name}.${keys.join('.')} (${view.show(file.path)}:${line})` });
    }
  }
  const matches = found.some(({ line }) => line === query.line)
    ? found.filter(({ line }) => line === query.line)
    : found;
  if (matches.length < 2) return matches[0];
  const places = listed(matches.map(({ place }) => place));
  throw new ReforgeError('AMBIGUOUS_SYMBOL', `${query.symbol} could be ${places}`, 'add its parent, file or line');
}
