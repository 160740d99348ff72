// Reads pyproject.toml, setup.cfg, setup.py and Pipfile into one shape. None of them is run.
import { parseToml } from '@reforge/state/internal';
import { asList, asTable, asText, textsIn, valueAt } from '../../base/loose-data.ts';
import type { Dependency, DependencyScope } from '../../base/project.ts';
import { conditionsOf, parseRequirement, parseRequirements, scopeOfGroup } from './requirements.ts';

export interface Manifest {
  name: string;
  dependencies: Dependency[];
  /** Folders from which modules are imported, from the manifest's own. */
  sourceRoots: string[];
  /** It says how to build a distribution. */
  isBuildable: boolean;
  /** It says that the project is not to be published. */
  isPrivate: boolean;
  /** It tells a package manager not to build the project, which another tool may still do. */
  isUnbuilt: boolean;
  /** The names of the entry points in each group. */
  entryPoints: [group: string, names: string[]][];
  /** The tools that have a section in it. */
  tools: string[];
  /** Where the module that builds it may lie, if that is its own: paths without `.py`. */
  buildBackends: string[];
  classifiers: string[];
}

/** The groups of entry points that are installed as programs. */
export const COMMAND_GROUPS = ['console_scripts', 'gui_scripts'];

/** In the order in which they speak for a project. */
export const MANIFEST_READERS: Record<string, (text: string, file: string) => Manifest> = {
  'pyproject.toml': readPyproject,
  'setup.py': readSetupScript,
  'setup.cfg': readSetupConfig,
  Pipfile: readPipfile,
};

export const EMPTY_MANIFEST: Manifest = {
  name: '',
  dependencies: [],
  sourceRoots: [],
  isBuildable: false,
  isPrivate: false,
  isUnbuilt: false,
  entryPoints: [],
  tools: [],
  buildBackends: [],
  classifiers: [],
};

