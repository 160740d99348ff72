// Splits a repository by language family.
import type { Language } from '@reforge/parser';
import type { FileTree } from '../base/file-tree.ts';
import type { Project } from '../base/project.ts';
import type { Program } from '../graph/resolve/program.ts';
import type { LanguageContext, LanguageSupport } from '../graph/support.ts';
import { SUPPORTS } from './index.ts';

export function supportOf(language: Language): LanguageSupport {
  return SUPPORTS.find(({ languages }) => languages.includes(language))!;
}

export function contextOf(
  support: LanguageSupport,
  whole: { tree: FileTree; projects: readonly Project[]; program: Program },
): LanguageContext {
  return {
    tree: whole.tree,
    projects: whole.projects.filter(({ language }) => support.languages.includes(language)),
    files: whole.program.files.filter(({ family, role }) => family === support.family && role !== 'prelude'),
  };
}
