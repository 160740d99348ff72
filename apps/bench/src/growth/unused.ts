// Repositories of many files, few of which are used, in several shapes and languages.
import { type Files, folderOf, type Input, lines, manyFiles, nodeApp } from './input.ts';

function unused(size: number, base: Files, file: (at: number) => [string, string]): Input {
  return { unit: 'files', size, files: (n) => ({ ...base, ...manyFiles(n, file) }) };
}

const exported = (at: number) => `export function f${at}(a) {\n  return a + ${at};\n}\n`;
const importing = (at: number, other: number) =>
  `import { f${other} } from '../${folderOf(other)}/m${other}.js';\nexport function f${at}(a) {\n  return f${other}(a);\n}\n`;

const PYTHON = { 'requirements.txt': '', 'main.py': 'if __name__ == "__main__":\n    print(1)\n' };
const GO = { 'go.mod': 'module example.com/app\n\ngo 1.22\n', 'main.go': 'package main\n\nfunc main() {}\n' };
const JVM = {
  'pom.xml': '<project><groupId>a</groupId><artifactId>app</artifactId></project>\n',
  'src/main/java/Main.java': 'public class Main {\n  public static void main(String[] args) {}\n}\n',
};

export const UNUSED: Record<string, Input> = {
  'unused-files': unused(50_000, nodeApp(), (at) => [`${folderOf(at)}/m${at}.js`, exported(at)]),
  'unused-one-folder': unused(20_000, nodeApp(), (at) => [`src/m${at}.js`, exported(at)]),
  'unused-own-folders': unused(20_000, nodeApp(), (at) => [`src/m${at}/index.js`, exported(at)]),
  'unused-chain': unused(20_000, nodeApp(), (at) => [
    `${folderOf(at)}/m${at}.js`,
    at ? importing(at, at - 1) : exported(at),
  ]),
  'unused-star': unused(20_000, nodeApp(), (at) => [`${folderOf(at)}/m${at}.js`, at ? importing(at, 0) : exported(at)]),
  'unused-namesakes': unused(20_000, nodeApp('process.argv.at(2).run();\n'), (at) => [
    `src/m${at}/job.js`,
    `export class Job {\n  run(next) {\n    return next.run(next.stop('job'));\n  }\n  stop() {}\n}\n`,
  ]),
  'unused-methods': {
    unit: 'files',
    size: 20_000,
    files: (n) => ({
      ...nodeApp(lines(n, (at) => `import './src/m${at}/job.js';`)),
      ...manyFiles(n, (at) => [
        `src/m${at}/job.js`,
        'class Job {\n  run(next) {\n    next.run();\n  }\n}\nfunction stop() {}\nregister(new Job()).stop();\n',
      ]),
    }),
  },
  'unused-among-texts': unused(20_000, nodeApp(), (at) =>
    at % 2 ? [`src/m${at}/page.js`, exported(at)] : [`pages/p${at}.html`, `<script src="p${at}/page.js"></script>\n`],
  ),
  'unused-unparsable': unused(20_000, nodeApp(), (at) => [`${folderOf(at)}/m${at}.js`, `${exported(at)}) ( @ {\n`]),
  'unused-python': unused(20_000, PYTHON, (at) => [
    `app/p${at}/job.py`,
    `import os\n\n\nclass Job:\n    def run(self, other):\n        return other.run(os.sep)\n\n\ndef f${at}():\n    pass\n`,
  ]),
  'unused-go': unused(20_000, GO, (at) => [
    `internal/p${at % 2 ? at : 0}/m${at}.go`,
    `package p\n\ntype T${at} struct{}\n\nfunc (T${at}) Run() {}\n\ntype I${at} interface{ Run() }\n\nfunc f${at}(i I${at}) { i.Run() }\n`,
  ]),
  'unused-java': unused(20_000, JVM, (at) => [
    `src/main/java/app/C${at}.java`,
    `package app;\n\nclass C${at} implements Runnable {\n  C${at >> 1} up;\n  public void run() { up.run(); }\n}\n`,
  ]),
  'unused-kotlin': unused(20_000, JVM, (at) => [
    `src/main/kotlin/app/C${at}.kt`,
    `package app\n\ninternal class C${at}\n\ninternal fun C${at}.show${at}() = 1\n\ninternal fun f${at}() = C${at}().show${at}()\n`,
  ]),
  'kotlin-overloads': unused(2000, JVM, (at) => [
    `src/main/kotlin/app/C${at}.kt`,
    `package app\n\nclass C${at}\n\nfun C${at}.show() = 1\n\nfun f${at}() = C${at}().show()\n`,
  ]),
  'unused-rust': {
    unit: 'files',
    size: 20_000,
    files: (n) => ({
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/main.rs': `${lines(n, (at) => `mod m${at};`)}fn main() {}\n`,
      ...manyFiles(n, (at) => [
        `src/m${at}.rs`,
        `pub struct Job;\nimpl Job {\n    pub fn new() -> Self { crate::m${at >> 1}::Job::new(); Job }\n}\n`,
      ]),
    }),
  },
};
