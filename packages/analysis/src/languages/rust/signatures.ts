// Changing a signature in Rust.
import { headerOf } from '../../edit/rename/declarations.ts';
import { POSITIONAL_ONLY, type SignatureRules } from '../contract/signatures.ts';

const BORROWED = /&|'_/;

const RULES: SignatureRules = {
  ...POSITIONAL_ONLY,
  movesArguments: true,
  write: ({ name, type }) => type && `${name}: ${type}`,
  plainDecorators:
    /^(?:inline|cold|must_use|track_caller|deprecated|doc|cfg|cfg_attr|allow|expect|warn|deny|rustfmt::\w+|async_trait|(?:tracing::)?instrument)$/,
  isInExample,
  docTags: [{ pattern: /^(?<margin>[ \t]*\/\/\/[ \t]*)[-*][ \t]+`(?<name>\w+)(?=`)/, write: undefined }],
  whyFixed: (graph, symbol) => (/\bextern\b/.test(headerOf(graph, symbol)) ? 'has a foreign interface' : undefined),
  doubtAbout(graph, symbol, { before, after }) {
    const header = headerOf(graph, symbol);
    const isElided = /\)\s*->[^;{]*(?:&(?!'\w)|'_)/.test(header) && !/\(\s*&(?:'\w+ )?(?:mut )?self\b/.test(header);
    const [then, now] = [before, after].map((types) => types.filter((it) => BORROWED.test(it)).length);
    return isElided && then !== now ? 'its result takes its lifetime from the only parameter that has one' : undefined;
  },
};

export const signatures = () => RULES;

/** Whether the doc comment that the text ends in has an open fence. */
function isInExample(before: string): boolean {
  const lines = before.split('\n');
  const comment = lines.slice(lines.findLastIndex((it) => /^\s*(?:pub|fn|impl|use|struct|enum|\})/.test(it)) + 1);
  return comment.filter((it) => /^\s*(?:\/\/[/!] *)?```/.test(it)).length % 2 === 1;
}
