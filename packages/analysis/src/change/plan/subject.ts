// Words a plan as the subject of a commit.

export const MAX_SUBJECT = 72;

/** The first wording that fits, or else the last. */
export function firstThatFits(...wordings: string[]): string {
  return wordings.find(({ length }) => length <= MAX_SUBJECT) ?? wordings.at(-1)!;
}
