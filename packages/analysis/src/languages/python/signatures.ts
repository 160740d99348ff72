// Changing a signature in Python.
import { NONE } from '../../base/patterns.ts';
import { POSITIONAL_ONLY, type SignatureRules } from '../contract/signatures.ts';
import { TRANSPARENT } from './validation.ts';

/** Tests of a value's class, handlers of errors, and aliases of types. */
const NEVER_CALLED_BEFORE =
  /(?:\b(?:isinstance|issubclass|assertIsInstance)\(.*,\s*\(?|\b(?:raises|assertRaises\w*|warns|suppress|cast|super|wraps)\(|\bupdate_wrapper\(\w+, |\bexcept\b[\w\s.,(*]*|\bis\s+(?:not\s+)?|\bbound=)[\w.]*$/;
const NEVER_CALLED_AFTER = /^\.(?:cache_clear|cache_info|__(?:name|qualname|doc|module)__)\b/;

const RULES: SignatureRules = {
  ...POSITIONAL_ONLY,
  nameArgument: (name, value) => `${name}=${value}`,
  defaults: 'last',
  evaluatesDefaultsOnce: true,
  write({ name, type, default: value }) {
    if (value === undefined) return type ? `${name}: ${type}` : name;
    return type ? `${name}: ${type} = ${value}` : `${name}=${value}`;
  },
  reflection: { byName: /^(?:locals|eval|exec)$/, byPosition: NONE },
  plainDecorators: TRANSPARENT,
  isNeverCalled: (before, after) => NEVER_CALLED_BEFORE.test(before) || NEVER_CALLED_AFTER.test(after),
  isInExample: (before) => /^\s*(?:>>>|\.\.\.) [^\n]*$/.test(before.slice(before.lastIndexOf('\n') + 1)),
  docTags: [
    {
      pattern: /^(?<margin>[ \t]*)[:@](?:param|type|arg|keyword)[ \t]+(?:[^:\n]*[ \t])?[\\*]*(?<name>\w+)(?=:)/,
      write: undefined,
    },
    // The styles of Google and of NumPy.
    { pattern: /^(?<margin>[ \t]+)\**(?<name>\w+)(?= ?(?:\(.*\))?:(?:\s|$))/, write: undefined },
  ],
  whyFixed: ({ program }, symbol) =>
    program.definition(symbol).decorators.some((it) => /(?:property|\.setter|\.deleter)$/.test(it))
      ? 'is a property'
      : undefined,
};

export const signatures = () => RULES;
