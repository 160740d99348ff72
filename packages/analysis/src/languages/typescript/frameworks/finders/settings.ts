// Follows a tool to the folders where its config sends it. The config is searched, and never run.
import { derived } from '../../../../base/collections.ts';
import { globMatcher } from '../../../../base/globs.ts';
import { baseName, folderOf, groupWithin, joinPath, relativeTo } from '../../../../base/paths.ts';
import { words } from '../../../../graph/framework-rule.ts';
import type { SourceFile } from '../../../../graph/resolve/program.ts';
import type { LanguageContext } from '../../../../graph/support.ts';
import { commandsOf } from '../../../../liveness/commands/find-commands.ts';
import { tablesIn, textsOf, yamlOf } from '../../../../liveness/commands/sources/source.ts';
import { SCRIPT } from '../../extensions.ts';
import { type Config, type ConfigFiles, doubtAll, enterAll, type Finder, findConfigs } from './finder.ts';

interface Tool extends ConfigFiles {
  /** What it loads from the folder of a config file. In a project's root, the rule's `entryFiles` must say that. */
  beside?: readonly string[];
  /** Its programs, which load the same from a folder that they are given. */
  programs?: string;
  /**
   * What it loads from the paths that a setting or a method is given, where `.` is the file or glob itself.
   * A key lists the names of one or more settings.
   */
  settings?: Record<string, string>;
  /** The settings take imported values too, so one without a string hides no path. */
  takesValues?: boolean;
  /** A glob such as `client/*` means files. Only some tools copy the folders that it matches too. */
  shipsFiles?: boolean;
  /** The strings of the settings that are no paths. */
  skips?: RegExp;
  /** The files that it only offers, wherever they lie. Another finder says which of them are used. */
  offers?(context: LanguageContext): Iterable<SourceFile>;
}

type GlobsAt = [folder: string, globs: string[]];

