// All that a language supplies. Every part is required, so that the compiler lists what a new language lacks.

import type { Language } from '@reforge/parser/internal';
import type { Project } from '../../base/project.ts';
import type { GraphSupport } from '../../graph/support.ts';
import type { Builds } from './builds.ts';
import type { CoverageTools } from './coverage.ts';
import type { Dependencies } from './dependencies.ts';
import type { Editing } from './editing.ts';
import type { Extracting } from './extracting.ts';
import type { Loading } from './loading.ts';
import type { Merging } from './merging.ts';
import type { Moving } from './moving.ts';
import type { Overview } from './overview.ts';
import type { Removal } from './removal.ts';
import type { Renaming } from './renaming.ts';
import type { Rewiring } from './rewiring.ts';
import type { Services } from './services.ts';
import type { SignatureRules } from './signatures.ts';
import type { Testing } from './testing.ts';
import type { ValidationRules } from './validation.ts';

export interface LanguageSupport<P extends Project = Project> extends GraphSupport<P> {
  loading: Loading;
  merging: Merging;
  moving: Moving | undefined;
  extracting: Extracting | undefined;
  renaming: Renaming;
  /** Undefined where cycles are between packages. */
  rewiring: Rewiring | undefined;
  /** For each of its languages. */
  signatures(language: Language): SignatureRules;
  overview: Overview;
  services: Services;
  coverage: CoverageTools;
  /** For each of its languages. */
  validation(language: Language): ValidationRules;
  dependencies: Dependencies;
  editing: Editing;
  removal: Removal;
  testing: Testing;
  builds: Builds<P>;
}
