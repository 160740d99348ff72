// Surveys one folder again and again, and asks git only when the answer may have changed.

import { isDeepStrictEqual } from 'node:util';
import { checkArguments, is } from '@reforge/host/arguments';
import { surveyFiles } from '../list-files.ts';
import type { FileSurvey } from '../survey.ts';
import type { Evidence } from './evidence.ts';

/** Surveys one folder again and again, without git while no file comes or goes. */
export class FileLister {
  readonly #folder: string;
  #last: { survey: FileSurvey; evidence?: Evidence | undefined } | undefined;

  constructor(folder: string) {
    checkArguments({ folder: is.path }, [folder]);
    this.#folder = folder;
  }

  /** What `surveyFiles` would give now. It is the same object for as long as it holds, so do not change it. */
  async survey(): Promise<FileSurvey> {
    const last = this.#last;
    if (!last) {
      // A process that lists only once pays for no evidence.
      this.#last = { survey: await surveyFiles(this.#folder) };
      return this.#last.survey;
    }
    if (last.evidence?.holds()) return last.survey;
    const { surveyWithEvidence } = await import('./gather.ts');
    const { survey, evidence } = await surveyWithEvidence(this.#folder);
    this.#last = { survey: isDeepStrictEqual(survey, last.survey) ? last.survey : survey, evidence };
    return this.#last.survey;
  }
}
