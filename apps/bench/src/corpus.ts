// Reads the corpus: the repositories behind the published figures, the sets that they form, and the expected counts.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as v from 'valibot';
import { readData } from './files.ts';

export const CORPUS = fileURLToPath(new URL('../corpus', import.meta.url));

const Sets = v.record(
  v.string(),
  v.strictObject({
    /** A benchmark and its options. `./` starts a path in the corpus. */
    command: v.string(),
    /** It means little without `--checks`, which the corpus does not supply. */
    needsChecks: v.optional(v.boolean()),
    /** The published figures miss a target, so only the expected counts are judged. */
    missesTarget: v.optional(v.boolean()),
  }),
);

/** By `SET FOLDER`. */
const Expected = v.record(v.string(), v.record(v.string(), v.number()));

export function readCorpus(corpus: string) {
  const sets = readData(path.join(corpus, 'sets.json'), Sets, 'BAD_CORPUS');
  const Repository = v.object({
    folder: v.pipe(v.string(), v.regex(/^[\w.-]+$/)),
    repository: v.pipe(v.string(), v.regex(/^[\w.-]+\/[\w.-]+$/)),
    commit: v.pipe(v.string(), v.regex(/^[0-9a-f]{40}$/)),
    sets: v.pipe(
      v.string(),
      v.transform((names) => names.split(' ')),
      v.array(v.picklist(Object.keys(sets))),
    ),
  });
  const Repositories = v.pipe(
    v.array(Repository),
    v.checkItems((it, at, all) => all.findIndex(({ folder }) => folder === it.folder) === at, 'a folder is repeated'),
  );
  const repositories = readData(path.join(corpus, 'repositories.tsv'), Repositories, 'BAD_CORPUS', parseTsv);
  return { sets, repositories, expected: readData(path.join(corpus, 'expected.json'), Expected, 'BAD_CORPUS') };
}

/** One line for each set and checkout, so that a diff shows what moved. */
export function updateExpected(corpus: string, measured: v.InferOutput<typeof Expected>): void {
  const entries = Object.entries({ ...readCorpus(corpus).expected, ...measured });
  const lines = entries.map(([key, counts]) => `  ${JSON.stringify(key)}: ${JSON.stringify(counts)}`).sort();
  fs.writeFileSync(path.join(corpus, 'expected.json'), `{\n${lines.join(',\n')}\n}\n`);
}

function parseTsv(text: string): unknown[] {
  const [header = [], ...rows] = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
}
