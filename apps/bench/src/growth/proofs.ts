// Repositories that make the proofs of `high` findings work hard: many unknown loaders, projects or dead members.
import { type Files, type Input, lines, manyFiles, nodeApp, times } from './input.ts';

const manifest = (fields: object) => JSON.stringify({ private: true, type: 'module', ...fields });
const START = { start: 'node main.js' };
const versions = (count: number) => Object.fromEntries(times(count, (at) => [`library-${at}`, '1']));

/** Each file is loaded, and has a function that is not used. */
function withDeadFunctions(count: number, fields: object, head = (_at: number) => ''): Files {
  return {
    'package.json': manifest({ scripts: START, ...fields }),
    'main.js': lines(count, (at) => `import './src/m${at}.js';`),
    ...manyFiles(count, (at) => [`src/m${at}.js`, `${head(at)}export function f${at}() {}\n`]),
  };
}

const PYTHON_MAIN = 'if __name__ == "__main__":\n    print(1)\n';

export const PROOFS: Record<string, Input> = {
  'unknown-declared': {
    unit: 'libraries',
    size: 5000,
    files: (n) => withDeadFunctions(n, { dependencies: versions(n) }),
  },
  'unknown-imported': {
    unit: 'libraries',
    size: 5000,
    files: (n) =>
      withDeadFunctions(n, { dependencies: versions(n) }, (at) => `import use from 'library-${at}';\nuse();\n`),
  },
  'unknown-python': {
    unit: 'libraries',
    size: 5000,
    files: (n) => ({
      'requirements.txt': lines(n, (at) => `library${at}`),
      'main.py': lines(n, (at) => `import app.m${at}`) + PYTHON_MAIN,
      ...manyFiles(n, (at) => [
        `app/m${at}.py`,
        `import library${at}\n\nlibrary${at}.use()\n\n\ndef f${at}():\n    pass\n`,
      ]),
    }),
  },
  'unknown-java': {
    unit: 'libraries',
    size: 5000,
    files: (n) => ({
      'pom.xml': '<project><groupId>a</groupId><artifactId>app</artifactId></project>\n',
      ...manyFiles(n, (at) => [
        `src/main/java/app/C${at}.java`,
        `package app;\n\nimport org.library${at}.Tool;\n\npublic class C${at} {\n  public static void main(String[] args) { Tool.use(); }\n}\n\nclass Old${at} {}\n`,
      ]),
    }),
  },
  'unknown-programs': {
    unit: 'scripts',
    size: 5000,
    files: (n) =>
      withDeadFunctions(n, {
        scripts: { ...START, ...Object.fromEntries(times(n, (at) => [`s${at}`, `tool-${at}`])) },
      }),
  },
  'open-projects': {
    unit: 'projects',
    size: 3000,
    files: (n) => ({
      'package.json': manifest({ workspaces: ['apps/*'] }),
      ...manyFiles(n, (at) => [
        `apps/a${at}/package.json`,
        manifest({
          name: `a${at}`,
          scripts: { ...START, build: `tool-${at}` },
          dependencies: { [`library-${at}`]: '1' },
        }),
      ]),
      ...manyFiles(n, (at) => [`apps/a${at}/main.js`, `import use from 'library-${at}';\nuse();\n`]),
      ...manyFiles(n, (at) => [`apps/a${at}/jobs/old.js`, `export function f${at}() {}\n`]),
    }),
  },
  // Each class holds the next, and the one in the middle is handed to outside code.
  'dead-members': {
    unit: 'classes',
    size: 10_000,
    files: (n) => ({
      ...nodeApp(
        `import { C0 } from './src/m0.js';\nimport { C${n >> 1} } from './src/m${n >> 1}.js';\nnew C0().run();\nregister(new C${n >> 1}());\n`,
      ),
      [`src/m${n}.js`]: `export class C${n} {\n  run() {}\n}\n`,
      ...manyFiles(n, (at) => [
        `src/m${at}.js`,
        `import { C${at + 1} } from './m${at + 1}.js';\nexport class C${at} {\n  next = new C${at + 1}();\n  run(a) {\n    return this.next.run(a.b);\n  }\n  old${at}() {}\n}\n`,
      ]),
    }),
  },
};
