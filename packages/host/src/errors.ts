// The one error type that Reforge shows to callers.

/** A failure that the caller can act on. Anything else that is thrown is a bug in Reforge. */
export class ReforgeError extends Error {
  /** Stable and upper-case, such as `ROOT_NOT_FOUND`. */
  readonly code: string;
  readonly problem: string;
  readonly remedy: string;

  constructor(code: string, problem: string, remedy: string, options?: ErrorOptions) {
    super(`${code}: ${problem}; ${remedy}`, options);
    this.name = 'ReforgeError';
    this.code = code;
    this.problem = problem;
    this.remedy = remedy;
  }
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The action's result, or `undefined` if it throws. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The action's result, or `undefined` if the file that it wants is not there. */
export function unlessMissing<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (systemErrorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