const STRING = /(['"`])((?:(?!\1).){0,300})\1/g;
/** A list, a table, a call, or the rest of an item. */
const VALUE = String.raw`\[[^\]]{0,4000}\]|\{[^}]{0,4000}\}|(?:new )?[\w.]+\((?:[^()]|\([^()]*\)){0,400}\)|(?:'.*?'|".*?"|\x60.*?\x60|[^,;)}\n'"\x60])*`;
const CONSTANT = new RegExp(String.raw`\bconst (\w+)\s*=\s*(?=(${VALUE}))`, 'g');
const NO_PATH = /^(?:true|false|null|undefined|string|\d+|\[\s*\]|\{\s*\})\s*$/;
/** A part of a path that the tool fills in, as in `{{lng}}`. */
const PLACEHOLDER = /\{\{\w+\}\}/g;
const NO_ASSET = /^(?:\*.*|[./]*|from|to|filter|glob|input|output|include|exclude|ignore|outDir|watchAssets)$/;
const FILE_GLOB = /\*[^/]*$/;
const BUILD_FOLDER = /^(?:dist|build|lib|out)(?:\/|$)/;

const filesWithin = derived(({ files }: LanguageContext) => groupWithin(files, ({ path }) => path));

export function followConfig({ beside = [], programs = '', settings = {}, ...tool }: Tool): Finder {
  return (context, graph, roots) => {
    const offered = new Set(tool.offers?.(context));
    const filesAt = (folder: string, globs: readonly string[]) => {
      const isLoaded = globMatcher(globs);
      const files = globs.length > 0 ? (filesWithin(context).get(folder) ?? []) : [];
      return files.filter((it) => isLoaded(relativeTo(folder, it.path)) && !offered.has(it));
    };
    const enter = (folder: string, globs: readonly string[], source: string) =>
      enterAll(roots, filesAt(folder, globs), `${baseName(source)} leads a tool to its file`);
    const follow = (config: Config, path: string, loaded: string[]) => {
      const places = placesOf(config, path, loaded);
      if (!tool.shipsFiles || !FILE_GLOB.test(path)) {
        for (const it of places) enter(...it, config.path);
        return;
      }
      const [near, anywhere] = placesOf(config, path, ['.']);
      enter(...near, config.path);
      // A glob such as `*.*` has no name by which to look for it at any depth.
      if (path.includes('/')) enter(...anywhere, config.path);
      const below = places.flatMap((it) => filesAt(...it));
      for (const file of below) roots.doubt(file, `${baseName(config.path)} may ship its folder as it is`);
    };
    const projectRoots = new Set(context.projects.map(({ root }) => root));
    const enterBeside = (folder: string, source: string) =>
      enter(folder, projectRoots.has(folder) ? [] : beside, source);
    for (const config of findConfigs(context, tool)) {
      const text = /\.ya?ml$/.test(config.path) ? quotedYaml(context, config) : graph.texts.read(config.path);
      enterBeside(folderOf(config.path), config.path);
      for (const [keys, loaded] of Object.entries(settings)) {
        const { paths, computed } = readSettings(text, keys);
        for (const path of paths.filter((it) => !tool.skips?.test(it))) follow(config, path, words(loaded));
        if (computed === undefined || tool.takesValues) continue;
        const doubt = `${baseName(config.path)} computes its "${computed}", from which a tool loads files`;
        doubtAll(graph, roots, filesWithin(context).get(config.scope) ?? [], doubt);
      }
    }
    const names = words(programs);
    for (const { args, folder, file } of commandsOf(context).filter(({ program }) => names.includes(program)))
      for (const arg of ['', ...args]) enterBeside(joinPath(folder, arg.replace(/^--[\w-]+=/, '')), file);
  };
}

/** YAML may leave its strings bare, so each setting is written out as JSON would have it. */
function quotedYaml({ tree }: LanguageContext, { path: file }: Config): string {
  const settings = tablesIn(yamlOf({ tree, file })).flatMap(Object.entries);
  return settings.map(([key, value]) => `${key}: ${JSON.stringify(textsOf(value))}`).join('\n');
}

/** For settings that list files to ship as they are, each as a path or as a table with one. */
export function followAssets(files: string, keys: string): Finder {
  return followConfig({ files, settings: { [keys]: '. **' }, takesValues: true, shipsFiles: true, skips: NO_ASSET });
}

/** The paths that the settings are given, every string in their values, and one setting that cannot be read off the text. */
export function readSettings(config: string, keys: string): { paths: string[]; strings: string[]; computed?: string } {
  const text = config.replace(/^[ \t]*(?:\/\/|#|\/?\*).*/gm, '');
  const key = words(keys).join('|');
  const given = new RegExp(String.raw`(?<![\w$/-])(${key})['"]?\s*(?:[:=](?![=>])|\()\s*(${VALUE})`, 'g');
  const shorthand = new RegExp(String.raw`(?<=[{,]\s{0,40})((${key}))(?=\s*[,}](?![^{}]{0,400}\}\s*(?:from|=)))`, 'g');
  const found = [...text.matchAll(given), ...text.matchAll(shorthand)];
  const constants = new Map(
    found.length > 0 ? [...text.matchAll(CONSTANT)].map(([, name, value]) => [name, value]) : [],
  );
  const paths: string[] = [];
  const all: string[] = [];
  let computed: string | undefined;
  for (const [, name, written = ''] of found) {
    const value = constants.get(written.trim()) ?? written;
    if (NO_PATH.test(value)) continue;
    const strings = [...value.matchAll(STRING)].map((it) =>
      it[2]!.replace(/^\$\{[^}]*\}|^[~@]+(?=\/)/, '.').replace(PLACEHOLDER, '*'),
    );
    all.push(...strings);
    const isMixed = /\.\.\.\w|\?|\|\|/.test(value.replace(STRING, '')) && !/\?[^?.]*:/.test(value);
    if (strings.length === 0 || isMixed || strings.some((it) => it.includes('${'))) computed = name;
    // What a call joins may have computed parts between its strings.
    else paths.push(...(/^(?:new )?[\w.]+\(/.test(value) ? [strings.join('/**/')] : strings));
  }
  return { paths: paths.filter((it) => !it.startsWith('!')), strings: all, computed };
}

/**
 * Folders, each with globs. A path may start from a folder that another setting gives, or lead to built files,
 * so it is looked for at any depth.
 */
function placesOf({ path: config, scope }: Config, path: string, loaded: string[]): [GlobsAt, GlobsAt] {
  const start = /^(?:.*(?<![^/])\.\.(?:\/|$))?(?:\.?\/|\*\*\/(?=.*\/|\w)|\.$)*/.exec(path)![0];
  const rest = path.slice(start.length).replace(/\/$/, '');
  const from = joinPath(folderOf(config), start.replaceAll('**/', ''));
  const globsIn = (folder: string) =>
    loaded.flatMap((it) => (it === '.' ? [folder, `${folder.replace(SCRIPT, '')}.*`] : joinPath(folder, it)));
  const tail = rest.replace(BUILD_FOLDER, '');
  const anywhere: GlobsAt = [scope, tail ? globsIn(joinPath('**', tail)) : []];
  return [[from, globsIn(rest)], anywhere];
}
