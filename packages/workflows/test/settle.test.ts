import fs from 'node:fs';
import path from 'node:path';
import { planRename } from '@reforge/analysis/internal';
import { tempRepo } from '@reforge/testkit';
import { expect, test, vi } from 'vitest';
import { changeSignature } from '../src/refactor/change-signature.ts';
import { renameSymbol } from '../src/refactor/rename.ts';
import { settle } from '../src/refactor/settle.ts';

const MODULES = path.resolve(import.meta.dirname, '../../../node_modules');

/** Reforge does not work out mapped types, so what `same` gives is unknown to it and known to the compiler. */
const HEAD = `export class Trip { miles = 1 }
class Road { miles = 2; lanes = 1 }
const same = <T>(value: T): { [K in keyof T]: T[K] } => value;
`;

function project(code) {
  const root = tempRepo({
    '.gitignore': 'node_modules\n',
    'package.json': '{ "name": "a", "private": true }',
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "types": [], "lib": ["es5"] } }',
    'a.ts': HEAD + code,
  });
  fs.symlinkSync(MODULES, path.join(root, 'node_modules'), 'junction');
  return root;
}

const rename = (root) => renameSymbol(root, { symbol: 'Trip.miles', newName: 'km', apply: true });
const codeIn = (root) => fs.readFileSync(path.join(root, 'a.ts'), 'utf8').split('\n').slice(3).join('\n');

test('the compiler tells the sites that are meant from those that are not', async () => {
  const code = (name, shorthand) => `export function go(trip: Trip, miles: number) {
  const kinds: Record<keyof Trip, number> = { ${shorthand} };
  return [trip.${name}, same(new Road()).miles, same(trip).${name}, kinds];
}`;
  const root = project(code('miles', 'miles'));
  expect(await rename(root)).toMatchObject({ applied: true, needs_review: [] });
  expect(codeIn(root)).toBe(code('km', 'km: miles'));
});

test('a site that the compiler does not check stays open, and nothing is written', async () => {
  const code = 'export function go(trip: Trip, other: any) {\n  same(new Road()).miles;\n  return other.miles;\n}';
  const root = project(code);
  const result = await rename(root);
  expect(result.error).toContain('NEEDS_REVIEW');
  expect(result.needs_review.map(({ line }) => line)).toEqual([6]);
  expect(codeIn(root)).toBe(code);
});

test('with the review accepted, the sites that are meant are still renamed', async () => {
  const root = project('JSON.stringify(new Trip());\nsame(new Trip()).miles;');
  const result = await renameSymbol(root, { symbol: 'Trip.miles', newName: 'km', apply: true, acceptReview: true });
  expect(result.applied).toBe(true);
  expect(codeIn(root)).toContain('same(new Trip()).km');
});

test.each([
  ['nothing is uncertain', 'new Trip().miles;'],
  ['a review remains anyway', 'same(new Trip()).miles;\nJSON.stringify(new Trip());'],
])('no compiler runs when %s', async (_, code) => {
  const root = project(code);
  const diagnose = vi.fn();
  await settle((settled) => planRename(root, { symbol: 'Trip.miles', newName: 'km', settled }), diagnose);
  expect(diagnose).not.toHaveBeenCalled();
});

test('the compiler tells which calls a change of signature must follow, though either order compiles', async () => {
  const code = (parameters, passed) => `export class Map2 { plot(${parameters}) { return x - y; } }
class Chart { plot(x: number, y: number) { return x * y; } }
export const go = (map: Map2) => [same(map).plot(${passed}), same(new Chart()).plot(1, 2)];`;
  const root = project(code('x: number, y: number', '1, 2'));
  const result = await changeSignature(root, { symbol: 'Map2.plot', order: ['y', 'x'], apply: true });
  expect(result).toMatchObject({ applied: true, verified: true, needs_review: [] });
  expect(codeIn(root)).toBe(code('y: number, x: number', '2, 1'));
});
