// The source files of the published packages, and what they import.
import fs from 'node:fs';
import path from 'node:path';
import { CHECKOUT } from './bins.ts';

export const read = (file) => fs.readFileSync(path.join(CHECKOUT, file), 'utf8');
export const manifestOf = (folder) => JSON.parse(read(`${folder}/package.json`));

export const PUBLISHED = ['packages', 'apps']
  .flatMap((parent) => fs.readdirSync(path.join(CHECKOUT, parent)).map((name) => `${parent}/${name}`))
  .filter((folder) => fs.existsSync(path.join(CHECKOUT, folder, 'package.json')) && !manifestOf(folder).private);

/** From the checkout's top, with `/`. */
export function sourcesOf(folder) {
  const names = fs.readdirSync(path.join(CHECKOUT, folder, 'src'), { recursive: true });
  return names.filter((name) => name.endsWith('.ts')).map((name) => `${folder}/src/${name.replaceAll(path.sep, '/')}`);
}

export const withoutComments = (code) => code.replace(/^\s*(\/\/|\/?\*).*$| \/\/ .*$/gm, '');

/** Those of types, and those that are made later, count too. */
export function importsOf(file) {
  const found = withoutComments(read(file)).matchAll(
    /^(?:import|export|\}).*?(?: from|(?<=^import)) '(.+)';$|(?<![`'"])\bimport\('(.+?)'\)/gm,
  );
  return [...found].map((match) => match[1] ?? match[2]);
}
