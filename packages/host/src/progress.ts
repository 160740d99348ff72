// How a long call reports its progress and is stopped.

export interface Progress {
  phase: string;
  done: number;
  total: number;
}

/** How a caller follows a long call, and cancels it. */
export interface CallControl {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
