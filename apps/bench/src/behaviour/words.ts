// The names in generated programs. The lists are short, so that unrelated code shares names as real code does.
import type { Dice } from '../dice.ts';

export type Casing = 'camel' | 'pascal' | 'snake' | 'upper';

export const FOLDERS = 'core billing shipping catalog reports'.split(' ');
export const FILES = 'cart orders users prices stock taxes mailer session audit config money routes'.split(' ');
/** The generators give these to parameters and locals, and to nothing else. */
export const LOCALS = 'value item key result'.split(' ');

const VERBS = 'load build parse find make apply check merge round count pick send'.split(' ');
const ADJECTIVES = 'base daily local max net open spare gross next raw main last'.split(' ');
const NOUNS = 'order price user invoice rate item report token batch entry quote coupon'.split(' ');
const PLAIN_ACTIONS = 'render describe summary total refresh encode preview measure publish compute'.split(' ');
const PLAIN_VALUES = 'label amount title owner status weight level email region limit'.split(' ');

/** For a function or a method. */
export function actionName(dice: Dice, casing: Casing): string {
  return spell(dice.chance(0.3) ? [dice.pick(PLAIN_ACTIONS)!] : [dice.pick(VERBS)!, dice.pick(NOUNS)!], casing);
}

/** For a variable, a field or a type. */
export function valueName(dice: Dice, casing: Casing): string {
  return spell(dice.chance(0.3) ? [dice.pick(PLAIN_VALUES)!] : [dice.pick(ADJECTIVES)!, dice.pick(NOUNS)!], casing);
}

/** A piece of text for a program to print. */
export function word(dice: Dice): string {
  return dice.pick(['red', 'tea', 'oak', 'café', 'sun', 'elm', 'fig', 'sky'])! + dice.between(1, 99);
}

function spell(words: string[], casing: Casing): string {
  if (casing === 'snake') return words.join('_');
  if (casing === 'upper') return words.join('_').toUpperCase();
  return words.map((it, at) => (at === 0 && casing === 'camel' ? it : it[0]!.toUpperCase() + it.slice(1))).join('');
}
