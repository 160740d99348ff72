// What each ecosystem's own tool says that a manifest declares, beside Reforge's entries in the same spelling.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ListedDependency } from '@reforge/analysis/internal';
import { inScratchFolder } from '../scratch.ts';

export interface Oracle {
  tool: string;
  manifests: RegExp;
  /** `file` is from `root`, and `all` is Reforge's whole list. */
  compare(root: string, file: string, all: ListedDependency[]): Promise<{ expected: string[]; found: string[] }>;
}

const PYTHON_ORACLE = fileURLToPath(new URL('../../oracles/python/dependencies.py', import.meta.url));
const NPM_SCOPES = {
  dependencies: 'runtime',
  devDependencies: 'dev',
  peerDependencies: 'peer',
  optionalDependencies: 'optional',
};

export const ORACLES: Oracle[] = [
  {
    tool: 'npm, pnpm',
    manifests: /(?:^|\/)package\.json$/,
    async compare(root, file, all) {
      const manifest = JSON.parse(run(root, file, 'npm', ['pkg', 'get', '--json', '--workspaces=false']));
      const expected = Object.entries(NPM_SCOPES).flatMap(([key, scope]) =>
        Object.entries<string>(manifest[key] ?? {}).map(
          ([name, it]) => `${name} ${fromCatalog(root, name, it)} ${scope}`,
        ),
      );
      const found = declaredIn(file, all).map(({ name, version, alias, scope }) =>
        alias ? `${alias} npm:${name}${version && `@${version}`} ${scope}` : `${name} ${version} ${scope}`,
      );
      return { expected, found };
    },
  },
  {
    tool: 'pip, tomllib',
    manifests: /(?:^|\/)pyproject\.toml$|requirements.*\.(?:txt|in)$/,
    async compare(root, file, all) {
      const own = declaredIn(file, all).map(
        ({ name, extras = [], version, marker }) => `${name}[${extras}] ${version}${marker ? ` ; ${marker}` : ''}`,
      );
      return JSON.parse(run(root, file, 'python3', [PYTHON_ORACLE, path.basename(file)], JSON.stringify(own)));
    },
  },
  {
    tool: 'go mod edit',
    manifests: /(?:^|\/)go\.mod$/,
    async compare(root, file, all) {
      const required: Record<string, string>[] =
        JSON.parse(run(root, file, 'go', ['mod', 'edit', '-json'])).Require ?? [];
      return {
        expected: required.map((it) => `${it.Path} ${it.Version} ${it.Indirect}`),
        found: declaredIn(file, all).map((it) => `${it.name} ${it.version} ${it.indirect}`),
      };
    },
  },
  {
    tool: 'cargo metadata',
    manifests: /(?:^|\/)Cargo\.toml$/,
    async compare(root, file, all) {
      const args = ['metadata', '--no-deps', '--offline', '--format-version=1'];
      const packages: { manifest_path: string; dependencies: Record<string, string>[] }[] = JSON.parse(
        run(root, file, 'cargo', args),
      ).packages;
      const own = packages.find((it) => it.manifest_path === path.join(root, file))?.dependencies ?? [];
      // Cargo writes out the caret that a bare version implies.
      const spell = (...parts: (string | undefined)[]) => parts.join('|').replace(/[\s^]/g, '');
      return {
        expected: own.map((it) => spell(it.name, it.req, it.kind ?? (it.optional ? 'optional' : 'runtime'), it.target)),
        found: declaredIn(file, all).map((it) => spell(it.name, it.version || '*', it.scope, it.marker)),
      };
    },
  },
  { tool: 'mvn help:effective-pom', manifests: /(?:^|\/)pom\.xml$/, compare: compareWithMaven },
];

function declaredIn(file: string, all: ListedDependency[]): ListedDependency[] {
  return all.filter(({ source_file }) => source_file === file);
}

const catalogs = new Map<string, Record<string, string>>();

function fromCatalog(root: string, name: string, version: string): string | undefined {
  if (!version.startsWith('catalog:')) return version;
  const key = version === 'catalog:' ? 'catalog' : `catalogs.${version.slice('catalog:'.length)}`;
  const args = ['config', 'get', '--json', key];
  if (!catalogs.has(root + key)) catalogs.set(root + key, JSON.parse(run(root, 'package.json', 'pnpm', args)));
  return catalogs.get(root + key)![name];
}

/** An effective pom has what its parents declare too, and nothing of profiles that are off. */
function compareWithMaven(root: string, file: string, all: ListedDependency[]) {
  return inScratchFolder('pom', (folder) => {
    run(root, file, 'mvn', ['-B', '-q', '-N', 'help:effective-pom', `-Doutput=${folder}/pom.xml`]);
    const pom = fs
      .readFileSync(`${folder}/pom.xml`, 'utf8')
      .replace(/<(dependencyManagement|build|profiles|exclusions)>.*?<\/\1>/gs, '');
    const expected = [...pom.matchAll(/<dependency>.*?<\/dependency>/gs)].map(([entry]) => {
      const field = (name: string) => new RegExp(`<${name}>(.*?)<`).exec(entry)?.[1];
      const otherwise = field('optional') === 'true' ? 'optional' : field('scope') === 'provided' ? 'build' : 'runtime';
      return `${field('groupId')}:${field('artifactId')} ${field('version')} ${field('scope') === 'test' ? 'test' : otherwise}`;
    });
    const found = declaredIn(file, all)
      .filter(({ group }) => !group)
      .map((it) => `${it.name} ${it.version} ${it.scope}`);
    return { expected, found };
  });
}

/** In the manifest's folder. No tool may replace itself with the version that the checkout asks for. */
function run(root: string, file: string, command: string, args: string[], input = ''): string {
  const env = { ...process.env, GOTOOLCHAIN: 'local', npm_config_manage_package_manager_versions: 'false' };
  return execFileSync(command, args, {
    cwd: path.join(root, path.dirname(file)),
    env,
    input,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}
