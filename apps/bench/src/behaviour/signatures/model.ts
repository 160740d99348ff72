// Draws functions, and calls of them whose arguments have effects, names, comments and other calls in them.
import type { SignatureRequest } from '@reforge/analysis/internal';
import type { Dice } from '../../dice.ts';

export interface Routine {
  name: string;
  /** A `method` is overridden in a second type, and a `constructor` is called from one. */
  kind: 'function' | 'method' | 'constructor';
  parameters: { name: string; default: string | undefined; isUsed: boolean }[];
  hasRest: boolean;
}

export interface Call {
  routine: Routine;
  /** A method or a constructor is that of the second type. */
  isOfHeir: boolean;
  arguments: { name: string | undefined; value: Call | Atom | number }[];
  isMultiline: boolean;
}

/** A call that counts and prints, the count, a local variable, or a module's constant. */
export type Atom = 'tick' | 'count' | 'local' | 'constant';

export interface Features {
  hasDefaults: boolean;
  hasNames: boolean;
  hasConstructors: boolean;
}

const NAMES = ['size', 'price', 'label', 'depth', 'limit'];
const ATOMS = ['tick', 'count', 'local', 'local', 'constant', 1, 2, 3, 4, 5, 6, 7] as const;

export function drawRoutines(dice: Dice, { hasDefaults, hasConstructors }: Features): Routine[] {
  const kinds = ['function', 'function', 'method', hasConstructors ? 'constructor' : 'method'] as const;
  return kinds.map((kind, index) => {
    const names = dice.shuffle(NAMES).slice(0, dice.between(1, 4));
    const required = hasDefaults ? dice.between(0, names.length) : names.length;
    const parameters = names.map((name, at) => ({
      name,
      default: at < required ? undefined : `${50 + at}`,
      isUsed: dice.chance(0.7),
    }));
    return { name: `Step${index}`, kind, parameters, hasRest: dice.chance(0.2) };
  });
}

export function drawCall(dice: Dice, routine: Routine, all: readonly Routine[], features: Features): Call {
  const { hasNames } = features;
  const { parameters, hasRest } = routine;
  const inner = all.slice(0, all.indexOf(routine) + 1);
  const value = () => (dice.chance(0.07) ? drawCall(dice, dice.pick(inner)!, all, features) : dice.pick(ATOMS)!);
  const required = parameters.filter((it) => it.default === undefined).length;
  const byPosition = dice.between(hasNames ? 0 : required, parameters.length + 1);
  const positional = Array.from(
    { length: hasRest ? byPosition : Math.min(byPosition, parameters.length) },
    () => undefined,
  );
  const named = dice
    .shuffle(parameters.slice(byPosition))
    .filter((it) => hasNames && (!it.default || dice.chance(0.5)));
  const names = [...positional, ...named.map(({ name }) => name)];
  return {
    routine,
    isOfHeir: dice.chance(0.5),
    arguments: names.map((name) => ({ name, value: value() })),
    isMultiline: dice.chance(0.2),
  };
}

/** Any mix of changes. A new parameter is not used, so the program must print the same. */
export function drawRequest(dice: Dice, routine: Routine, { hasDefaults }: Features): SignatureRequest {
  const { name, kind, parameters } = routine;
  const remove = parameters.filter(({ isUsed }) => !isUsed && dice.chance(0.5)).map((it) => it.name);
  const kept = parameters.filter((it) => !remove.includes(it.name));
  const isOptional = hasDefaults && dice.chance(0.5);
  const required = kept.filter((it) => !it.default).map((it) => it.name);
  const optional = kept.filter((it) => it.default).map((it) => it.name);
  const added = {
    name: 'extra',
    type: 'int',
    ...(isOptional && { default: '8' }),
    ...((!isOptional || dice.chance(0.5)) && { value: '9' }),
  };
  const add = dice.chance(0.5) ? [added] : [];
  (isOptional ? optional : required).push(...add.map((it) => it.name));
  const renamed = dice.chance(0.4) ? dice.pick(kept)?.name : undefined;
  const rename = renamed ? { [renamed]: dice.chance(0.1) ? dice.pick([...NAMES, 'show'])! : 'amount' } : {};
  const isIdle = add.length + remove.length === 0 && !renamed;
  const order = isIdle || dice.chance(0.4) ? [...dice.shuffle(required), ...dice.shuffle(optional)] : undefined;
  return { symbol: kind === 'method' ? `Base${name}.${name}` : name, add, remove, rename, order };
}
