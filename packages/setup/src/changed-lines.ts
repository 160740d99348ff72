// The lines that an install or an uninstall changes in a config, fit to print.
import fs from 'node:fs';
import path from 'node:path';
import { hideValues } from '@reforge/host/internal';
import type { Change } from './steps.ts';

/** From the first difference to the last, each with `-` or `+`. Only Reforge's own values are shown. */
export function changedLines({ before = '', after = '' }: Change): string[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  let [first, fromEnd] = [0, 0];
  const most = Math.min(old.length, now.length);
  while (first < most && old[first] === now[first]) first++;
  while (first + fromEnd < most && old.at(-1 - fromEnd) === now.at(-1 - fromEnd)) fromEnd++;
  const shown = (sign: string, text: string, total: number) =>
    linesOf(hideValues(text, isOwnValue))
      .slice(first, total - fromEnd)
      .map((line) => `${sign} ${line.replaceAll('\t', '  ')}`);
  return [...shown('-', before, old.length), ...shown('+', after, now.length)];
}

const OWN_WORDS = /^(stdio|local|command|mcp|hook|claude|--root|\$\{workspaceFolder\}|Write\|Edit\|MultiEdit|\d{1,3})$/;
/** The command's script, alone or as a hook runs it. */
const OWN_SCRIPT = /^'?(\/|\w:)[^=]*[\\/](reforge(-mcp)?|bin)\.js('? hook claude)?$/;

function isOwnValue(value: string): boolean {
  return OWN_WORDS.test(value) || OWN_SCRIPT.test(value) || (path.isAbsolute(value) && fs.existsSync(value));
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.trimEnd().split(/\r\n?|\n/);
}
