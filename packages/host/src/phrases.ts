// Pieces that messages and reports are written with.

const NAMED = 3;

/** As `1 file` or `1,200 files`. */
export function counted(amount: number, noun: string): string {
  return `${withCommas(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/** As `a, b, c and 2 more`. */
export function firstFew(names: readonly string[]): string {
  return names.slice(0, NAMED).join(', ') + (names.length > NAMED ? ` and ${names.length - NAMED} more` : '');
}

/** By hand: loading the locale data takes longer than printing a report. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** One line as a Markdown code span, which no backtick in it can close. */
export function codeSpan(line: string): string {
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return fence + padding + line + padding + fence;
}
