// The settings of reforge.toml: their types, their defaults, and the check of a parsed file against them.
import { ReforgeError } from '@reforge/host/internal';

/** The settings of reforge.toml, with defaults filled in. */
export interface Config {
  scan: {
    /** Names or globs whose files get no findings. */
    ignore: readonly string[];
    /** Overrides any ignore rule. */
    include: readonly string[];
    /** Extra roots: globs, or `file#symbol`. */
    entry: readonly string[];
    kind: 'auto' | 'application' | 'library';
    /** The folders, or globs over them, of the projects that nothing outside imports. It overrules `kind`. */
    applications?: readonly string[];
    /** The same, of those whose public API counts as used. */
    libraries?: readonly string[];
    maxFileSizeKb: number;
    godFileLines?: number;
    /** Unless it is set, the default limit counts only for a long file, or one that has a real split. */
    godFileDefinitions?: number;
    /** Unless it is set, each kind of copy has a least size of its own. */
    duplicateMinLines?: number;
    /** The least share of their tokens that near copies have in common. */
    duplicateMinSimilarity: number;
    /** The cognitive complexity that a function may have. Unless it is set, flat branches count for less. */
    functionComplexity?: number;
    /** The lines of code that a function may have. */
    functionLines: number;
  };
  fix: {
    /** Commits between checkpoints; 0 for none. */
    confirmEvery: number;
    /** Commits per repository per process. */
    sessionBudget: number;
    /** Added to the allowlist. */
    testCommands: readonly string[];
    testTimeoutSeconds: number;
  };
  repos: readonly LinkedRepo[];
  frameworks?: readonly DeclaredFramework[];
  /** In order: a layer may import only those before it. */
  layers?: readonly Layer[];
}

interface Layer {
  name: string;
  /** Folders, files or globs. */
  paths: readonly string[];
}

/** A framework rule of the repository's own. It says all that the framework loads and calls by convention. */
export interface DeclaredFramework {
  /** It accounts for the programs, packages and config files whose names start with this. */
  name: string;
  /** Globs over the names of others for which it accounts. */
  covers: readonly string[];
  /** Files that it loads. */
  entryFiles: readonly string[];
  /** Globs over the exports that it reads of those; all, if empty. */
  exports: readonly string[];
  /** Globs over the names of top-level symbols that it uses, in any file. */
  symbols: readonly string[];
  /** Globs over the names of methods that it calls. */
  methods: readonly string[];
}

export interface LinkedRepo {
  name: string;
  /** Absolute, once loaded. */
  path: string;
  /** False: searchable, with no edges to the others. */
  link: boolean;
}

/** The settings, and what was wrong with them. */
export interface LoadedConfig {
  config: Config;
  warnings: string[];
}

/** The settings of a repository that has no reforge.toml. */
export const DEFAULT_CONFIG: Readonly<Config> = {
  scan: {
    ignore: [],
    include: [],
    entry: [],
    kind: 'auto',
    maxFileSizeKb: 500,
    duplicateMinSimilarity: 0.7,
    functionLines: 150,
  },
  fix: { confirmEvery: 5, sessionBudget: 20, testCommands: [], testTimeoutSeconds: 600 },
  repos: [],
  frameworks: [],
  layers: [],
};

/** An unknown key is a warning; a bad value throws `BAD_CONFIG`. Both name the key as `file` spells it. */
export function checkConfig(document: Table, file: string): LoadedConfig {
  const warnings: string[] = [];
  const read = <T extends object>(table: Table, at: string, rules: Rules<T>, defaults: T): T => {
    const known = new Map(Object.keys(rules).map((name) => [snakeCase(name), name as keyof T]));
    const result = { ...defaults };
    for (const [key, value] of Object.entries(table)) {
      const name = known.get(key);
      if (name === undefined) warnings.push(`${file}: unknown key ${at}${key} is ignored`);
      else if (rules[name].accepts(value)) result[name] = value as T[keyof T];
      else throw badValue(file, `${at}${key} is ${show(value)}`, `make it ${rules[name].wanted}`);
    }
    return result;
  };
  const readRepo = (table: Table, at: number): LinkedRepo => {
    const repo = read(table, `repos[${at}].`, REPO, { name: '', path: '', link: true });
    if (!repo.path) throw badValue(file, `repos[${at}].path is missing`, 'name the folder of the repository');
    return repo;
  };
  const readFramework = (table: Table, at: number): DeclaredFramework => {
    // Without a key that was mistyped, the rule would say that the framework loads less than it does.
    const keys = Object.keys(FRAMEWORK).map(snakeCase);
    const unknown = Object.keys(table).find((key) => !keys.includes(key));
    if (unknown) throw badValue(file, `frameworks[${at}].${unknown} is no key`, `choose from ${keys.join(', ')}`);
    const framework = read(table, `frameworks[${at}].`, FRAMEWORK, NO_FRAMEWORK);
    if (!framework.name) throw badValue(file, `frameworks[${at}].name is missing`, 'name the program or the package');
    return framework;
  };
  const readLayer = (table: Table, at: number): Layer => {
    const layer = read<Layer>(table, `layers[${at}].`, LAYER, { name: '', paths: [] });
    if (!layer.name) throw badValue(file, `layers[${at}].name is missing`, 'name the layer');
    if (layer.paths.length === 0) throw badValue(file, `layers[${at}].paths is missing`, "list the layer's folders");
    return layer;
  };
  const { scan, fix, repos, frameworks, layers } = read<Sections>(document, '', SECTIONS, NO_SECTIONS);
  const config = {
    scan: read(scan, 'scan.', SCAN, DEFAULT_CONFIG.scan),
    fix: read(fix, 'fix.', FIX, DEFAULT_CONFIG.fix),
    repos: repos.map(readRepo),
    frameworks: frameworks.map(readFramework),
    layers: layers.map(readLayer),
  };
  return { config, warnings };
}

