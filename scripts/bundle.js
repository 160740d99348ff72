// Bundles both commands from source into dist/, beside the parser's assets and the graph page. Checks no types.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const home = fileURLToPath(new URL('..', import.meta.url));
const dist = path.join(home, 'dist');

fs.rmSync(dist, { recursive: true, force: true });
const [{ metafile }] = await Promise.all([bundleCommands(), copyParserAssets(), copyPage()]);
fs.writeFileSync(path.join(dist, 'THIRD_PARTY_LICENSES'), bundledPackages(metafile).map(licenceOf).join('\n\n'));

/** Each dynamic import becomes a chunk, so a command loads only what it runs. */
function bundleCommands() {
  return build({
    absWorkingDir: home,
    entryPoints: {
      reforge: 'apps/cli/src/bin.ts',
      'reforge-mcp': 'apps/mcp-server/src/bin.ts',
      'clean-worker': 'apps/cli/src/clean-worker.ts',
      'fix-worker': 'apps/cli/src/fix-worker.ts',
      'toolbox-worker': 'packages/tools/src/toolbox-worker.ts',
    },
    // Chunks stay directly in dist/: code in them finds its assets and its package.json by relative URL.
    outdir: dist,
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    conditions: ['@reforge/source'],
    // Some packages' `main` is a UMD file whose own requires a bundler cannot see.
    mainFields: ['module', 'main'],
    // CommonJS dependencies require Node's modules, and an ES module has no `require`.
    banner: {
      js: "import{createRequire as _requireFrom}from'node:module';const require=_requireFrom(import.meta.url);",
    },
    // Names stay, so that a stack trace in a bug report can be read.
    minifyWhitespace: true,
    lineLimit: 500,
    plugins: [{ name: 'commonjs-names', setup: keepCommonJsNames }],
    metafile: true,
    logLevel: 'warning',
  });
}

/**
 * A split chunk of CommonJS has only a default export, while Node gives `import()` its names too. Without this,
 * `const { parse } = await import('yaml')` would work from source and fail in the bundle.
 */
function keepCommonJsNames(bundler) {
  const namespace = 'commonjs-names';
  bundler.onResolve({ filter: /^[^.]/ }, async ({ path: name, kind, resolveDir }) => {
    if (kind !== 'dynamic-import') return undefined;
    const { path: file, external } = await bundler.resolve(name, { kind: 'import-statement', resolveDir });
    if (!file || external || /^(import|export)\b/m.test(fs.readFileSync(file, 'utf8'))) return undefined;
    return { path: name, namespace, pluginData: file };
  });
  bundler.onLoad({ filter: /./, namespace }, async ({ pluginData: file }) => {
    const names = Object.keys(await import(pathToFileURL(file))).filter((name) => /^(?!default$)[\w$]+$/.test(name));
    const lines = names.map((name) => `const _${name} = all.${name}; export { _${name} as ${name} };`);
    const contents = [`const all = require(${JSON.stringify(file)});`, 'export default all;', ...lines].join('\n');
    return { contents, resolveDir: home };
  });
}

async function copyParserAssets() {
  await import('../packages/parser/scripts/build-assets.js');
  for (const asset of ['parse-worker.js', 'grammars']) {
    fs.cpSync(path.join(home, 'packages/parser/dist', asset), path.join(dist, asset), { recursive: true });
  }
}

async function copyPage() {
  await import('../apps/viewer/scripts/build-page.js');
  fs.cpSync(path.join(home, 'apps/viewer/dist/page'), path.join(dist, 'page'), { recursive: true });
}

function bundledPackages({ inputs }) {
  const folders = Object.keys(inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)].sort().map((folder) => path.join(home, folder));
}

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => fs.readFileSync(path.join(folder, file), 'utf8').trim());
  return [`==== ${name} ${version} (${license}) ====`, ...texts].join('\n\n');
}
