// Finds the rules by which a change to a file is judged.
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { ValidationRules } from '../../languages/contract/validation.ts';
import { supportOf } from '../../languages/index.ts';

export function rulesOf({ language }: SourceFile): ValidationRules {
  return supportOf(language).validation(language);
}
