// Works out what adding or removing one part does to its file.
import path from 'node:path';
import { attempt, hashContent } from '@reforge/host/internal';
import { type Draft, Drafts, missingFolders, UTF16_DOUBT } from './drafts.ts';
import { partsOf, type Target } from './editors.ts';
import type { Launch } from './launch.ts';
import type { Part } from './parts/part.ts';
import { type Receipt, readReceipt, undone, undoOf } from './receipts.ts';

export interface Change {
  target: Target;
  kind: Part['kind'];
  file: string;
  /** `kept`: what is there is the user's. `restored`: the user's own version is back. */
  action: 'created' | 'updated' | 'unchanged' | 'kept' | 'restored' | 'removed';
  /** The file's text; undefined where there is no file. */
  before: string | undefined;
  after: string | undefined;
  warning?: string;
}

export interface Step {
  change: Change;
  earlier: Receipt | undefined;
  receipt?: Receipt;
}

export function placementsOf(targets: readonly Target[], root: string): { target: Target; part: Part }[] {
  return targets.flatMap((target) => partsOf(target, root).map((part) => ({ target, part })));
}

/** Of two editors that share a file through a link, this holds for the one that wrote last, which must be undone first. */
export function isUntouched({ file }: Part): boolean {
  return attempt(() => readReceipt(file)?.hash === hashContent(new Drafts().open(file).text ?? '')) ?? false;
}

export function planAddition(target: Target, part: Part, draft: Draft, { node, script }: Launch, force: boolean): Step {
  const { kind, file } = part;
  const launch = { node, script };
  const earlier = readReceipt(file);
  const before = draft.text;
  const bare = takenBack(part, draft, earlier, false);
  // An older version's skill is known only by its receipt.
  const isReplaceable = force || (kind !== 'server' && bare !== before);
  const after = part.add(before, launch, isReplaceable);
  draft.text = after;
  const isKept = kind !== 'server' && after === before && part.add(before, launch, true) !== before;
  const action = isKept ? 'kept' : before === undefined ? 'created' : before === after ? 'unchanged' : 'updated';
  const doubt = draft.isUtf16 ? UTF16_DOUBT : part.doubtAbout?.(after);
  const warning = doubt && { warning: `${doubt.problem}; ${doubt.remedy}` };
  const change: Change = { target, kind, file, action, before, after, ...warning };
  if (isKept || (earlier && before === after)) return { change, earlier };
  const folders = [...new Set([...(earlier?.folders ?? []), ...missingFolders(draft.path)])];
  const memo = bare === after ? {} : part.remember(bare, after);
  return { change, earlier, receipt: { launch, hash: hashContent(after), undo: undoOf(bare, after), memo, folders } };
}

export function planRemoval(target: Target, part: Part, drafts: Drafts, force: boolean): Step | undefined {
  const { kind, file } = part;
  const earlier = readReceipt(file);
  const draft = drafts.open(file);
  const before = draft.text;
  // A file that never heard of Reforge need not even parse.
  if (!earlier && (before === undefined || !/reforge/i.test(path.relative(path.join(file, '../..'), file) + before))) {
    return undefined;
  }
  const after = takenBack(part, draft, earlier, force);
  draft.text = after;
  const ifThere = after === before ? 'kept' : 'restored';
  const action = part.isIn(after) ? ifThere : after === before ? 'unchanged' : 'removed';
  return { change: { target, kind, file, action, before, after }, earlier };
}

/** The file without Reforge's part: to the byte, if nothing has touched it since the install. */
function takenBack(part: Part, { text, isLink }: Draft, receipt: Receipt | undefined, force: boolean) {
  if (text === undefined) return undefined;
  const exact = receipt?.hash === hashContent(text) ? undone(text, receipt) : text;
  const bare = exact === text ? part.remove(text, receipt?.memo, force) : exact;
  // Deleting the file behind a link would leave the link dangling.
  return bare ?? (isLink ? (part.remove(text, { depth: 0 }, force) ?? text) : undefined);
}

export function hasOwnHook(part: Part, drafts: Drafts): boolean {
  const text = attempt(() => drafts.open(part.file).text);
  return text !== undefined && /reforge/i.test(text) && part.isIn(text);
}
