// Draws a program with copies of one function, as a model that any dialect can write out.
import type { Dice } from '../../dice.ts';
import { word } from '../words.ts';

export interface CopyModel {
  /** The module that holds it. Several may share one. */
  module: ModuleModel;
  /** A `closure` reads a parameter of the function around it, and a `method` may read a field. */
  form: 'function' | 'variable' | 'closure' | 'method';
  name: string;
  /** What it calls its parameter and its variable. */
  parameter: string;
  variable: string;
  literal: string;
  /** The function that calls it, which has a variable of this name. */
  caller: string;
  neighbour: string;
  /** The entry point calls it directly too. */
  isExported: boolean;
}

export interface ModuleModel {
  stem: string;
  /** How it has `wrap`: from the common module, as a copy of its own, or as a copy that differs. */
  helper: 'imported' | 'copied' | 'drifted';
  constant: string;
  /** It prints while it loads. */
  isNoisy: boolean;
}

export interface Model {
  modules: ModuleModel[];
  copies: CopyModel[];
  /** What the function does besides joining its argument and its literal. */
  usesHelper: boolean;
  usesConstant: boolean;
  /** It counts its calls, in a list that each module has. */
  usesState: boolean;
  usesSurroundings: boolean;
  /** Its field or outer variable changes between calls. */
  changesSurroundings: boolean;
}

/** Its line for a copy ends with this and the copy's index. */
export const MARK = 'copy';

const STEMS = ['cart', 'orders', 'utils', 'stock'];
const NAMES = ['describe', 'label', 'render'];
const FORMS: CopyModel['form'][] = ['function', 'function', 'variable', 'closure', 'method'];

export function drawModel(dice: Dice): Model {
  /** Mostly the same for all, and now and then drawn anew. */
  const habit = <T>(draw: () => T, drift: number) => {
    const usual = draw();
    return () => (dice.chance(drift) ? draw() : usual);
  };
  const helper = habit(() => dice.pick(['imported', 'copied', 'copied', 'drifted'] as const)!, 0.2);
  const [constant, literal] = [0.2, 0.4].map((drift) => habit(() => word(dice), drift)) as [() => string, () => string];
  const [form, name] = [habit(() => dice.pick(FORMS)!, 0.1), habit(() => dice.pick(NAMES)!, 0.3)];
  const modules = dice
    .shuffle(STEMS)
    .slice(0, dice.between(1, 3))
    .map((stem): ModuleModel => ({ stem, helper: helper(), constant: constant(), isNoisy: dice.chance(0.2) }));
  const copies: CopyModel[] = [];
  for (let at = 0; at < Math.max(modules.length, dice.between(2, 3)); at++) {
    const [module, wanted] = [modules[at % modules.length]!, name()];
    const own = copies.some((it) => it.module === module && it.name === wanted) ? `${wanted}${at}` : wanted;
    const [parameter, variable] = dice.chance(0.3) ? ['item', 'text'] : ['text', 'result'];
    const neighbour = dice.pick([...NAMES, 'other', 'other'].filter((it) => it !== own))!;
    const names = { name: own, parameter, variable, caller: `run${at}`, neighbour };
    copies.push({ module, form: form(), ...names, literal: literal(), isExported: dice.chance(0.4) });
  }
  return {
    modules,
    copies,
    usesHelper: dice.chance(0.6),
    usesConstant: dice.chance(0.5),
    usesState: dice.chance(0.2),
    usesSurroundings: dice.chance(0.5) && copies.every((it) => it.form === 'closure' || it.form === 'method'),
    changesSurroundings: dice.chance(0.3),
  };
}

export function isTopLevel({ form }: CopyModel): boolean {
  return form === 'function' || form === 'variable';
}
