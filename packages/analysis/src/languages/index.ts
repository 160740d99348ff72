// Every language that the analysis knows.
import type { Language } from '@reforge/parser/internal';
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
