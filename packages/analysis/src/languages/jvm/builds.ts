// How Maven and Gradle compile Kotlin and Java.
import { type Builds, filesUsedBy } from '../contract/builds.ts';
import type { Module } from './modules.ts';

export const builds: Builds<Module> = {
  commandsFor: ({ compileCommand: command, root: folder, keepsOldClasses }) =>
    command ? [{ command, folder, ...(keepsOldClasses && { keepsOldOutput: true }) }] : [],
  isChecked: (_graph, _file, { commands, inProject }) =>
    commands.some((it) => /\b(?:mvn|gradle)w?\b/.test(it)) && /^src\/(?:main|test)\/(?:java|kotlin)\//.test(inProject),
  checksOnlyModuleNames: false,
  isBuiltHere: () => true,
  bundlerEntries: undefined,
  loadsOf: filesUsedBy,
  hoistsFunctions: true,
  pathOfImport: (specifier) => specifier,
  installFolder: undefined,
};
