// How Go is compiled and loaded.
import { folderOf } from '../../base/paths.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Builds } from '../contract/builds.ts';
import { constraintOf, isSatisfiable } from './constraints.ts';

const SYSTEM = { win32: 'windows', sunos: 'solaris' }[process.platform as string] ?? process.platform;
const ARCHITECTURE = { x64: 'amd64', ia32: '386' }[process.arch as string] ?? process.arch;
/** `./...` passes over these. */
const SKIPPED = /(?:^|\/)(?:[._]|testdata\/|vendor\/)/;

export const builds: Builds = {
  // With one harmless analyser, vet only compiles. Unlike `go build`, it takes in tests and leaves no binary.
  commandsFor: ({ root }) => [{ command: 'go vet -asmdecl ./...', folder: root }],
  isChecked: (_, file, { commands, inProject }) =>
    commands.some((it) => /^go vet .*\.\/\.\.\.$/.test(it)) && isBuiltHere(file) && !SKIPPED.test(inProject),
  checksOnlyModuleNames: false,
  isBuiltHere,
  bundlerEntries: undefined,
  loadsOf(graph, file) {
    const imported = graph.importTargets(file).flatMap((it) => (it.kind === 'package' ? it.files : []));
    const siblings = graph.tree.filesIn(folderOf(file.path)).flatMap((it) => graph.program.fileAt(it) ?? []);
    const own = siblings.filter((it) => it.language === 'go' && (file.role === 'test' || it.role !== 'test'));
    return [...own, ...imported];
  },
  hoistsFunctions: true,
  pathOfImport: (specifier) => specifier,
  installFolder: undefined,
};

function isBuiltHere(file: SourceFile): boolean {
  const constraint = constraintOf(file);
  // Whether cgo is on depends on what is installed.
  if (constraint === '' || /\bcgo\b/.test(constraint)) return constraint === '';
  const isSet = (tag: string) =>
    [SYSTEM, ARCHITECTURE, 'gc'].includes(tag) || /^go1\./.test(tag) || (tag === 'unix' && SYSTEM !== 'windows');
  const tags = constraint.match(/[\w.]+/g) ?? [];
  return isSatisfiable(constraint, ...tags.map((it) => (isSet(it) ? it : `!${it}`)));
}
