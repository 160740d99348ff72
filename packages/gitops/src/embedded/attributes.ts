// A file's git attributes, for when git cannot be asked.
import path from 'node:path';
import type { WorkTree } from '@reforge/host/internal';
import { configuredPath, type GitConfig, isOn, readGitText, readTreeText, userGitFile } from './git-config.ts';
import { patternMatcher } from './patterns.ts';

/** Each is `set`, `unset` or a value, as `git check-attr` gives them. `file` is from the top of the work tree. */
export function attributesOf(tree: WorkTree, config: GitConfig, file: string): Map<string, string> {
  const lines = attributeLines(tree, config, file);
  const macros = new Map([['binary', ['-diff', '-merge', '-text']]]);
  for (const { pattern, words } of lines) if (pattern.startsWith(MACRO)) macros.set(pattern.slice(MACRO.length), words);
  const attributes = new Map<string, string>();
  // As in git, the last word on an attribute is met first, which also ends a macro that names itself.
  const apply = (words: readonly string[]) => {
    for (const word of words.toReversed()) {
      const [, sign, name = '', value = 'set'] = /^([-!]?)([^=]*)(?:=(.*))?/.exec(word) ?? [];
      if (attributes.has(name)) continue;
      attributes.set(name, sign ? (sign === '-' ? 'unset' : '') : value);
      if (word === name) apply(macros.get(name) ?? []);
    }
  };
  const ignoreCase = isOn(config.get('core.ignorecase'));
  for (const { base, pattern, words } of lines.toReversed()) {
    if (!pattern.startsWith(MACRO) && patternMatcher([pattern], ignoreCase)(file.slice(base.length))) apply(words);
  }
  return new Map([...attributes].filter(([, value]) => value !== ''));
}

const MACRO = '[attr]';

/** The weakest first. */
function attributeLines(tree: WorkTree, config: GitConfig, file: string) {
  const bases = ['', ...[...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1))];
  const sources = [
    { base: '', text: readGitText(configuredPath(config, 'core.attributesfile', tree.top, userGitFile('attributes'))) },
    ...bases.map((base) => ({ base, text: readTreeText(path.join(tree.top, base, '.gitattributes')) })),
    { base: '', text: readGitText(path.join(tree.commonDir, 'info', 'attributes')) },
  ];
  return sources.flatMap(({ base, text }) =>
    [...text.matchAll(/^[ \t]*(?:"(.+?)"|([^#\s]\S*))[ \t]+(\S.*)/gm)].map(([, quoted, bare, rest]) => ({
      base,
      pattern: quoted ?? bare!,
      words: rest!.trim().split(/\s+/),
    })),
  );
}
