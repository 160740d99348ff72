import { FAULTS, type Toolchain } from '../../toolchain/toolchain.ts';
import { GO_BUILD, GO_TEST } from './drivers.ts';
import { LOCK_KEEPERS } from './lock-keepers.ts';

export const go: Toolchain = {
  languages: ['go'],
  runners: [
    {
      starts: /^go (test|vet|build)$/,
      refuses: (argument, previous) =>
        // It lets the go command rewrite go.mod.
        /(^| )--?mod[= ]mod$/.test(`${previous} ${argument}`) ||
        /^--?(test\.)?(exec|toolexec|vettool|overlay|modfile|compiler|(ld|gc|asm|gccgo)flags|c|o|outputdir|pkgdir|trace|fix|update|\w*profile)(=|$)/.test(
          argument,
        ),
      patternOptions: /^--?(run|skip|bench|list)$/,
    },
  ],
  examples: ['go test'],
  drivers: [GO_TEST, GO_BUILD],
  programs: { aliases: [], launchers: [], localCopies: [], folders: [] },
  log: {
    someTestRan: [/^(ok\s+\S+\s(?!.*\[no tests to run\])| *--- (PASS|FAIL))/],
    noTests: [/\[no (test files|tests to run)\]/],
    idleCommands: [/^go test.* -(n|list)([ =]|$)/],
    startFaults: [
      [/^flag provided but not defined/, FAULTS.argument],
      [/go\.mod file not found|does not contain main module/, FAULTS.noProject],
      [/missing go\.sum entry|^go: .*(dial tcp|module lookup disabled)/, FAULTS.dependency],
      [/requires go >= /, FAULTS.toolchain],
    ],
    failed: [/^ *--- FAIL: (?<name>\S+)/],
    passed: [],
  },
  environment: () => ({}),
  inProject: (_root, command) => command,
  lockKeepers: LOCK_KEEPERS,
  standIns: () => [],
};
