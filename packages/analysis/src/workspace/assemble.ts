// Puts parsed files, projects and preludes together as a graph.
import { dialectOf, FileFlag, languageOf } from '@reforge/parser/internal';
import { derived } from '../base/collections.ts';
import { isUnsupportedSource, roleFinder, type ScanSettings } from '../base/file-roles.ts';
import type { BlindSpot, FileTree } from '../base/file-tree.ts';
import { compareText, extensionOf, relativeTo } from '../base/paths.ts';
import { type Project, projectFinder } from '../base/project.ts';
import { Graph } from '../graph/graph.ts';
import { Evaluator } from '../graph/resolve/evaluator.ts';
import { linesIn, Program, type SourceFile } from '../graph/resolve/program.ts';
import { contextOf, type GraphSupport } from '../graph/support.ts';
import { PATTERNS, SUPPORTS, supportOf } from '../languages/index.ts';
import { withConfiguredKinds } from './configured-kinds.ts';
import { FactLoader, UNREAD } from './fact-loader.ts';
import type { FileRecord } from './file-store.ts';
import type { Guests } from './guests.ts';
import { FileTexts } from './texts.ts';

export interface Ingredients {
  tree: FileTree;
  records: ReadonlyMap<string, FileRecord>;
  /** Folders that were not entered. */
  skipped: readonly BlindSpot[];
  guests: Guests;
  settings: ScanSettings;
  /** The folder that the caller asked about. */
  reported: string;
}

type FileEntry = Omit<SourceFile, 'id' | 'firstSymbol'>;

export async function assembleGraph(ingredients: Ingredients): Promise<Graph> {
  const { tree, records, settings } = ingredients;
  const projects = withConfiguredKinds(await findProjects(tree), tree, settings);
  const files = sourceFiles(ingredients, projects);
  const present = SUPPORTS.filter((support) => files.some(({ family }) => family === support.family));
  const preludes = await Promise.all(present.map(preludesOf));
  const program = new Program([...files, ...preludes.flat()]);
  const evaluator = new Evaluator(program, (family, evaluation) => {
    const support = present.find((it) => it.family === family)!;
    return support.createResolver(contextOf(support, { tree, supports: SUPPORTS, projects, program }), evaluation);
  });
  const unseen = ingredients.guests.unseen.filter(({ file }) => !records.has(file));
  const unread = [...ingredients.skipped, ...unseen, ...unreadSources(records)].sort((a, b) =>
    compareText(a.file, b.file),
  );
  const texts = new FileTexts(tree, records, linesIn(files));
  const graph = new Graph({ tree, settings, projects, evaluator, unread, texts, supports: SUPPORTS });
  madeFrom.set(graph, ingredients);
  return graph;
}

const madeFrom = new WeakMap<Graph, Ingredients>();

export function ingredientsOf(graph: Graph): Ingredients {
  return madeFrom.get(graph)!;
}

export const findProjects = derived(async (tree: FileTree): Promise<Project[]> => {
  const projects = await Promise.all(SUPPORTS.map((support) => support.findProjects(tree)));
  return projects.flat().sort((a, b) => compareText(a.root, b.root));
});

function sourceFiles({ tree, records, settings, reported }: Ingredients, projects: readonly Project[]): FileEntry[] {
  const roleOf = roleFinder(settings, PATTERNS, reported);
  const finders = new Map(
    SUPPORTS.map((it) => [it, projectFinder(projects.filter(({ language }) => it.languages.includes(language)))]),
  );
  // The uses of a link's copy are not seen as those of the file itself, so all of that counts as used.
  const kept = new Set([...tree.guests].flatMap(([path, { real }]) => [path, real]));
  return [...records].flatMap(([path, { parsed }]) => {
    if (!parsed) return [];
    const language = languageOf(dialectOf(path)!);
    const support = supportOf(language);
    const { flags } = parsed.facts;
    // What a repository's own folder is called says nothing about its files.
    const own = relativeTo(tree.memberAt(path)?.folder ?? '', path);
    const isGenerated = (flags & FileFlag.Generated) !== 0 || !!support.isGenerated?.(tree, path, parsed.facts);
    const role =
      flags & FileFlag.Ignored || kept.has(path)
        ? 'ignored'
        : roleOf(path, support.testing.isTest(own), isGenerated, own);
    return { path, language, family: support.family, role, project: finders.get(support)!(path), ...parsed };
  });
}

const loadedPreludes = new Map<GraphSupport, FileEntry[]>();

async function preludesOf(support: GraphSupport): Promise<FileEntry[]> {
  if (!loadedPreludes.has(support)) {
    const { family, preludes } = support;
    const loader = new FactLoader({});
    const states = preludes.map(({ dialect, text }) => {
      const state = { ...UNREAD };
      loader.load({ dialect, state, read: () => text });
      return state;
    });
    await loader.parsePending({});
    const entries = states.map(({ parsed, failure }, index): FileEntry => {
      if (!parsed) throw new Error(`the ${family} prelude could not be read: ${failure}`);
      const language = languageOf(preludes[index]!.dialect);
      return { path: `<${family} prelude ${index}>`, language, family, role: 'prelude', project: undefined, ...parsed };
    });
    loadedPreludes.set(support, entries);
  }
  return loadedPreludes.get(support)!;
}

function unreadSources(records: ReadonlyMap<string, FileRecord>): BlindSpot[] {
  return [...records].flatMap(([file, { failure, isLink }]) => {
    if (failure) return { file, reason: failure };
    const isUnsupported = !isLink && !dialectOf(file) && isUnsupportedSource(file);
    return isUnsupported ? { file, reason: `.${extensionOf(file)} files are not supported` } : [];
  });
}
