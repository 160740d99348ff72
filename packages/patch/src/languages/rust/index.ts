import { FAULTS, type Toolchain } from '../../toolchain/toolchain.ts';
import { CARGO_BUILD, CARGO_TEST, NEXTEST } from './drivers.ts';
import { LOCK_KEEPERS } from './lock-keepers.ts';

export const rust: Toolchain = {
  languages: ['rust'],
  runners: [
    {
      starts: /^cargo (test|check|build|nextest run)$/,
      refuses: (argument) => /^(-[qvr]*Z|--(config|target-dir|artifact-dir|logfile)(=|$))/.test(argument),
      patternOptions: /^--skip$/,
    },
  ],
  examples: ['cargo test'],
  drivers: [CARGO_TEST, CARGO_BUILD, NEXTEST],
  programs: { aliases: [], launchers: [], localCopies: [], folders: [] },
  log: {
    someTestRan: [/^running [1-9]\d* tests?\b/],
    noTests: [/^running 0 tests\b|^test result: ok\. 0 passed/],
    idleCommands: [],
    startFaults: [
      [/^error: unexpected argument/, FAULTS.argument],
      [/could not find `Cargo\.toml`/, FAULTS.noProject],
      [/^error: failed to (get|download) /, FAULTS.dependency],
      [/rustup could not choose/, FAULTS.toolchain],
    ],
    // Of libtest and nextest.
    failed: [/^test (?<name>.+) \.\.\. FAILED$/, /^ +FAIL \[.*?\] (?:\(.*?\) )?(?<name>.+)$/],
    passed: [],
  },
  environment: () => ({}),
  inProject: (_root, command) => command,
  lockKeepers: LOCK_KEEPERS,
  standIns: () => [],
};
