// What an install did to each file, kept in the user's state folder so that it can be undone to the byte.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, hashContent, stateFolder, writeFileAtomic } from '@reforge/host/internal';
import { splice } from './formats/lines.ts';
import type { Launch } from './launch.ts';
import type { Memo } from './parts/part.ts';

export interface Receipt {
  launch: Launch;
  /** Of the text that the install left. */
  hash: string;
  /** Turns that text back. Only the difference is kept, since a config can hold other servers' secrets. Null: no file. */
  undo: { start: number; end: number; text: string } | null;
  memo: Memo;
  /** The folders that the install made. */
  folders: string[];
}

export function undoOf(before: string | undefined, after: string): Receipt['undo'] {
  if (before === undefined) return null;
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: after.length - tail, text: before.slice(start, before.length - tail) };
}

export function undone(text: string, { undo }: Receipt): string | undefined {
  return undo ? splice(text, undo.start, undo.end, undo.text) : undefined;
}

/** `file` is a part's file. A damaged receipt counts as none. */
export function readReceipt(file: string): Receipt | undefined {
  return load(receiptPath(file));
}

export function writeReceipt(file: string, receipt: Receipt): void {
  fs.mkdirSync(receiptsFolder(), { recursive: true, mode: 0o700 });
  writeFileAtomic(receiptPath(file), JSON.stringify(receipt), { mode: 0o600 });
}

export function dropReceipt(file: string): void {
  attempt(() => fs.rmSync(receiptPath(file)));
}

/** The script of every install that has not been taken back, in any project. */
export function registeredScripts(): string[] {
  const names = attempt(() => fs.readdirSync(receiptsFolder())) ?? [];
  return names.flatMap((name) => load(path.join(receiptsFolder(), name))?.launch.script ?? []);
}

function receiptsFolder(): string {
  return path.join(stateFolder(), 'installs');
}

function receiptPath(file: string): string {
  return path.join(receiptsFolder(), `${hashContent(file).slice(0, 32)}.json`);
}

function load(file: string): Receipt | undefined {
  const receipt = attempt(() => JSON.parse(fs.readFileSync(file, 'utf8')));
  return receipt?.launch && receipt.memo && Array.isArray(receipt.folders) ? receipt : undefined;
}
