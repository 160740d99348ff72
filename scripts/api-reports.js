// Writes each library's public types to docs/api, so that a change to them shows in a diff. Needs a build.
// With --check it writes nothing, and fails if a report is out of date.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const MAX_EXPORTS = 250;
const home = fileURLToPath(new URL('..', import.meta.url));
const isCheck = process.argv.includes('--check');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'reforge-api-'));
const libraries = [...fs.readdirSync(path.join(home, 'packages')).map((name) => `packages/${name}`), 'apps/viewer'];
const configs = libraries.map(configFor);
const additionalEntryPoints = configs.map((config) => config.mainEntryPointFilePath);
const compilerState = CompilerState.create(configs[0], { additionalEntryPoints });
const failed = configs.filter(
  (config) => !Extractor.invoke(config, { compilerState, localBuild: !isCheck, messageCallback }).succeeded,
);
for (const it of [scratch, ...additionalEntryPoints]) fs.rmSync(it, { recursive: true });
if (failed.length > 0) {
  console.error(`The API of ${failed.map((it) => it.packageJson.name).join(', ')} differs from its report.`);
  console.error('Run `npm run generate`, and read the diff: no name in a released manual may be renamed or removed.');
  process.exitCode = 1;
}
for (const fault of faultsOfApi()) {
  console.error(`The public API: ${fault}.`);
  process.exitCode = 1;
}

/** What keeps the public API small and usable: a limit on its size, a comment on each export, and no unexported type in a signature. */
function faultsOfApi() {
  const reports = libraries.map((it) =>
    fs.readFileSync(path.join(home, `docs/api/${path.basename(it)}.api.md`), 'utf8'),
  );
  const count = reports.join('').match(/^export /gm).length;
  const faults = reports.flatMap((report) => {
    const namesOf = (pattern) => [...report.matchAll(pattern)].map(([, name]) => name);
    const aliased = namesOf(/^export \{ (\w+) as /gm);
    const hidden = namesOf(/^(?:interface|type|class) (\w+)/gm).filter((it) => !aliased.includes(it));
    const signatures = report.match(/^export (?:const|function) .*?;$(?=\n\n)/gms)?.join('\n') ?? '';
    // The type of a field is reached by indexing the type that has it.
    const outermost = signatures.replace(/^ +\w+\??: .*$/gm, '');
    return [
      ...namesOf(/\(undocumented\)\nexport \w+ (\w+)/g).map((it) => `${it} has no comment`),
      ...hidden
        .filter((it) => new RegExp(`\\b${it}\\b`).test(outermost))
        .map((it) => `${it} is in a signature, and is not exported`),
    ];
  });
  return count > MAX_EXPORTS ? [...faults, `there are ${count} exports, and the limit is ${MAX_EXPORTS}`] : faults;
}

function configFor(folder) {
  const projectFolder = path.join(home, folder);
  const compilerOptions = { target: 'es2023', module: 'nodenext', types: ['node'], strict: true, skipLibCheck: true };
  const silent = { default: { logLevel: 'none' } };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: path.join(projectFolder, 'package.json'),
    configObject: {
      projectFolder,
      mainEntryPointFilePath: entryOf(projectFolder),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: ['dist/api.d.ts'] } },
      apiReport: {
        enabled: true,
        reportFileName: path.basename(folder),
        reportFolder: path.join(home, 'docs/api'),
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

/** The extractor reports all of a namespace that is imported, so it is given a copy that imports only the names in use. */
function entryOf(projectFolder) {
  const text = fs.readFileSync(path.join(projectFolder, 'dist/index.d.ts'), 'utf8');
  const [statement, namespace] = /^import \* as (\w+) from '\.\/internal\.ts';$/m.exec(text) ?? [];
  const entry = path.join(projectFolder, 'dist/api.d.ts');
  const inline = () =>
    text.replace(statement, '').replace(new RegExp(`\\b${namespace}\\.(?=[A-Z])`, 'g'), "import('./internal.ts').");
  fs.writeFileSync(entry, statement ? inline() : text);
  return entry;
}

function messageCallback(message) {
  message.handled = message.logLevel !== 'error';
}
