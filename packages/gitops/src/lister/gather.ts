// Takes a survey, and notes everything on disk that it depends on.
import path from 'node:path';
import { findWorkTree, type WorkTree } from '@reforge/host/internal';
import { possibleConfigFiles, readGitConfig, settingsIn } from '../embedded/git-config.ts';
import {
  type IgnoreRules,
  isIgnored,
  rulesInside,
  rulesOutsideGit,
  userIgnoreFile,
  withGitignore,
} from '../embedded/ignore-rules.ts';
import { trackedFiles } from '../embedded/walk.ts';
import { gitProgram } from '../git-program.ts';
import { type Listing, locate, type Place, parentOf, takeListing } from '../list-files.ts';
import type { FileSurvey } from '../survey.ts';
import { type Entries, Evidence } from './evidence.ts';

/**
 * There is evidence only if the survey follows from what was noted. So a file that came or went while git ran, or a
 * rule that git reads differently, costs another listing and never a stale answer.
 */
export async function surveyWithEvidence(folder: string): Promise<{ survey: FileSurvey; evidence?: Evidence }> {
  const evidence = new Evidence();
  const place = evidence.noteValue(() => locate(folder));
  evidence.noteFile(path.join(place.real, '.gitignore'));
  if (place.tree) noteSettings(evidence, place.tree, place.prefix);
  const listing = await takeListing(place);
  const { survey } = listing;
  return new FolderAudit(evidence, place, listing).agrees() ? { survey, evidence } : { survey };
}

const GIT_SETTINGS_VARIABLE = /^(GIT_CONFIG|HOME$|XDG_CONFIG_HOME$)/;

function noteSettings(evidence: Evidence, tree: WorkTree, prefix: string): void {
  evidence.noteValue(gitProgram);
  evidence.noteValue(() =>
    Object.keys(process.env).flatMap((name) => (GIT_SETTINGS_VARIABLE.test(name) ? [name, process.env[name]] : [])),
  );
  const files = new Set([
    path.join(tree.gitDir, 'index'),
    // An `includeIf` can depend on the branch.
    path.join(tree.gitDir, 'HEAD'),
    path.join(tree.commonDir, 'info', 'exclude'),
  ]);
  for (const file of possibleConfigFiles(tree)) {
    evidence.noteFile(file);
    files.add(userIgnoreFile(tree, new Map(settingsIn(file))));
  }
  files.add(userIgnoreFile(tree, readGitConfig(tree)));
  for (const above of foldersAbove([prefix.slice(0, -1)])) files.add(path.join(tree.top, above, '.gitignore'));
  for (const file of files) evidence.noteFile(file);
}

/** Notes each folder that git looks into, and works out the survey that their entries imply. */
class FolderAudit {
  readonly #evidence: Evidence;
  readonly #real: string;
  readonly #survey: FileSurvey;
  readonly #tracked: Set<string>;
  readonly #trackedFolders: Set<string>;
  readonly #rules: IgnoreRules;
  /** Leads from the top of the rules to the folder. Undefined where no repository's rules apply. */
  readonly #prefix: string | undefined;
  readonly #files = new Set<string>();
  readonly #skipped = new Set<string>();

  constructor(evidence: Evidence, { real, tree, prefix }: Place, { survey, tracked }: Listing) {
    this.#evidence = evidence;
    this.#real = real;
    this.#survey = survey;
    this.#tracked = new Set(tracked ?? (tree && trackedFiles(tree, prefix)));
    this.#trackedFolders = foldersAbove(this.#tracked);
    const rules = tree && rulesInside(tree, prefix);
    this.#rules = rules ?? rulesOutsideGit(real);
    this.#prefix = rules && prefix;
  }

  agrees(): boolean {
    this.#visit('', this.#rules);
    const skipped = this.#survey.skipped.map(({ file }) => file);
    return hasExactly(this.#files, this.#survey.files) && hasExactly(this.#skipped, skipped);
  }

  /** An ignored folder has no rules: only tracked files count there. */
  #visit(folder: string, inherited: IgnoreRules | undefined): void {
    const entries = this.#evidence.noteFolder(path.join(this.#real, folder));
    if (!entries || (folder && inherited && this.#isNestedRepository(folder, entries))) {
      this.#skipped.add(folder || '.');
      return;
    }
    const rules = folder && inherited && entries.has('.gitignore') ? this.#withGitignore(inherited, folder) : inherited;
    for (const [name, kind] of entries) {
      if (name === '.git' || name === 'node_modules' || kind === 'other') continue;
      const file = folder ? `${folder}/${name}` : name;
      if (kind === 'folder') this.#meetFolder(file, rules);
      else if (this.#tracked.has(file) || this.#admits(rules, file)) this.#files.add(file);
    }
  }

  #meetFolder(folder: string, rules: IgnoreRules | undefined): void {
    const isSubmodule = this.#tracked.has(folder) && this.#survey.skipped.some(({ file }) => file === folder);
    if (isSubmodule) this.#skipped.add(folder);
    else if (this.#admits(rules, `${folder}/`)) this.#visit(folder, rules);
    else if (this.#trackedFolders.has(folder)) this.#visit(folder, undefined);
  }

  #admits(rules: IgnoreRules | undefined, file: string): boolean {
    return rules !== undefined && !isIgnored(rules, (this.#prefix ?? '') + file);
  }

  #withGitignore(rules: IgnoreRules, folder: string): IgnoreRules {
    this.#evidence.noteFile(path.join(this.#real, folder, '.gitignore'));
    return withGitignore(rules, `${this.#prefix ?? ''}${folder}/`);
  }

  #isNestedRepository(folder: string, entries: Entries): boolean {
    if (this.#prefix === undefined || !entries.has('.git') || this.#trackedFolders.has(folder)) return false;
    return noteWhetherRepository(this.#evidence, path.join(this.#real, folder));
  }
}

/** A `.git` makes a repository only while it is whole, which its folder's entries do not show. */
function noteWhetherRepository(evidence: Evidence, folder: string): boolean {
  const tree = evidence.noteValue(() => findWorkTree(folder));
  if (tree?.top !== folder) return false;
  evidence.noteFile(path.join(tree.gitDir, 'HEAD'));
  return true;
}

function foldersAbove(files: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const file of files) {
    for (let folder = parentOf(file); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  }
  return folders;
}

function hasExactly(found: Set<string>, expected: string[]): boolean {
  return found.size === expected.length && expected.every((item) => found.has(item));
}
