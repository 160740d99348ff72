// What a listing of a folder found, and what it could not see.

/** Paths are sorted, relative to the folder, and use `/`. */
export interface FileSurvey {
  files: string[];
  /** The tracked files that git does not expect on disk, as outside a sparse checkout, if there are any. */
  absent?: string[];
  /** Folders that were not entered. */
  skipped: { file: string; reason: string }[];
}

export const NESTED_REPOSITORY = 'it is a submodule or a repository of its own';
