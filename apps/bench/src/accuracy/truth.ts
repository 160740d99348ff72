// Reads a checkout's truth file, after making it if there is none.
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { type Checkout, headCommit } from '../checkouts.ts';
import { readData, writeFiles } from '../files.ts';
import { dumpCheckout } from './oracles.ts';
import { type Sample, sampleDump } from './sample.ts';

export interface Truth extends Sample {
  repo: string;
  commit: string;
}

export async function ensureTruth(checkout: Checkout, folder: string): Promise<Truth> {
  const file = path.resolve(folder, `${checkout.name}.json`);
  const commit = headCommit(checkout);
  if (!fs.existsSync(file))
    writeTruth(file, { repo: checkout.name, commit, ...sampleDump(await dumpCheckout(checkout)) });
  const truth = readTruth(file);
  if (truth.commit !== commit) {
    const problem = `${file} is for commit ${truth.commit}, but ${checkout.name} is at ${commit}`;
    throw new ReforgeError('STALE_TRUTH', problem, 'check that commit out, or delete the file');
  }
  return truth;
}

/** Outside `files`, a path is written as its index there, which makes the file several times smaller. */
function writeTruth(file: string, { files, ...rest }: Truth): void {
  const indexes = new Map(files.map((it, at) => [it, at]));
  const shorten = (key: string, value: string) => (key === 'repo' ? value : (indexes.get(value) ?? value));
  const indexed = JSON.parse(JSON.stringify(rest, shorten));
  writeFiles('.', [[file, `${JSON.stringify({ ...indexed, files })}\n`]]);
}

export function readTruth(file: string): Truth {
  const { files } = readData(file, v.object({ files: v.array(v.string()) }), 'BAD_TRUTH');
  const File = v.pipe(
    v.unknown(),
    v.transform((it) => (typeof it === 'number' ? files[it] : it)),
    v.string(),
  );
  const [name, paths] = [v.string(), v.array(File)];
  const symbol = v.object({ file: File, name, line: v.number(), kind: name, used_in: paths, undecided_in: paths });
  const lists = { files: paths, imports: v.array(v.tuple([File, File])), references: v.array(symbol) };
  return readData(file, v.object({ repo: name, commit: name, oracle: name, ...lists }), 'BAD_TRUTH');
}
