// The `speed` command: times Reforge, the floor and other tools in turn, and compares the medians with the targets.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cacheFolder, ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import type { Checkout } from '../checkouts.ts';
import { checkouts, command, seed, text, whole } from '../command.ts';
import { newFolder } from '../scratch.ts';
import { findPeers } from './peers.ts';
import { formatFigures, formatTargets, isMet } from './report.ts';
import { ROWS, type Roles } from './rows.ts';
import { runInTurn } from './runs.ts';
import { Trials } from './trials.ts';

const ALL_ROWS = [...ROWS.keys()].join(',');
const ROLES = { large: text, typescript: text, server: text, scale: text, bulk: text };
const SIZES = { runs: whole(5), queries: whole(200), edits: whole(60), lines: whole(5_000_000) };
const PROGRAMS = { floor: text, knip: text, fallow: text, 'codebase-memory-mcp': text };
const OPTIONS = { checkouts, rows: v.optional(v.string(), ALL_ROWS), seed, ...ROLES, ...SIZES, ...PROGRAMS };

export const run = command('speed CHECKOUTS...', OPTIONS, async (values, record) => {
  const { runs } = values;
  const trials = new Trials({
    ...values,
    scratch: scratchFolder(),
    floorFolder: path.resolve(values.floor ?? path.join(cacheFolder(), 'floor')),
    peers: findPeers(values),
  });
  const roles = rolesAmong(values.checkouts, {
    ...values,
    scale: values.scale ?? values.server,
    bulk: values.bulk ?? [values.large, values.typescript, values.server].filter(Boolean).join(','),
  });
  const targets = values.rows.split(',').flatMap((name) => {
    const row = ROWS.get(name);
    if (!row) throw new ReforgeError('USAGE', `there is no row ${name}`, `name some of ${ALL_ROWS}`);
    return row(trials, roles);
  });
  const outcomes = await runInTurn(trials.planned, runs, console.error);
  const machine = `${os.availableParallelism()} cores (${os.cpus()[0]?.model}), Node ${process.versions.node}`;
  console.log([`${machine}; runs: ${runs}`, formatFigures(outcomes), formatTargets(targets, outcomes)].join('\n\n'));
  // No time is the same on every machine.
  for (const { name } of values.checkouts) record(name, {});
  return targets.every((target) => isMet(target, outcomes) !== false);
});

function rolesAmong(checkouts: Checkout[], names: { [role in Parameters<Roles>[0]]?: string | undefined }): Roles {
  return (role) => {
    const written = names[role];
    if (!written)
      throw new ReforgeError('USAGE', `a chosen row needs --${role}`, 'apps/bench/README.md lists the options');
    return [...new Set(written.split(','))].map((name) => {
      const checkout = checkouts.find((it) => it.name === name);
      if (checkout) return checkout;
      throw new ReforgeError('USAGE', `no checkout is named ${name}`, `give --${role} the names of folders`);
    });
  };
}

/** It can grow to gigabytes, so it goes on an interrupt too. */
function scratchFolder(): string {
  const folder = newFolder('speed');
  process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(2));
  return folder;
}
