import { FAULTS, type Toolchain } from '../../toolchain/toolchain.ts';
import { GRADLE, JVM_BUILD, MAVEN } from './drivers.ts';

const pathOptions = /^(-[pf]|--project-dir|--file)$/;

export const jvm: Toolchain = {
  languages: ['kotlin', 'java'],
  runners: [
    {
      starts: /^gradlew?$/,
      refuses: (argument) =>
        /^(-I|-g|-D(org\.gradle|java)|-P(org\.gradle|java)|--(ini|gradle-user|project-cache|include-b|system-prop|scan|write-))/.test(
          argument,
        ),
      tasks: { allowed: /^(:?[\w.-]+:)*:?(\w*[tT]ests?|test\w+|check|build|clean|classes|compile\w+)$/, pathOptions },
      patternOptions: /^(--tests|-x|--exclude-task|--console)$/,
    },
    {
      starts: /^mvnw?$/,
      // Every plugin reads `-D` properties, and many take a program from one.
      refuses: (argument) =>
        /^(-D(?!(test|it\.test|groups|excludedGroups|(surefire\.)?failIfNo\w+|\w+\.skip|skip\w+)(=|$))|--(define|log-file|fail-never)|-l|-fn$)/.test(
          argument,
        ),
      tasks: { allowed: /^(clean|compile|test-compile|test|verify)$/, pathOptions },
      patternOptions: /^(-pl|--projects|-rf|--resume-from|-P|--activate-profiles|-T|--threads)$/,
    },
  ],
  examples: ['gradle test', 'mvn test'],
  drivers: [JVM_BUILD, MAVEN, GRADLE],
  programs: {
    aliases: [[/^(gradle|mvn)w$/, '$1']],
    launchers: [],
    localCopies: [/(?:gradle|mvn)w(?:\.bat|\.cmd)?/],
    folders: [],
  },
  log: {
    someTestRan: [/Tests run: [1-9]/, /^> Task \S*[tT]est( FAILED| UP-TO-DATE| FROM-CACHE)?\r?$/],
    noTests: [/Tests are skipped\.|No tests to run\.|Tests run: 0,/, /^> Task \S*:test (NO-SOURCE|SKIPPED)/],
    idleCommands: [/^gradle.* -m( |$)/],
    startFaults: [
      [/^Unable to parse command line options|^Unknown command-line option/, FAULTS.argument],
      [/no POM in this/, FAULTS.noProject],
      [/Could not resolve (all )?(dependencies|files)|could not be resolved: /, FAULTS.dependency],
      [/JAVA_HOME (is|environment variable is) (not|set to an invalid)/, FAULTS.toolchain],
    ],
    failed: [],
    passed: [],
  },
  environment: () => ({}),
  inProject: (_root, command) => command,
  lockKeepers: [],
  standIns: () => [],
};