export function badValue(file: string, problem: string, remedy: string): ReforgeError {
  return new ReforgeError('BAD_CONFIG', `${file}: ${problem}`, remedy);
}

type Table = Record<string, unknown>;

interface Sections {
  scan: Table;
  fix: Table;
  repos: Table[];
  frameworks: Table[];
  layers: Table[];
}

const NO_SECTIONS: Sections = { scan: {}, fix: {}, repos: [], frameworks: [], layers: [] };
const NO_FRAMEWORK: DeclaredFramework = { name: '', covers: [], entryFiles: [], exports: [], symbols: [], methods: [] };

interface Rule {
  wanted: string;
  accepts(value: unknown): boolean;
}

type Rules<T> = Record<keyof T, Rule>;

const TEXT: Rule = {
  wanted: 'a string that is not empty',
  accepts: (value) => typeof value === 'string' && value.trim() !== '',
};
const TABLE: Rule = {
  wanted: 'a table, under its name in [brackets]',
  accepts: (value) => typeof value === 'object' && !Array.isArray(value) && !(value instanceof Date),
};
const POSITIVE: Rule = { wanted: 'a number above 0', accepts: (value) => Number.isFinite(value) && Number(value) > 0 };
const TEXTS = listOf(TEXT, 'a list of strings, none of them empty');

const SECTIONS: Rules<Sections> = {
  scan: TABLE,
  fix: TABLE,
  repos: listOf(TABLE, 'a list of tables, each under [[repos]]'),
  frameworks: listOf(TABLE, 'a list of tables, each under [[frameworks]]'),
  layers: listOf(TABLE, 'a list of tables, each under [[layers]]'),
};

const SCAN: Rules<Config['scan']> = {
  ignore: TEXTS,
  include: TEXTS,
  entry: TEXTS,
  kind: {
    wanted: '"auto", "application" or "library"',
    accepts: (value) => value === 'auto' || value === 'application' || value === 'library',
  },
  applications: TEXTS,
  libraries: TEXTS,
  maxFileSizeKb: POSITIVE,
  godFileLines: wholeNumber(1),
  godFileDefinitions: wholeNumber(1),
  duplicateMinLines: wholeNumber(3),
  duplicateMinSimilarity: {
    wanted: 'a number from 0.5 to 1',
    accepts: (value) => typeof value === 'number' && value >= 0.5 && value <= 1,
  },
  functionComplexity: wholeNumber(1),
  functionLines: wholeNumber(1),
};

const FIX: Rules<Config['fix']> = {
  confirmEvery: wholeNumber(0),
  sessionBudget: wholeNumber(0),
  testCommands: TEXTS,
  testTimeoutSeconds: POSITIVE,
};

const REPO: Rules<LinkedRepo> = {
  name: TEXT,
  path: TEXT,
  link: { wanted: 'true or false', accepts: (value) => typeof value === 'boolean' },
};

const FRAMEWORK: Rules<DeclaredFramework> = {
  name: TEXT,
  covers: TEXTS,
  entryFiles: TEXTS,
  exports: TEXTS,
  symbols: TEXTS,
  methods: TEXTS,
};

const LAYER: Rules<Layer> = { name: TEXT, paths: TEXTS };

function listOf(item: Rule, wanted: string): Rule {
  return { wanted, accepts: (value) => Array.isArray(value) && value.every(item.accepts) };
}

function wholeNumber(least: number): Rule {
  return {
    wanted: `a whole number, ${least} or more`,
    accepts: (value) => Number.isInteger(value) && Number(value) >= least,
  };
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function show(value: unknown): string {
  if (typeof value === 'number') return String(value);
  return JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? String(item) : item));
}
