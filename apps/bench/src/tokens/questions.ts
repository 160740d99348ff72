// The `tokens questions` command: draws questions from a compiler's truth, and weighs each answer against grep.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { countTokens } from '@reforge/compress/internal';
import * as v from 'valibot';
import { isGo, type Sample, type SampledSymbol } from '../accuracy/sample.ts';
import { ensureTruth } from '../accuracy/truth.ts';
import { ask, withServer } from '../client.ts';
import { checkouts, command, seed } from '../command.ts';
import { Dice } from '../dice.ts';
import { formatTable, percent, sum } from '../table.ts';

const TARGET = 0.02;
/** With fewer users or files, nobody needs a tool. */
const LEAST = 3;

interface Question {
  text: string;
  /** What one would give `git grep -n` instead. */
  grep: string[];
  answer(server: Client): Promise<{ tokens: number; isRight: boolean }>;
}

const OPTIONS = { truth: v.string(), checkouts, seed };

export const run = command('tokens questions TRUTH CHECKOUTS...', OPTIONS, async (options, record) => {
  const rows: { text: string; isRight: boolean; tokens: number; grep: number; reading: number }[] = [];
  for (const { name, root } of options.checkouts) {
    const truth = await ensureTruth({ name, root }, options.truth);
    const first = rows.length;
    await withServer(['--root', root, '--read-only'], async (server) => {
      for (const { text, grep, answer } of drawQuestions(truth, new Dice(`${options.seed} ${name}`))) {
        rows.push({ text: `${name}: ${text}`, ...(await answer(server)), ...(await costOfGrep(root, grep, truth)) });
      }
    });
    const own = rows.slice(first);
    record(name, { right: own.filter((it) => it.isRight).length, tokens: sum(own.map((it) => it.tokens)) });
  }
  const [tokens = 0, grep = 0, reading = 0] = (['tokens', 'grep', 'reading'] as const).map((key) =>
    sum(rows.map((row) => row[key])),
  );
  const costs = (own: number, output: number, files: number) => [
    own,
    output,
    output + files,
    percent(own, output),
    percent(own, output + files),
  ];
  const right = rows.filter(({ isRight }) => isRight).length;
  console.log(
    formatTable(
      ['question', 'right', 'Reforge', 'grep', 'grep and read', 'of grep', 'of grep and read'],
      [
        ...rows.map((row) => [row.text, row.isRight ? 'yes' : 'no', ...costs(row.tokens, row.grep, row.reading)]),
        ['all', `${right} of ${rows.length}`, ...costs(tokens, grep, reading)],
      ],
    ),
  );
  return right === rows.length && tokens <= TARGET * (grep + reading);
});

function drawQuestions(truth: Sample, dice: Dice): Question[] {
  const used = dice.shuffle(truth.references.filter(({ used_in }) => used_in.length >= LEAST));
  const [method, topLevel] = [
    used.filter(({ kind }) => kind === 'method'),
    used.filter(({ kind }) => kind !== 'method'),
  ];
  const importersOf = (file: string) => truth.imports.flatMap(([from, to]) => (to === file ? from : []));
  const file = dice.shuffle(truth.files).find((it) => importersOf(it).length >= LEAST);
  const folders = [...new Set(truth.files.map((it) => path.posix.dirname(it)))];
  const isWorthAsking = (folder: string) => truth.files.filter((it) => it.startsWith(`${folder}/`)).length >= LEAST;
  const folder = dice.shuffle(folders).find((it) => isWorthAsking(it) && !TEST_FILE.test(`${it}/`));
  return [
    topLevel[0] && whoUses(topLevel[0], truth),
    method[0] && whoUses(method[0], truth),
    // Go imports packages, not files.
    file && !isGo(file) ? whatBreaks(file, importersOf(file), truth) : topLevel[2] && whoUses(topLevel[2], truth),
    topLevel[1] && whereIs(topLevel[1]),
    folder && howLaidOut(folder, truth),
  ].filter((question) => typeof question === 'object');
}

type Dependents = { dependents: { file: string; certainty: string }[] };

/** Right if it lists every file that the compiler does, and is sure of no other. */
function agrees({ dependents }: Dependents, wanted: string[], excused: string[], { files }: Sample): boolean {
  const sure = dependents.filter(({ file, certainty }) => certainty === 'exact' && files.includes(file));
  const isListed = (file: string) => !files.includes(file) || dependents.some((it) => it.file === file);
  return wanted.every(isListed) && sure.every(({ file }) => wanted.includes(file) || excused.includes(file));
}

