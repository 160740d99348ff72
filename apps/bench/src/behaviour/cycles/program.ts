// Draws a program whose modules import each other, as a model that any dialect can write out.
import type { Dice } from '../../dice.ts';
import { word } from '../words.ts';

/**
 * A `function` runs when it is called. A `value` is worked out while its module loads, and so is the text of a `print`.
 * A `list` is filled by the `push` statements of any module, and shows their order.
 */
export interface Item {
  kind: 'function' | 'value' | 'list' | 'print' | 'push' | 'type';
  name: string;
  home: Module;
  text: string;
  /** Only what was drawn before it, so that no call goes on for ever. */
  uses: Item[];
}

export interface Import {
  item: Item;
  /** By name, as a member of the whole module, or by name from the barrel. */
  route: 'name' | 'member' | 'barrel';
}

export interface Module {
  stem: string;
  items: Item[];
  imports: Import[];
}

export interface Model {
  modules: Module[];
  main: Module;
  /** Those whose names the barrel passes on, in its order. */
  passedOn: Module[];
}

const STEMS = ['cart', 'price', 'stock', 'order', 'tax'];
const KINDS: Item['kind'][] = [
  'function',
  'function',
  'function',
  'function',
  'value',
  'list',
  'print',
  'push',
  'type',
];

/** Some of these fail while they load, as programs with cycles do. */
export function drawModel(dice: Dice): Model {
  const modules = STEMS.slice(0, dice.between(2, 5)).map((stem): Module => ({ stem, items: [], imports: [] }));
  const passedOn = dice.chance(0.5) ? dice.shuffle(modules) : [];
  const named: Item[] = [];
  const take = (user: Module, item: Item) => {
    if (item.home === user || user.imports.some((it) => it.item === item)) return;
    const route = passedOn.length > 0 && dice.chance(0.6) ? 'barrel' : dice.chance(0.35) ? 'member' : 'name';
    user.imports.splice(dice.between(0, user.imports.length), 0, { item, route });
  };
  for (let count = dice.between(6, 14); count > 0; count--) {
    const [home, kind] = [dice.pick(modules)!, dice.pick(KINDS)!];
    const usable = named.filter((it) =>
      kind === 'push' ? it.kind === 'list' : kind === 'function' || it.kind !== 'type',
    );
    const wanted = kind === 'push' ? 1 : kind === 'function' ? dice.between(0, 2) : Number(dice.chance(0.3));
    const uses = kind === 'list' || kind === 'type' ? [] : dice.shuffle(usable).slice(0, wanted);
    if (kind === 'push' && uses.length === 0) continue;
    const item = { kind, name: `${kind === 'type' ? 'Kind' : word(dice)}${count}`, home, text: word(dice), uses };
    home.items.push(item);
    for (const it of uses) take(home, it);
    if (kind !== 'print' && kind !== 'push') named.push(item);
  }
  if (named.length > 0 && dice.chance(0.2)) take(dice.pick(modules)!, dice.pick(named)!);
  const main: Module = { stem: 'main', items: [], imports: [] };
  for (const it of named.filter(({ kind }) => kind !== 'type' && dice.chance(0.7))) {
    main.items.push({ kind: 'print', name: '', home: main, text: it.name, uses: [it] });
    take(main, it);
  }
  return { modules, main, passedOn };
}

export function offeredBy({ items }: Module): string[] {
  return items.filter(({ kind }) => kind !== 'print' && kind !== 'push').map(({ name }) => name);
}

/** How the item's own module spells another item. */
export function spelled({ home }: Item, used: Item): string {
  const isMember = home.imports.some(({ item, route }) => item === used && route === 'member');
  return isMember ? `${used.home.stem}Module.${used.name}` : used.name;
}
