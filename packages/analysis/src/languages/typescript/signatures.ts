// Changing a signature in TypeScript and JavaScript.
import type { Language } from '@reforge/parser/internal';
import { headerOf } from '../../edit/rename/declarations.ts';
import { PARAM_TAG, POSITIONAL_ONLY, type SignatureRules, type WrittenParameter } from '../contract/signatures.ts';
import { settingsOf } from './loading/settings.ts';

const NEVER_CALLED_BEFORE =
  /(?:\binstanceof\s+|\b(?:toThrow\w*|toBeInstanceOf|instanceOf)\(|\bcaptureStackTrace\(\w+, )[\w$.]*$/;
const NEVER_CALLED_AFTER = /^(?:\.(?:prototype|name|displayName)\b|\s*(?:[!=]==?|&&))/;

const JAVASCRIPT: SignatureRules = {
  ...POSITIONAL_ONLY,
  defaults: 'anywhere',
  skipped: 'undefined',
  write: ({ name, default: value }) => (value === undefined ? name : `${name} = ${value}`),
  reflection: { byName: /^eval$/, byPosition: /^arguments$/ },
  isNeverCalled: (before, after) => NEVER_CALLED_BEFORE.test(before) || NEVER_CALLED_AFTER.test(after),
  docTags: [{ ...PARAM_TAG, write: writeTag }],
  whyFixed(graph, symbol) {
    const { name } = graph.program.definition(symbol);
    return headerOf(graph, symbol)
      .split('(')[0]!
      .match(/\b[gs]et\s+(\S+)$/)?.[1] === name
      ? 'is an accessor'
      : undefined;
  },
};

const TYPESCRIPT: SignatureRules = {
  ...JAVASCRIPT,
  write({ name, type, default: value }, { hasBody }) {
    if (value !== undefined && hasBody) return `${name}${type ? `: ${type}` : ''} = ${value}`;
    return type && `${name}${value === undefined ? '' : '?'}: ${type}`;
  },
  rejectsUnused: (graph, { path }, what) =>
    settingsOf(graph, path, what === 'parameter' ? 'noUnusedParameters' : 'noUnusedLocals').includes('true'),
};

export const signatures = (language: Language) => (language === 'typescript' ? TYPESCRIPT : JAVASCRIPT);

function writeTag({ name, type = '*', default: value }: WrittenParameter, sample: string): string {
  if (!/@param\s+\{/.test(sample)) return `@param ${name}`;
  return `@param {${type}} ${value === undefined ? name : `[${name}]`}`;
}
