// Every language that the analysis knows.
import { dialectOf, type Language, languageOf } from '@reforge/parser/internal';
import { patternsOf } from '../base/patterns.ts';
import type { LanguageSupport } from './contract/index.ts';
import { go } from './go/index.ts';
import { jvm } from './jvm/index.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';
import { typescript } from './typescript/index.ts';

export const SUPPORTS: readonly LanguageSupport[] = [
  // One line for each family.
  go,
  jvm,
  typescript,
  python,
  rust,
];

export function supportOf(language: Language): LanguageSupport {
  return SUPPORTS.find(({ languages }) => languages.includes(language))!;
}

/** Undefined for a file that is not source. */
export function supportFor(path: string): LanguageSupport | undefined {
  const dialect = dialectOf(path);
  return dialect && supportOf(languageOf(dialect));
}

export const PATTERNS = patternsOf(SUPPORTS);
/** Matches the path of a file that a package manager installed. */
export const INSTALLED = new RegExp(`(?:^|/)(?:${PATTERNS.installed.source})`);
