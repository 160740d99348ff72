// The modules that a JavaScript test replaces, and so does not run. Any file that a path could mean counts as replaced.
import { derived } from '../../base/collections.ts';
import { folderOf, joinPath, withoutExtension } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { holdsTests } from '../../graph/test-files.ts';

const MOCK = /\b(?:(?:vi|jest)\.(?:do|unstable_)?[mM]ock(?:Module)?|mock\.module)\(\s*(?:import\(\s*)?['"`]([^'"`]+)/g;
const JEST_SETTINGS = /(?:^|\/)(?:package\.json|jest\.config\.\w+)$/;
const MAPPER = /moduleNameMapper["']?\s*:\s*\{([^}]*)/;
/** An entry whose target has `$1` is an alias for many files, and replaces none. */
const MAPPED = /["']([^"']+)["']\s*:\s*["'][^"'$]+["']/g;

/** Undefined if the test file itself mocks nothing. */
export function mockedBy(graph: Graph, test: SourceFile): ((file: SourceFile) => boolean) | undefined {
  const endings = mockedIn(graph, test);
  return endings.length > 0 ? (file) => isAmong(file, endings) : undefined;
}

/** By a set-up file or a helper, or by Jest's `moduleNameMapper`. */
export function isMockedForAll(graph: Graph, file: SourceFile): boolean {
  return /script$/.test(file.language) && isAmong(file, sharedMocks(graph));
}

const sharedMocks = derived((graph: Graph) => {
  const mappers = graph.tree.paths
    .filter((it) => JEST_SETTINGS.test(it))
    .map((it) => MAPPER.exec(graph.texts.read(it))?.[1] ?? '');
  const mapped = mappers.flatMap((text) =>
    [...text.matchAll(MAPPED)].map(([, pattern = '']) => pattern.replace(/\\|\$$/g, '')),
  );
  return [
    ...graph.files.filter((it) => !holdsTests(it) || /setup/i.test(it.path)).flatMap((it) => mockedIn(graph, it)),
    ...mapped.flatMap((it) => /[\w.-]+$/.exec(it)?.map(stemOf) ?? []),
  ];
});

function mockedIn({ texts }: Graph, { path, facts }: SourceFile): string[] {
  if (!facts.names.some((it) => it === 'vi' || it === 'jest' || it === 'mock')) return [];
  return [...texts.read(path).matchAll(MOCK)].map(([, written = '']) =>
    stemOf(written.startsWith('.') ? joinPath(folderOf(path), written) : written.replace(/^[@~#$]\w*\//, '')),
  );
}

function isAmong({ path }: SourceFile, endings: readonly string[]): boolean {
  const stem = stemOf(withoutExtension(path));
  return endings.some((it) => stem.endsWith(it));
}

function stemOf(path: string): string {
  return `/${path.replace(/\.[cm]?[jt]sx?$/, '').replace(/\/index$/, '')}`;
}
