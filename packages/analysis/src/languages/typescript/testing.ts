// What tests are called in TypeScript and JavaScript, and the modules that they replace and so do not run.
import { derived } from '../../base/collections.ts';
import { folderOf, joinPath, withoutExtension } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { hasDecorator, SUPPORT_PATH, type Testing } from '../contract/testing.ts';
import { SCRIPT } from './extensions.ts';

const TEST_FILE =
  /(?:^|\/)(?:__tests?__|__mocks__|tests?|spec|e2e|cypress)\/|[.-](?:test|spec|e2e|cy|bench)(?:-d)?\.\w+$|(?:^|\/)tests?\.\w+$/;
const AFFIX = /^tests?(?:$|[_.-])|[_.-](?:tests?|spec|test-d|cy)$|(?<=[a-z\d])(?:Tests?|Spec)$|^Test(?=[A-Z])/;
const MOCK = /\b(?:(?:vi|jest)\.(?:do|unstable_)?[mM]ock(?:Module)?|mock\.module)\(\s*(?:import\(\s*)?['"`]([^'"`]+)/g;
const JEST_SETTINGS = /(?:^|\/)(?:package\.json|jest\.config\.\w+)$/;
const MAPPER = /moduleNameMapper["']?\s*:\s*\{([^}]*)/;
/** An entry whose target has `$1` is an alias for many files, and replaces none. */
const MAPPED = /["']([^"']+)["']\s*:\s*["'][^"'$]+["']/g;

export const testing: Testing = {
  isTest: (path) => TEST_FILE.test(path),
  marksInlineTest: undefined,
  holdsTests,
  affix: AFFIX,
  loadsFolder: false,
  loadedBefore: () => [],
  mocks: {
    mockedBy(graph, test) {
      const endings = mockedIn(graph, test);
      return endings.length > 0 ? (file) => isAmong(file, endings) : undefined;
    },
    isMockedForAll: (graph, file) => isAmong(file, sharedMocks(graph)),
  },
  suitePath: SCRIPT,
  filesOfTest: () => undefined,
};

/** Whether the file's name ends as that of a file of tests does. */
export function hasTestSuffix(path: string): boolean {
  return /[_.-](?:test|spec|cy)\.\w+$/.test(path);
}

function holdsTests(file: SourceFile): boolean {
  const { path, facts } = file;
  return (
    hasTestSuffix(path) || hasDecorator(file, /[Tt]est$/) || (facts.exports.length === 0 && !SUPPORT_PATH.test(path))
  );
}

const sharedMocks = derived((graph: Graph) => {
  const mappers = graph.tree.paths
    .filter((it) => JEST_SETTINGS.test(it))
    .map((it) => MAPPER.exec(graph.texts.read(it))?.[1] ?? '');
  const mapped = mappers.flatMap((text) =>
    [...text.matchAll(MAPPED)].map(([, pattern = '']) => pattern.replace(/\\|\$$/g, '')),
  );
  return [
    ...graph.files
      .filter((it) => it.role !== 'test' || !holdsTests(it) || /setup/i.test(it.path))
      .flatMap((it) => mockedIn(graph, it)),
    ...mapped.flatMap((it) => /[\w.-]+$/.exec(it)?.map(stemOf) ?? []),
  ];
});

function mockedIn({ texts }: Graph, { path, facts }: SourceFile): string[] {
  if (!facts.names.some((it) => it === 'vi' || it === 'jest' || it === 'mock')) return [];
  return [...texts.read(path).matchAll(MOCK)].map(([, written = '']) =>
    stemOf(written.startsWith('.') ? joinPath(folderOf(path), written) : written.replace(/^[@~#$]\w*\//, '')),
  );
}

/** Any file that a mock's path could mean counts as replaced. */
function isAmong({ path }: SourceFile, endings: readonly string[]): boolean {
  const stem = stemOf(withoutExtension(path));
  return endings.some((it) => stem.endsWith(it));
}

function stemOf(path: string): string {
  return `/${path.replace(SCRIPT, '').replace(/\/index$/, '')}`;
}