function whoUses({ name, file, line, used_in, undecided_in }: SampledSymbol, truth: Sample): Question {
  return {
    text: `who uses \`${name}\`?`,
    grep: ['-wF', '-e', name],
    async answer(server) {
      const reply = await ask<Dependents>(server, 'trace_dependents', { path: file, symbol: name, line, depth: 1 });
      return { tokens: reply.tokens, isRight: agrees(reply, used_in, [file, ...undecided_in], truth) };
    },
  };
}

function whatBreaks(file: string, importers: string[], truth: Sample): Question {
  const { name, dir } = path.posix.parse(file);
  const isNamedByFolder = ['index', '__init__', 'mod'].includes(name);
  return {
    text: `what breaks without \`${file}\`?`,
    grep: ['-wF', '-e', (isNamedByFolder && path.posix.basename(dir)) || name],
    async answer(server) {
      const reply = await ask<Dependents>(server, 'trace_dependents', { path: file, depth: 1 });
      // The truth has imports, and a file may use another through a re-export or an inferred type.
      const throughOthers = truth.imports.flatMap(([from, to]) => (importers.includes(to) ? from : []));
      const samePackage = truth.files.filter((it) => jvmPackageOf(file) && jvmPackageOf(it) === jvmPackageOf(file));
      return { tokens: reply.tokens, isRight: agrees(reply, importers, [...throughOthers, ...samePackage], truth) };
    },
  };
}

/** Its files use one another without an import. */
function jvmPackageOf(file: string): string | undefined {
  return /\/(?:java|kotlin)\/(.+)\/[^/]+\.(?:java|kt)$/.exec(file)?.[1];
}

function whereIs({ name, file }: SampledSymbol): Question {
  return {
    text: `where is \`${name}\`?`,
    grep: ['-wF', '-e', name],
    async answer(server) {
      type Found = { symbols: { file: string }[] };
      const reply = await ask<Found>(server, 'search_symbols', { pattern: `^${name.replaceAll('$', '\\$')}$` });
      return { tokens: reply.tokens, isRight: reply.symbols.some((symbol) => symbol.file === file) };
    },
  };
}

const TEST_FILE = /[._](?:test|spec)\.\w+$|(?:^|\/)(?:tests?|__tests__)\/|(?:^|\/)(?:test_\w+|conftest)\.py$/;

type Neighbours = { count: number; files: string[] };

/** Right if it names each file that the folder imports, and each that imports it, tests apart. */
function howLaidOut(folder: string, truth: Sample): Question {
  const isInside = (file: string) => `${file}/`.startsWith(`${folder}/`);
  const imports = truth.imports.filter(([from]) => !TEST_FILE.test(from));
  const imported = new Set(imports.flatMap(([from, to]) => (isInside(from) && !isInside(to) ? to : [])));
  const importers = new Set(imports.flatMap(([from, to]) => (!isInside(from) && isInside(to) ? from : [])));
  // Of a long list the reply gives the start and the count. A Go import names a folder.
  const covers = ({ count, files }: Neighbours, wanted: Set<string>) =>
    count > files.length
      ? count >= wanted.size
      : [...wanted].every((it) => files.some((file) => file === it || path.posix.dirname(file) === it));
  return {
    text: `how is \`${folder}\` laid out?`,
    grep: ['-E', '-e', '^(import|from|export|use|pub|func|type|class|def) ', '--', folder],
    async answer(server) {
      type Summary = Record<'dependencies' | 'dependents', Neighbours>;
      const { tokens, dependencies, dependents } = await ask<Summary>(server, 'understand_module', { path: folder });
      return { tokens, isRight: covers(dependencies, imported) && covers(dependents, importers) };
    },
  };
}

/** Only source files that the compiler read count, which spares grep the docs and the lock files. */
async function costOfGrep(root: string, args: string[], { files }: Sample): Promise<{ grep: number; reading: number }> {
  const { stdout } = spawnSync('git', ['grep', '-nI', ...args], { cwd: root, encoding: 'utf8', maxBuffer: Infinity });
  const sources = new Set(files);
  const fileOf = (line: string) => line.slice(0, line.indexOf(':'));
  const lines = stdout.split('\n').filter((line) => sources.has(fileOf(line)));
  const texts = [...new Set(lines.map(fileOf))].map((file) => fs.readFileSync(path.join(root, file), 'utf8'));
  return { grep: await countTokens(lines.join('\n')), reading: await countTokens(texts.join('')) };
}
