// How a long call reports its progress and is stopped.

export interface Progress {
  phase: string;
  done: number;
  total: number;
  /** A step that has just ended, in words that are worth a line of their own. */
  finished?: string;
}

/** How a caller follows a long call, and cancels it. */
export interface CallControl {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
