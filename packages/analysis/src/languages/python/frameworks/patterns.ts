// Shorthands in which Python's rules are written.
import { type KnownBase, words } from '../../../graph/framework-rule.ts';

/** Each with its submodules. */
export const packages = (text: string) => ({ packages: words(text).flatMap((name) => [name, `${name}.*`]) });

export const anywhere = (text: string) => words(text).map((glob) => `**/${glob}`);

export const base = (from: string, names: string, calls: string): KnownBase => ({
  packages: words(from),
  names: words(names),
  calls: words(calls),
});

export const SETTING = '[A-Z]*([A-Z0-9_])';
export const SETTINGS_FILES = anywhere('*settings*.py settings/**/*.py');
export const HTTP_METHODS = 'get head post put patch delete options trace';
export const PUBLIC = '[a-zA-Z]*';
