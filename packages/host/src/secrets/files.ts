// Which files hold secrets, judging by their paths, and which are never shown at all.
import fs from 'node:fs';
import path from 'node:path';
import { stateFolder } from '../folders.ts';
import { isInside, toSlashes } from '../root.ts';

/**
 * - `whole`: nothing of it may be shown, as with a private key.
 * - `values`: its names may be shown, and none of its values.
 * - `servers`: an editor's config. It is shown as `values` is, but most of its values mean nothing elsewhere.
 * - `settings`: an ordinary file of settings, in which only what looks like a credential is hidden.
 * - `literals`: settings written as code, in which that goes for strings alone.
 */
export type Secrecy = 'whole' | 'values' | 'servers' | 'settings' | 'literals';

/** Any letter case counts, since many disks ignore it. So does a backup's ending. */
export function secrecyOf(file: string): Secrecy | undefined {
  const name = `/${toSlashes(file).toLowerCase()}`.replace(COPY_ENDING, '');
  const kind = KINDS.find(([, patterns]) => patterns.some((pattern) => pattern.test(name)))?.[0];
  return kind && kind !== 'literals' && (isTemplate(name) || PUBLIC.test(name)) ? 'settings' : kind;
}

/** Such as `.env.example`, which is there to be read. */
export function isTemplate(file: string): boolean {
  return /[._-]((examples?|sample|template)([._-][^/]*)?|(tpl|dist|defaults?|schema)(\.\w+)?)$|\/(example|sample)\.env$/i.test(
    file,
  );
}

export function holdsSecrets(file: string): boolean {
  return ['whole', 'values', 'servers'].includes(secrecyOf(file) ?? '');
}

/** Settings that are one person's own, such as `.npmrc` or `application-local.yml`, and so may hold real credentials. */
export function isPersonalSettings(file: string): boolean {
  return /^\.npmrc$|(^|[._-])local[._]/i.test(path.basename(file)) && secrecyOf(file) !== undefined;
}

/** Reforge's own copies of originals, whose names no longer say what they are. */
export function isJournalData(absolute: string): boolean {
  const state = fs.existsSync(stateFolder()) ? fs.realpathSync.native(stateFolder()) : stateFolder();
  return ['journals', 'kept', 'staged', 'installs'].some((name) => isInside(path.join(state, name), absolute));
}

const COPY_ENDING = /(\.(reforge-bak(\.\d+)?|bak|backup|old|orig|save)|~|[. ])+$/;
/** Manifests and translations, which a package or a page about secrets has like any other. */
const PUBLIC =
  /\/(package\.json|tsconfig[^/]*|cargo\.toml|pyproject\.toml|pom\.xml|makefile|dockerfile|license)$|\/(locales?|i18n|translations)\/.*\.(json|ya?ml)$/;
const DATA = String.raw`\.(json[c5]?|ya?ml|toml|ini|cfg|conf|properties|xml)`;
const CODE = String.raw`\.([cm]?[jt]sx?|py|go|rs|java|kts?|rb|php|sh|md|html)`;

const KINDS: [Secrecy, RegExp[]][] = [
  [
    'whole',
    [
      /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|ovpn|token|secret)$/,
      /\/id_(rsa|dsa|ecdsa|ed25519)[\w-]*$/,
      /\/[._](netrc|pgpass|htpasswd|git-credentials|vault[_-]pass\w*|vault-token|token|secret)(\.txt)?$/,
      /\/(api[_-]?key|token|password|secret)s?\.txt$/,
      /\/\.(ssh|gnupg)\/[^/]+$/,
      /\/\.?secrets\/[^/.]+(\.txt)?$/,
    ],
  ],
  [
    'values',
    [
      new RegExp(String.raw`/\.env([._-][^/]*)?$(?<!${CODE})`),
      /\.env$|\/\.(envrc|flaskenv|dev\.vars(\.\w+)?|pypirc|s3cfg|boto|my\.cnf|dockercfg|terraformrc)$/,
      new RegExp(`/([^/]*[._-])?(secrets?|credentials?)([._-][^/]*)?${DATA}$`),
      new RegExp(String.raw`/\.?secrets/[^/]+${DATA}$`),
      /\/\.?(secrets|credentials|kubeconfig)$|\/credentials\.(txt|csv)$/,
      /(service[_-]?account|adminsdk)[^/]*\.json$|\/(token|local\.settings)\.json$/,
      /\.(tfvars(\.json)?|tfstate|kubeconfig)$|\/key(store)?\.properties$/,
      /\/\.(kube\/config|docker\/config\.json|config\/gh\/hosts\.yml)$/,
    ],
  ],
  [
    'servers',
    [
      /\/(\.?mcp|[^/]*mcp[_-](config|settings|servers)|claude_desktop_config|\.claude|opencode)\.jsonc?$/,
      /\/\.(claude|gemini|zed|qwen)\/settings(\.local)?\.json$|\/\.codex\/(config\.toml|auth\.json)$/,
      /\/\.continue\/(config|mcpservers\/[^/]+)\.(json|ya?ml)$/,
    ],
  ],
  ['settings', [new RegExp(`${DATA}$`), /\/\.(npmrc|yarnrc|gitconfig|gitmodules)$|\.code-workspace$/]],
  ['literals', [new RegExp(String.raw`/(secrets?|credentials|local_settings|[^/]*\.local|\.env[^/]*)${CODE}$`)]],
];
