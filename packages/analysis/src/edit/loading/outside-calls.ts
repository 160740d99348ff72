// What calls and reads of code outside the repository are taken to do, by their qualified names.

/** State that no variable of the repository holds. */
export const Shared = {
  /** The environment, the working folder, globals, and whatever a library keeps. */
  Process: 'process',
  Output: 'output',
  /** Where Python looks for modules. */
  SearchPath: 'search path',
  Styles: 'styles',
  /** Tests, and whatever a framework collects. It matters that they are registered, but not in which order. */
  Registry: 'registry',
} as const;
export type Shared = (typeof Shared)[keyof typeof Shared];

const PRINTS =
  /^(?:console\.|process\.std(?:out|err)\.write|print(?:ln)?$|pprint\.|sys\.std(?:out|err)\.|fmt\.F?[pP]rint|log\.Print|os\.Std(?:out|err)\.|logging\.(?:debug|info|warning|error)$|warnings\.warn$)/;
const DECLARES_TESTS = /^(?:[\w@/:-]+\.)?(?:describe|it|test|suite|bench|(?:before|after)(?:Each|All)?)(?:\.|$)/;
/** These change the process even where their result is kept. */
const CHANGES_PROCESS =
  /dotenv|^(?:random\.|math\/rand\.|input$|os\.(?:environ\.(?:setdefault|pop|update)|Setenv|Chdir)$|fs\.(?:write|append|mkdir|rm|unlink|rename|copy)|process\.argv\.(?:shift|pop|splice)$|sys\.argv\.pop$)/;
const READS_PROCESS =
  /^(?:process\.(?:env|argv|cwd)|(?:Deno|Bun)\.env|(?:globalThis|global|window)\.|fs(?:\/promises)?\.|os\.(?:environ|getenv|getcwd|listdir|path\.(?:exists|is)|Getenv|LookupEnv|Args|Getwd|ReadFile)|sys\.argv|open$)/;
/** These change their first argument. */
const CHANGES_ARGUMENT =
  /^(?:Object\.(?:assign|definePropert|setPrototypeOf|freeze|seal)\w*|Reflect\.\w+|(?:set|del)attr|next|delete|copy)$/;
const LOADS = /^(?:require|import)?$/;

export type OutsideEffect =
  { kind: 'writes' | 'reads' | 'may read'; state: Shared } | { kind: 'changes its argument' } | undefined;

/** `isOpaque` is for a library's function that is not known to do nothing but make a value. */
export function effectOfCall(name: string, isStatement: boolean, isOpaque: boolean): OutsideEffect {
  if (LOADS.test(name) || /^super\b/.test(name)) return undefined;
  if (PRINTS.test(name)) return { kind: 'writes', state: Shared.Output };
  if (isStatement && DECLARES_TESTS.test(name)) return { kind: 'writes', state: Shared.Registry };
  if (CHANGES_ARGUMENT.test(name)) return { kind: 'changes its argument' };
  if (isStatement || CHANGES_PROCESS.test(name)) return { kind: 'writes', state: stateWrittenAt(name) };
  if (readsProcess(name)) return { kind: 'reads', state: Shared.Process };
  return isOpaque ? { kind: 'may read', state: Shared.Process } : undefined;
}

export function stateWrittenAt(name: string): Shared {
  return /^(?:sys\.path|site\.addsitedir)\b/.test(name) ? Shared.SearchPath : Shared.Process;
}

export function readsProcess(name: string): boolean {
  return READS_PROCESS.test(name);
}

/** The names by which other code meets an assignment to something outside: its module, and what it sets. */
export function patchedBy(name: string): string[] {
  return /^(?:(?:module\.)?exports|__all__|process\.env|os\.environ)\b/.test(name) ? [] : namesIn(name);
}

export function namesIn(name: string): string[] {
  const parts = name.split('.').filter((it) => /^[\w$]/.test(it));
  return [...parts.slice(0, 1), ...parts.slice(1).slice(-1)];
}

export function writesFile(method: string): boolean {
  return /^(?:write\w*|mkdir|touch|unlink)$/.test(method);
}

/** Methods of the languages' collections that change them, as a pattern. */
export const MUTATOR =
  'push|pop\\w*|shift|unshift|splice|sort|reverse|add|set|delete|next|append|extend|insert|update|remove|clear|setdefault|Add|Store|Swap';
const MUTATOR_NAME = new RegExp(`^(?:${MUTATOR})$`);

export function isMutator(method: string): boolean {
  return MUTATOR_NAME.test(method);
}
