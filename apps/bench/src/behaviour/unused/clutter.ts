// Adds to a generated program what nothing uses: imports of earlier files, and installed packages that need each other.
import path from 'node:path';
import type { Dice } from '../../dice.ts';
import type { Program } from '../program.ts';

/** Well known to load nothing by convention, so that an unused one is a sure finding. */
const PACKAGES = ['clsx', 'date-fns', 'nanoid', 'qs', 'uuid', 'zod'];
const DECLARED = /^(?:export (?:function|const|class)|def|class) ([A-Za-z]\w*)/gm;

interface Locked {
  version: string;
  dependencies: Record<string, string>;
  peerDependencies: Record<string, string>;
}

/** Each stands first in its file, where it changes the order of loading most. */
export function addUnusedImports({ files, sources }: Program, dice: Dice): void {
  for (const [at, file] of sources.entries()) {
    // A package's own file is still loading while its modules do.
    const other = dice.pick(sources.slice(0, at).filter((it) => !it.endsWith('__init__.py')));
    const name = dice.pick([...(files.get(other!) ?? '').matchAll(DECLARED)])?.[1];
    const line = other && dice.chance(0.6) && importOf(files, file, other, name, `spare${at}`);
    if (line) prepend(files, file, line);
  }
}

function importOf(files: Program['files'], file: string, other: string, name: string | undefined, local: string) {
  if (file.endsWith('.py')) {
    const module = other.slice(0, -'.py'.length).replaceAll('/', '.');
    return name ? `from ${module} import ${name} as ${local}` : `import ${module} as ${local}`;
  }
  const specifier = path.posix.relative(path.posix.dirname(file), other).replace(/^(?!\.)/, './');
  if (!isEsm(files, file)) return isEsm(files, other) ? undefined : `const ${local} = require('${specifier}');`;
  return `import ${name && isEsm(files, other) ? `{ ${name} as ${local} }` : `* as ${local}`} from '${specifier}';`;
}

/** Some are declared and some only brought by others. The code calls some of either sort, and only imports others. */
export function addPackages({ files, sources }: Program, dice: Dice): void {
  const locked = new Map<string, Locked>();
  for (const name of dice.shuffle(PACKAGES)) {
    const needs = [...locked.keys()].filter(() => dice.chance(0.25));
    const peers = needs.filter(() => dice.chance(0.4));
    const versions = (names: string[]) => Object.fromEntries(names.map((it) => [it, '1.0.0']));
    const dependencies = versions(needs.filter((it) => !peers.includes(it)));
    locked.set(name, { version: '1.0.0', dependencies, peerDependencies: versions(peers) });
    const parts = [`'${name}'`, ...needs.map((it) => `require('${it}')()`)];
    files.set(`node_modules/${name}/index.js`, `module.exports = () => ${parts.join(' + ')};\n`);
  }
  const isPeer = (name: string) => [...locked.values()].some((it) => name in it.peerDependencies);
  const declared = PACKAGES.filter((it) => isPeer(it) || dice.chance(0.7));
  const manifest = JSON.parse(files.get('package.json')!);
  manifest.dependencies = Object.fromEntries(declared.map((it) => [it, '1.0.0']));
  const packages = Object.fromEntries([...locked].map(([name, it]) => [`node_modules/${name}`, it]));
  files.set('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
  files.set('package-lock.json', `${JSON.stringify({ lockfileVersion: 3, packages }, null, 2)}\n`);
  const gone = notInstalled(files, files.get('package.json')!);
  for (const [at, name] of PACKAGES.entries()) {
    if (gone.includes(`node_modules/${name}/index.js`) || !dice.chance(0.5)) continue;
    const [file, local] = [dice.pick(sources)!, `package${at}`];
    const call = dice.chance(0.5) ? `\nconsole.log(${local}());` : '';
    prepend(
      files,
      file,
      (isEsm(files, file) ? `import ${local} from '${name}';` : `const ${local} = require('${name}');`) + call,
    );
  }
}

/** The files of the packages that a fresh install from the manifest would lack. It does not bring peers. */
export function notInstalled(files: Program['files'], manifest: string): string[] {
  const packages: Record<string, Locked> = JSON.parse(files.get('package-lock.json')!).packages;
  const installed = new Set(Object.keys(JSON.parse(manifest).dependencies));
  for (const name of installed)
    for (const it of Object.keys(packages[`node_modules/${name}`]!.dependencies)) installed.add(it);
  return PACKAGES.filter((it) => !installed.has(it)).map((it) => `node_modules/${it}/index.js`);
}

function isEsm(files: Program['files'], file: string): boolean {
  return !file.endsWith('.cjs') && files.get('package.json')!.includes('"module"');
}

/** Below a directive or a docstring. */
function prepend(files: Program['files'], file: string, code: string): void {
  const text = files.get(file)!;
  const head = /^(?:['"]use strict|""").*\r?\n/.exec(text)?.[0] ?? '';
  files.set(file, head + `${code}\n`.replaceAll('\n', /\r?\n/.exec(text)?.[0] ?? '\n') + text.slice(head.length));
}
