// What tests are called in Go, and how `go test` names them.
import { derived } from '../../base/collections.ts';
import { isWithin, joinPath } from '../../base/paths.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Testing } from '../contract/testing.ts';
import { isTestFile } from './modules.ts';

export const testing: Testing = {
  isTest: isTestFile,
  marksInlineTest: undefined,
  holdsTests: ({ facts }) => facts.definitions.some(({ name }) => /^(?:Test|Example|Fuzz)/.test(name)),
  affix: /_test$/,
  loadsFolder: true,
  loadedBefore: () => [],
  mocks: undefined,
  suitePath: undefined,
  // A suite is a package's import path.
  filesOfTest({ program, tree, projects }, { suite, name }) {
    const [module] = projects
      .filter((it) => it.ecosystem === 'go' && it.name !== '' && isWithin(it.name, suite))
      .sort((a, b) => b.name.length - a.name.length);
    const files = module && tree.filesIn(joinPath(module.root, suite.slice(module.name.length + 1)));
    return files?.flatMap((it) => program.fileAt(it) ?? []).filter((it) => namesOf(it).has(name.split('/')[0]!));
  },
};

const namesOf = derived(({ facts }: SourceFile) => new Set(facts.definitions.map(({ name }) => name)));
