// A small application with one dead function, for the tests of frameworks' rules.
const MODULE = 'export default function run() {}\n';
export const NAMED = 'export function handler() {}\n';
export const OLD = ['src/lib/shared.ts old'];

/** `files` has a text for each path, or lists paths that hold a module. */
export function project(dependencies, files, manifest = {}) {
  const { modules = '', ...texts } = typeof files === 'string' ? { modules: files } : files;
  const peerDependencies = Object.fromEntries(dependencies.split(' ').map((it) => [it, '1']));
  return {
    'package.json': JSON.stringify({ private: true, peerDependencies, ...manifest }),
    'src/main.ts': "import './lib/shared';\n",
    'src/lib/shared.ts': 'export function old() {}\n',
    ...Object.fromEntries(modules.match(/\S+/g)?.map((path) => [path, MODULE]) ?? []),
    ...texts,
  };
}

export const config = (text) => `export default ${text};\n`;
