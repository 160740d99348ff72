// How Rust is compiled.
import { type Builds, filesUsedBy } from '../contract/builds.ts';

export const builds: Builds = {
  commandsFor: ({ root }) => [{ command: 'cargo check --bins --tests --examples', folder: root }],
  isChecked: (_graph, _file, { isListed }) => isListed,
  checksOnlyModuleNames: false,
  isBuiltHere: () => true,
  bundlerEntries: undefined,
  loadsOf: filesUsedBy,
  hoistsFunctions: true,
  pathOfImport: (specifier) => specifier,
  installFolder: undefined,
};
