// Whether a name that nothing binds in a Python module is a fault.
import { wildcardScope } from '../contract/faults.ts';
import type { ValidationRules } from '../contract/validation.ts';
import { isBuiltinName } from './standard-names.ts';

/** What gettext installs, Python 2 had, and shells and type checkers add. */
const INSTALLED = /^(?:_|n?gettext|unicode|basestring|long|xrange|raw_input|unichr|get_ipython|display|reveal_type)$/;
const EXPECTED = /\bNameError\b|noqa\b.*\bF82\d|undefined-variable|name-defined|# ?(?:flake8|ruff): noqa/;
const GLOBAL = /^\s*global\s+([\w, ]+)/gm;
const SETS_NAMES = ['globals', 'locals', 'vars', 'exec'];

export const judgeUnbound: ValidationRules['judgeUnbound'] = (graph, { file, name, offset, clue }) => {
  const text = graph.texts.read(file.path);
  if (isBuiltinName(name) || (INSTALLED.test(name) && !clue) || file.path.endsWith('.pyi')) return undefined;
  if ([...text.matchAll(GLOBAL)].some(([, names]) => names!.split(/\W+/).includes(name))) return undefined;
  // A name in quotes is never looked up when the code runs, and the quotes may hold no type at all.
  if (isQuoted(text, offset) && !clue) return undefined;
  const { files: starred, isOpen } = wildcardScope(graph, file);
  if (isOpen) return clue === 'was bound' || clue === 'misspelt' ? { doubt: 'a star import may supply it' } : undefined;
  const mayBeSet = starred.some(({ facts }) => SETS_NAMES.some((it) => facts.names.includes(it)));
  const isInstalled = graph.files.some(
    ({ facts }) => facts.names.includes(name) && facts.imports.some(({ specifier }) => specifier === 'builtins'),
  );
  if (mayBeSet || isInstalled || INSTALLED.test(name))
    return clue ? { doubt: 'code may set it at run time' } : undefined;
  if (EXPECTED.test(text) || isQuoted(text, offset)) return { doubt: 'it may never be looked up' };
  const isBare = file.facts.imports.length + file.facts.definitions.filter((it) => it.kind !== 'variable').length === 0;
  const mayBeHosted = !clue && (isBare || /(?:^|\/)\w*conf(?:ig)?\.py$/.test(file.path));
  return { doubt: mayBeHosted ? 'the program that runs the file may supply it' : undefined };
};

function isQuoted(text: string, offset: number): boolean {
  const before = text.slice(text.lastIndexOf('\n', offset) + 1, offset).replace(/"[^"]*"|'[^']*'/g, '');
  return /(?<![fF])["'][^{]*$|#/.test(before);
}
