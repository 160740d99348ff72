// Python's rows of the allowlist.
import type { Runner } from '../../toolchain/toolchain.ts';

const UV_OPTIONS = String.raw`(?: --(?:frozen|no-sync|locked|offline|all-extras|all-groups|(?:extra|group)[= ]\w[\w.-]*))*`;
const MANAGER = `(?:uv run${UV_OPTIONS}|(?:poetry|pdm|pipenv) run) `;
const PYTHON = String.raw`(?:${MANAGER}python|python[\d.]*|py)`;
const PROGRAM_OR_MODULE = `(?:${MANAGER}|${PYTHON} -m )?`;

const pytest = (argument: string, previous: string) =>
  // `-p no:NAME` only turns a plugin off.
  (previous === '-p' && !argument.startsWith('no:')) ||
  (argument !== '-p' && /^-[xqvsl]*(p(?!no:)|o)/.test(argument)) ||
  /^--(override-ini|pyargs|basetemp|pdb|pdbcls|trace|tx|rsyncdir|debug|log-file|junit-?xml|report-log|html|json-report-file|pastebin|snapshot-update)(=|$)/.test(
    argument,
  ) ||
  /^(--cov-report=)?(xml|json|html|lcov|annotate):/.test(argument);

export const RUNNERS: readonly Runner[] = [
  { starts: new RegExp(`^${PROGRAM_OR_MODULE}pytest$`), refuses: pytest, patternOptions: /^-[km]$/ },
  {
    starts: new RegExp(`^${PYTHON} manage\\.py test$`),
    refuses: (argument) => /^--(testr|set|pythonp)/.test(argument),
    patternOptions: /^-[kp]$/,
  },
  { starts: new RegExp(`^${PYTHON} -m unittest$`), refuses: () => false, patternOptions: /^-[kp]$/ },
  {
    starts: new RegExp(`^${PROGRAM_OR_MODULE}tox$`),
    // Its other options and subcommands change its settings, or run a command of the caller's choosing.
    refuses: (argument, previous) =>
      !/^-[efm]$/.test(previous) && !/^(-[efmpqv]|-e[\w.,-]+|run|r|run-parallel|p|--skip-pkg-install)$/.test(argument),
  },
];
