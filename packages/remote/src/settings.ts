// Which GitHub is spoken to, with which token, and within which limits. All of it comes from the environment.
import { attempt, ReforgeError } from '@reforge/host/internal';

export interface Settings {
  /** Neither ends in a slash. */
  apiUrl: string;
  serverUrl: string;
  token: string | undefined;
  /** The variable that holds the token, or that should. */
  tokenVariable: string;
  ttlMs: number;
  maxSnapshotBytes: number;
}

export const PUBLIC_SERVER = 'https://github.com';
const TOKEN_VARIABLES = ['GITHUB_TOKEN', 'GH_TOKEN'];

/** If only one URL is set, the other follows from it: the token of one GitHub must never go to another. */
export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  // An editor passes a variable that is not set as the literal text `${NAME}`.
  const read = (name: string) => env[name]?.trim().replace(/^\$\{.*\}$/, '') || undefined;
  const [api, server] = ['GITHUB_API_URL', 'GITHUB_SERVER_URL'].map((name) => checkUrl(name, read(name)));
  const serverUrl =
    server ?? api?.replace(/\/api\/v3$|(?<=\/\/)api\.(?=github\.com$|.*\.ghe\.com$)/, '') ?? PUBLIC_SERVER;
  const isHosted = serverUrl === PUBLIC_SERVER || serverUrl.endsWith('.ghe.com');
  const tokenVariable = TOKEN_VARIABLES.find(read) ?? TOKEN_VARIABLES[0]!;
  const token = read(tokenVariable);
  // `fetch` would quote such a header in its error.
  if (token && /[^!-~]/.test(token)) throw badSetting(tokenVariable, 'holds a character that no token has');
  const amount = (name: string, otherwise: number) => {
    const value = Number(read(name) ?? otherwise);
    if (!(value >= 0)) throw badSetting(name, 'is not a number of at least 0');
    return value;
  };
  return {
    apiUrl: api ?? (isHosted ? serverUrl.replace('//', '//api.') : `${serverUrl}/api/v3`),
    serverUrl,
    token,
    tokenVariable,
    ttlMs: amount('REFORGE_GITHUB_TTL', 300) * 1000,
    maxSnapshotBytes: amount('REFORGE_SNAPSHOT_MB', 300) * 2 ** 20,
  };
}

function checkUrl(name: string, text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const url = attempt(() => new URL(text));
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw badSetting(name, 'is not an http or https URL without a user name');
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function badSetting(name: string, problem: string): ReforgeError {
  return new ReforgeError('BAD_CONFIG', `${name} ${problem}`, 'correct it, or unset it');
}
