// The TypeScript compiler, and the programs that stand in for it.
import path from 'node:path';
import { cacheFolder, hashContent } from '@reforge/host/internal';
import { type Call, type Driver, fromRoot } from '../../toolchain/driver.ts';
import type { Diagnostic } from '../../toolchain/report.ts';

/** The plain form, `a.ts(1,2): error`, or the pretty one, `a.ts:1:2 - error`. */
const ERROR = /^(?:(\S.*?)(?:\((\d+),(\d+)\):|:(\d+):(\d+) -) )?error (TS\d+: .*)/gm;
const LISTED_FILE = /^(?:\/|[A-Za-z]:\/|bundled:).*\.(?:[cm]?[jt]sx?|json|vue)\r?\n/gm;
/** After an error of syntax or of settings, tsc checks no types. These codes show that it went on to do so. */
const TYPE_ERROR = /^TS(?:[247]\d{3}|18[01]\d\d|6133|6196):/;
/** tsc cuts a long type short, and orders a union as it comes upon its members, so neither is the same twice. */
const PRINTED_TYPE = /'[^']*(?:\.\.\.| \| |\{ )[^']*'(?=[ .,]|$)/g;
/** A package that is not installed, or code that is not generated. */
const MISSING_MODULE = /^TS(?:2307|7016): .*? module '(?!\.)/;

export const TSC: Driver = {
  starts: /^(?:tsc|vue-tsc|tsgo)(?: |$)/,
  isCompiler: true,
  prepare(call) {
    const has = (option: RegExp) => call.words.some((it) => option.test(it));
    // Without this, a project with `incremental` gets a file written into it, even under `--noEmit`.
    const state = path.join(cacheFolder(), 'tsc', `${hashContent([call.cwd, ...call.words].join('\0')).slice(0, 32)}`);
    const isRedirected = has(/^--noEmit$/i) && !has(/^(?:-b|--build|--incremental|--composite)$/);
    const incremental = isRedirected ? ['--incremental', '--tsBuildInfoFile', `${state}.tsbuildinfo`] : [];
    // A build passes over the projects that are up to date, and would not list their files.
    const force = has(/^(?:-b|--build)$/) && !has(/^(?:-f|--force)$/) ? ['--force'] : [];
    return { args: ['--pretty', 'false', '--listFiles', ...incremental, ...force] };
  },
  read(call, { output, exitCode }) {
    const diagnostics = typeScriptErrors(call, output);
    const listed = output.match(LISTED_FILE) ?? [];
    return {
      diagnostics,
      isFullyCompiled: exitCode === 0 || diagnostics.some(isTypeError),
      compiledFiles: listed.filter((it) => !it.includes('/node_modules/')).map((it) => fromRoot(call, it.trimEnd())),
      output: output.replace(LISTED_FILE, ''),
    };
  },
};

export function typeScriptErrors(call: Pick<Call, 'root' | 'cwd'>, output: string): Diagnostic[] {
  return [...output.matchAll(ERROR)].map(([, file, line, column, prettyLine, prettyColumn, printed]) => {
    const message = printed!.trimEnd();
    const stableMessage = message.replace(PRINTED_TYPE, "'…'");
    return {
      file: file ? fromRoot(call, file) : '',
      line: Number(line ?? prettyLine ?? 0),
      column: Number(column ?? prettyColumn ?? 0),
      message,
      ...(stableMessage !== message && { stableMessage }),
      ...(MISSING_MODULE.test(message) && { isMissingDependency: true }),
    };
  });
}

function isTypeError({ file, message }: Diagnostic): boolean {
  return file !== '' && !file.endsWith('.json') && TYPE_ERROR.test(message);
}
