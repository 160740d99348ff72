import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG, loadConfig, parseToml } from '../src/index.ts';

const load = (toml, options) => loadConfig(tempFolder({ 'reforge.toml': toml }), options);

describe('reforge.toml', () => {
  it('is optional', () => {
    expect(loadConfig(tempFolder())).toEqual({ config: DEFAULT_CONFIG, warnings: [] });
    expect(load('')).toEqual({ config: DEFAULT_CONFIG, warnings: [] });
  });

  const text = '[scan]\nignore = ["généré"]\nkind = "library"\nmax_file_size_kb = 0.5\n[fix]\nsession_budget = 0\n';
  it.each([
    ['UTF-8', text],
    ['a BOM and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['CR line ends', text.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Latin-1', Buffer.from(text, 'latin1')],
  ])('is read over the defaults when saved with %s', (_, saved) => {
    const scan = { ...DEFAULT_CONFIG.scan, ignore: ['généré'], kind: 'library', maxFileSizeKb: 0.5 };
    expect(load(saved)).toEqual({
      config: { scan, fix: { ...DEFAULT_CONFIG.fix, sessionBudget: 0 }, repos: [], frameworks: [], layers: [] },
      warnings: [],
    });
  });

  it('warns of each unknown key', () => {
    expect(
      load('constructor = 1\n[scan]\ngodFileLines = 1\n[fix]\ndry_run = true\n[monorepo]\nauto_detect = true'),
    ).toEqual({
      config: DEFAULT_CONFIG,
      warnings: ['constructor', 'monorepo', 'scan.godFileLines', 'fix.dry_run'].map(
        (key) => `reforge.toml: unknown key ${key} is ignored`,
      ),
    });
  });

  it.each([
    ['[scan]\nignore = "dist"', 'scan.ignore is "dist"; make it a list'],
    ['[scan]\nkind = "app"', 'scan.kind is "app"; make it "auto"'],
    ['[scan]\nmax_file_size_kb = inf', 'scan.max_file_size_kb is Infinity'],
    ['[fix]\nconfirm_every = -1', 'fix.confirm_every is -1'],
    ['[fix]\nsession_budget = "20"', 'fix.session_budget is "20"'],
    ['scan = 3', 'scan is 3'],
    ['[repos]\npath = "a"', 'under [[repos]]'],
    ['[[layers]]\nname = "a"\npath = "a"', 'layers[0].paths is missing'],
    ['[scan]\nduplicate_min_similarity = 80', 'scan.duplicate_min_similarity is 80'],
    ['[[frameworks]]\nentry_files = ["a"]', 'frameworks[0].name is missing'],
    ['[[frameworks]]\nname = "a"\nentry_files = "a"', 'frameworks[0].entry_files is "a"'],
    ['[[frameworks]]\nname = "a"\nentry-files = ["a"]', 'frameworks[0].entry-files is no key'],
    ['[[repos]]\nname = "a"', 'repos[0].path is missing'],
    ['[[repos]]\npath = "a/x"\n[[repos]]\npath = "b/x"', 'repos[1].name is "x" again'],
    ['[scan]\n\nignore = [a]', 'BAD_TOML: reforge.toml is not valid TOML at line 3'],
    [Buffer.from([0, 1, 2]), 'it is binary'],
    [Buffer.from('[scan]\n', 'utf16le'), 'UTF-16 with no byte order mark'],
  ])('names what is wrong in %j', (toml, reason) => expect(() => load(toml)).toThrow(reason));
});

describe('a repository cannot grant itself power', () => {
  const toml = String.raw`repos = [{ path = 'libs\in', link = false }, { name = "api", path = "../api" }, { path = "link" }]
    fix.test_commands = ["make test"]`;
  const parent = tempFolder({ 'app/reforge.toml': toml, 'api/a': '' });
  const root = path.join(parent, 'app');
  fs.symlinkSync('../api', path.join(root, 'link'));
  const granted = (options) => {
    const { config, warnings } = loadConfig(root, options);
    return [config.fix.testCommands, config.repos.map((repo) => repo.name), warnings];
  };

  it('its own file names no command and no outside folder', () => {
    const warnings = [/"make test" is ignored.*--allow-command/, /"api".*outside.*--allow/, /"link".*outside/].map(
      (text) => expect.stringMatching(text),
    );
    expect(granted()).toEqual([[], ['in'], warnings]);
    expect(loadConfig(root).config.repos).toEqual([{ name: 'in', path: path.join(root, 'libs/in'), link: false }]);
  });

  it('the user can, by naming the file or allowing each', () => {
    const everything = [['make test'], ['in', 'api', 'link'], []];
    expect(granted({ configFile: path.join(root, 'reforge.toml') })).toEqual(everything);
    expect(granted({ allowedCommands: ['make test'], allowedFolders: [path.join(parent, 'api')] })).toEqual(everything);
    expect(() => granted({ configFile: 'missing.toml' })).toThrow('BAD_CONFIG: missing.toml: cannot be read');
  });

  it('a reforge.toml that links out of the root is not read', () => {
    const linked = tempFolder();
    fs.symlinkSync(path.join(root, 'reforge.toml'), path.join(linked, 'reforge.toml'));
    expect(loadConfig(linked)).toEqual({
      config: DEFAULT_CONFIG,
      warnings: [expect.stringContaining('link that leaves the root')],
    });
  });
});

it('parses TOML 1.1, mixed arrays and a byte order mark', () => {
  expect(parseToml('\ufeffa = {\n  b = [1, "x"],\n}')).toEqual({ a: { b: [1, 'x'] } });
});
