// Follows a tool to the folders where its config sends it. The config is searched, and never run.
import type { Graph } from '../../../graph/graph.ts';
import { globMatcher } from '../../../repository/globs.ts';
import { baseName, folderOf, isWithin, joinPath, relativeTo } from '../../../repository/paths.ts';
import { type FrameworkRule, words } from '../../framework-rule.ts';
import type { LanguageContext, Roots } from '../../support.ts';

interface ToolConfig {
  /** Globs over the names of its config files. */
  files: string;
  /** What the tool loads, from the folder of a config file, which need not be a project's root. */
  beside?: readonly string[];
  /** For each setting that names folders, what the tool loads in them. A setting that names files or globs has `.`. */
  settings?: Record<string, string | readonly string[]>;
}

const STRING = /(['"`])((?:(?!\1).)*)\1/g;
/** A list, a table, a call, a string or a word. */
const VALUE = String.raw`\[[^\]]*\]|\{[^}]*\}|[\w.]+\((?:[^()]|\([^()]*\))*\)|'.*?'|".*?"|[^,\n]*`;
const NO_PATH = /^(?:true|false|null|undefined|\d+|\[\s*\]|\{\s*\})\W*$/;

export function followConfig(config: ToolConfig): NonNullable<FrameworkRule['findRoots']> {
  return (context: LanguageContext, graph: Graph, roots: Roots) => {
    const isConfig = globMatcher(words(config.files));
    for (const path of context.tree.paths.filter((it) => isConfig(baseName(it)))) {
      const home = folderOf(path);
      const globs = (config.beside ?? []).map((it) => joinPath(home, it));
      for (const [key, loaded] of Object.entries(config.settings ?? {})) {
        const places = placesIn(graph.mentions.textOf(path), key);
        const inside = typeof loaded === 'string' ? words(loaded) : loaded;
        if (places) globs.push(...places.flatMap((place) => inside.flatMap((it) => globsAt(home, place, it))));
        else
          for (const file of context.files.filter((it) => isWithin(home, it.path)))
            roots.doubt(file, `${baseName(path)} computes its "${key}"`);
      }
      if (globs.length === 0) continue;
      const isLoaded = globMatcher(globs);
      for (const file of context.files.filter((it) => isLoaded(it.path)))
        roots.enter(
          file,
          `the tool that reads ${relativeTo(home, path)} loads its file`,
          file.role === 'test' ? 'test' : 'entry',
        );
    }
  };
}

/** The paths that a setting is given. Undefined if one cannot be read off the text. */
function placesIn(text: string, key: string): string[] | undefined {
  const places: string[] = [];
  const setting = new RegExp(String.raw`(?<![\w$./'"-])(['"]?)${key}\1\s*(?:[:=]\s*(${VALUE})|(?=[,}]))`, 'g');
  for (const [, quote, value] of text.replace(/^\s*(?:\/\/|#).*/gm, '').matchAll(setting)) {
    if (value === undefined ? quote : NO_PATH.test(value)) continue;
    const strings = [...(value ?? '').matchAll(STRING)].map((it) => it[2]!.replace(/^\$\{[^}]*\}|^[~@]+(?=\/)/, '.'));
    if (strings.length === 0 || strings.some((it) => it.includes('${'))) return undefined;
    places.push(...(/^[\w.]+\(/.test(value!) ? [strings.join('/')] : strings));
  }
  return places;
}

/** A path may start from a folder that another setting gives, so it is looked for at any depth. */
function globsAt(home: string, place: string, glob: string): string[] {
  const path = joinPath('', place.replace(/^(?:\.{0,2}\/)+/, ''));
  return [joinPath(home, place, glob), ...(path ? [joinPath(home, '**', path, glob)] : [])];
}
