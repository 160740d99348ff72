// Picks the oracle for a checkout's main language, and runs it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ReforgeError } from '@reforge/host/internal';
import { type Checkout, trackedFiles } from '../checkouts.ts';
import { inScratchFolder } from '../scratch.ts';
import { type Dump, parseDump } from './dump.ts';

interface Job {
  root: string;
  /** The tracked files that the oracle reads. */
  files: string[];
  /** An empty folder, so that nothing is written in the checkout. */
  scratch: string;
}

interface Oracle {
  /** The oracle whose language has the most files is chosen. */
  language: RegExp;
  alsoReads?: RegExp;
  dump(job: Job): Dump | Promise<Dump>;
}

const ORACLES: Oracle[] = [
  { language: /\.([jt]sx?|[cm][jt]s)$/, alsoReads: /(^|\/)package\.json$/, dump: dumpTypeScript },
  { language: /\.py$/, dump: (job) => runOracle(job, 'python3', ['-B', source('python/oracle.py')]) },
  { language: /\.go$/, alsoReads: /(^|\/)go\.mod$/, dump: dumpGo },
  { language: /\.java$/, dump: (job) => dumpJvm(job, 'JavaOracle', [], libraryJars()) },
  { language: /\.kt$/, alsoReads: /\.java$/, dump: dumpKotlin },
  { language: /\.rs$/, dump: dumpRust },
];

export async function dumpCheckout(checkout: Checkout): Promise<Dump> {
  const tracked = trackedFiles(checkout);
  const count = ({ language }: Oracle) => tracked.filter((file) => language.test(file)).length;
  const oracle = ORACLES.reduce((best, next) => (count(next) > count(best) ? next : best));
  if (count(oracle) === 0) {
    throw new ReforgeError('NO_ORACLE', `no oracle reads any file of ${checkout.name}`, 'leave this checkout out');
  }
  const files = tracked.filter((file) => oracle.language.test(file) || oracle.alsoReads?.test(file));
  return inScratchFolder('oracle', (scratch) => oracle.dump({ root: checkout.root, files, scratch }));
}

async function dumpTypeScript({ root, files }: Job): Promise<Dump> {
  const { dumpProject } = await import('./typescript/oracle.ts');
  return dumpProject(root, files);
}

function dumpGo(job: Job): Dump {
  const program = path.join(job.scratch, 'oracle');
  run('go', ['build', '-o', program, '.'], source('go'));
  return runOracle(job, program, []);
}

function dumpKotlin(job: Job): Dump {
  const folder = path.join(job.scratch, 'compiler');
  run('mvn', ['--batch-mode', '--quiet', 'dependency:copy-dependencies', `-DoutputDirectory=${folder}`], source('jvm'));
  const compiler = jarsIn(folder);
  const standardLibrary = compiler.filter((jar) => path.basename(jar).startsWith('kotlin-stdlib'));
  return dumpJvm(job, 'KotlinOracle', compiler, [...standardLibrary, ...libraryJars()]);
}

function dumpJvm(job: Job, main: string, compiler: string[], libraries: string[]): Dump {
  const classPath = [job.scratch, ...compiler].join(path.delimiter);
  run('javac', ['-d', job.scratch, '-classpath', classPath, '-sourcepath', '.', `${main}.java`], source('jvm'));
  return runOracle(job, 'java', ['-Xss64m', '-classpath', classPath, main, ...libraries]);
}

function libraryJars(): string[] {
  const folder = process.env.ORACLE_JARS;
  return folder ? jarsIn(folder) : [];
}

function jarsIn(folder: string): string[] {
  const names = fs.readdirSync(folder).filter((name) => name.endsWith('.jar'));
  return names.sort().map((name) => path.resolve(folder, name));
}

/** Works on a copy, because cargo writes a lock file and build output. */
function dumpRust(job: Job): Dump {
  const root = path.join(job.scratch, 'checkout');
  fs.cpSync(job.root, root, { recursive: true, verbatimSymlinks: true });
  // The copy is indexed by the installed toolchain, whichever one the checkout pins.
  for (const pin of ['rust-toolchain', 'rust-toolchain.toml']) fs.rmSync(path.join(root, pin), { force: true });
  run('cargo', ['build', '--quiet', '--locked', '--target-dir', job.scratch], source('rust'));
  return runOracle({ ...job, root }, path.join(job.scratch, 'debug', 'oracle'), []);
}

function source(name: string): string {
  return fileURLToPath(new URL(`../../oracles/${name}`, import.meta.url));
}

function runOracle({ root, files }: Job, command: string, args: string[]): Dump {
  return parseDump(run(command, args, root, files.join('\n')));
}

function run(command: string, args: string[], cwd: string, input = ''): string {
  const maxBuffer = Number.POSITIVE_INFINITY;
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd, input, maxBuffer, encoding: 'utf8' });
  if (status === 0) return stdout;
  const cause = (stderr || stdout || error?.message || 'no output').trim().slice(-4000);
  throw new ReforgeError('ORACLE_FAILED', `${command} failed: ${cause}`, 'apps/bench/README.md says what it needs');
}