const STRING = /(["'])((?:(?!\1).)*)\1/g;

function classifiersIn(text: string): Pick<Manifest, 'isPrivate' | 'classifiers'> {
  return {
    isPrivate: text.includes('Private ::'),
    classifiers: text.match(/\b[A-Z][A-Za-z ]{0,30} :: \w[^"'\r\n]*/g) ?? [],
  };
}

function readPyproject(text: string, file: string): Manifest {
  const data = parseToml(text, file);
  const tool = (...keys: string[]) => valueAt(data, 'tool', ...keys);
  const listed = (list: unknown, scope: DependencyScope) =>
    asList(list).flatMap((it) => parseRequirement(asText(it), scope, file));
  const grouped = (groups: unknown, scope: DependencyScope) =>
    Object.entries(asTable(groups)).flatMap(([group, list]) =>
      inGroup(group, listed(list, scopeOfGroup(group, scope))),
    );
  const { isPrivate, classifiers } = classifiersIn(text);
  const backend = asText(valueAt(data, 'build-system', 'build-backend'));
  return {
    name: asText(valueAt(data, 'project', 'name') ?? tool('poetry', 'name') ?? tool('flit', 'metadata', 'module')),
    dependencies: [
      ...listed(valueAt(data, 'project', 'dependencies'), 'runtime'),
      ...grouped(valueAt(data, 'project', 'optional-dependencies'), 'optional'),
      ...grouped(data['dependency-groups'], 'dev'),
      ...grouped(tool('pdm', 'dev-dependencies'), 'dev'),
      ...listed(tool('uv', 'dev-dependencies'), 'dev'),
      ...tabled(tool('poetry', 'dependencies'), 'runtime', file),
      ...tabled(tool('poetry', 'dev-dependencies'), 'dev', file),
      ...Object.entries(asTable(tool('poetry', 'group'))).flatMap(([group, table]) =>
        inGroup(group, tabled(valueAt(table, 'dependencies'), scopeOfGroup(group, 'dev'), file)),
      ),
      ...listed(valueAt(data, 'build-system', 'requires'), 'build'),
    ],
    sourceRoots: [
      ...textsIn([
        tool('setuptools', 'package-dir', ''),
        tool('setuptools', 'packages', 'find', 'where'),
        asList(tool('poetry', 'packages')).map((it) => valueAt(it, 'from')),
        tool('pdm', 'build', 'package-dir'),
        tool('maturin', 'python-source'),
        tool('uv', 'build-backend', 'module-root'),
        tool('pytest', 'ini_options', 'pythonpath'),
        tool('pytest', 'pythonpath'),
        tool('pyright', 'extraPaths'),
      ]),
      ...textsIn(tool('hatch', 'build', 'targets', 'wheel', 'packages')).map((it) => `${it}/..`),
    ],
    isBuildable: 'build-system' in data || tool('poetry') !== undefined,
    isPrivate:
      isPrivate || (tool('poetry', 'package-mode') === false && (backend === '' || backend.startsWith('poetry'))),
    isUnbuilt: [tool('poetry', 'package-mode'), tool('uv', 'package'), tool('pdm', 'distribution')].includes(false),
    entryPoints: [
      ...[valueAt(data, 'project', 'scripts'), tool('poetry', 'scripts')].map((it) => ['console_scripts', it] as const),
      ['gui_scripts', valueAt(data, 'project', 'gui-scripts')] as const,
      ...Object.entries(asTable(valueAt(data, 'project', 'entry-points'))),
      ...Object.entries(asTable(tool('poetry', 'plugins'))),
    ].map(([group, table]) => [group, Object.keys(asTable(table))]),
    tools: Object.keys(asTable(data.tool)),
    buildBackends: textsIn(valueAt(data, 'build-system', 'backend-path')).map(
      (it) => `${it}/${backend.split(':')[0]!.replaceAll('.', '/')}`,
    ),
    classifiers,
  };
}

function inGroup(group: string, dependencies: Dependency[]): Dependency[] {
  return dependencies.map((dependency) => ({ ...dependency, group }));
}

/** Poetry's and Pipenv's `name = version` tables. A list gives a version for each environment. */
function tabled(table: unknown, scope: DependencyScope, file: string): Dependency[] {
  return Object.entries(asTable(table)).flatMap(([name, entries]) =>
    asList(name === 'python' ? [] : entries).map((entry) => {
      const text = (key: string) => asText(valueAt(entry, key));
      const source = text('git') || text('url');
      const limits = ['python', 'platform'].filter(text).map((key) => `${key} ${text(key)}`);
      return {
        name,
        version: asText(entry) || text('version') || (source && `@ ${source}`),
        scope: valueAt(entry, 'optional') ? 'optional' : scope,
        file,
        ...conditionsOf(textsIn(valueAt(entry, 'extras')), text('markers') || limits.join(' and ')),
      };
    }),
  );
}

function readPipfile(text: string, file: string): Manifest {
  const data = parseToml(text, file);
  const dependencies = [...tabled(data.packages, 'runtime', file), ...tabled(data['dev-packages'], 'dev', file)];
  return { ...EMPTY_MANIFEST, dependencies };
}

function readSetupConfig(text: string, file: string): Manifest {
  const sections = parseIni(text);
  const option = (section: string, key: string) => sections.get(section)?.get(key) ?? '';
  const name = option('metadata', 'name').trim();
  return {
    ...EMPTY_MANIFEST,
    name,
    dependencies: [
      ...parseRequirements(option('options', 'install_requires'), 'runtime', file),
      ...parseRequirements(option('options', 'tests_require'), 'test', file),
      ...[...(sections.get('options.extras_require') ?? [])].flatMap(([extra, list]) =>
        inGroup(extra, parseRequirements(list, scopeOfGroup(extra, 'optional'), file)),
      ),
    ],
    sourceRoots: [
      ...(/(?<=^\s*=\s*)\S+/m.exec(option('options', 'package_dir')) ?? []),
      ...(option('tool:pytest', 'pythonpath').match(/\S+/g) ?? []),
    ],
    isBuildable: name !== '',
    entryPoints: [...(sections.get('options.entry_points') ?? [])].map(([group, list]) => [group, entryNames(list)]),
    tools: [...sections.keys()].map((it) => it.replace(/^tool:/, '').split(/[:.\s-]/)[0]!),
    ...classifiersIn(text),
  };
}

/** As `configparser` reads it: an indented line continues the value above. */
export function parseIni(text: string): Map<string, Map<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  let key = '';
  for (const line of text.split(/\r\n?|\n/)) {
    if (/^\s*(?:[#;]|$)/.test(line)) continue;
    const header = /^\[(.+)\]/.exec(line);
    const entry = /^([^\s=:][^=:]*)[=:](.*)/.exec(line);
    if (header) {
      section = new Map();
      sections.set(header[1]!, section);
    } else {
      key = entry ? entry[1]!.trim() : key;
      section.set(key, entry ? entry[2]! : `${section.get(key) ?? ''}\n${line}`);
    }
  }
  return sections;
}

function readSetupScript(script: string, file: string): Manifest {
  const text = script.replace(/(?:^|\s)#[^\r\n]*/g, '');
  const requirements = (list: string, scope: DependencyScope) =>
    [...list.matchAll(STRING)].flatMap((found) => parseRequirement(found[2]!, scope, file));
  const extras = [...keywordValue(text, 'extras_require').matchAll(/["']([^"']+)["']\s*:\s*(?=\[)/g)];
  // A group is a key of a dictionary, or a header in a text.
  const [, ...groups] = keywordValue(text, 'entry_points').split(/(?:["']|^\s*\[)([\w.-]+)(?:["']\s*:|\]\s*$)/m);
  return {
    ...EMPTY_MANIFEST,
    name:
      /^["']([\w.-]+)["']/.exec(keywordValue(text.slice(Math.max(0, text.search(/\bsetup\(/))), 'name', text))?.[1] ??
      '',
    dependencies: [
      ...requirements(listIn(keywordValue(text, 'install_requires')), 'runtime'),
      ...requirements(listIn(keywordValue(text, 'tests_require')), 'test'),
      ...extras.flatMap(({ 0: key, 1: extra, index, input }) =>
        inGroup(extra!, requirements(bracketed(input.slice(index + key.length)), scopeOfGroup(extra!, 'optional'))),
      ),
    ],
    sourceRoots: [...(/(?<=(?:""|'')\s*:\s*["'])[^"']+/.exec(keywordValue(text, 'package_dir')) ?? [])],
    isBuildable: true,
    entryPoints: groups.flatMap((it, at): Manifest['entryPoints'] =>
      at % 2 === 0 ? [[it, entryNames(groups[at + 1]!)]] : [],
    ),
    ...classifiersIn(text),
  };
}

function entryNames(list: string): string[] {
  return list.match(/(?<![\w.-])[\w.-]+(?=\s*=\s*\w)/g) ?? [];
}

/** The literal that is given to a keyword, directly or through a variable of `script`. */
function keywordValue(text: string, keyword: string, script = text): string {
  const after = (source: string, pattern: string) => {
    const found = new RegExp(pattern, 'm').exec(source);
    return found ? source.slice(found.index + found[0].length) : '';
  };
  const value = after(text, String.raw`\b${keyword}["']?\s*[=:]\s*`);
  const variable = /^\w+(?=\s*[,)+])/.exec(value)?.[0];
  return bracketed(variable ? after(script, String.raw`^${variable}\s*=\s*`) : value);
}

/** A comprehension reads its requirements from elsewhere, and its strings are file names. */
function listIn(value: string): string {
  return /^[[(]\s*["']/.test(value) ? value : '';
}

/** Up to the bracket that closes the one that `text` opens with; all of it if it opens with a quote. */
function bracketed(text: string): string {
  if (!/^[[({]/.test(text)) return /^["']/.test(text) ? text : '';
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[[\](){}]/g)) {
    depth += '[({'.includes(bracket) ? 1 : -1;
    if (depth === 0) return text.slice(0, index + 1);
  }
  return text;
}
