import fs from 'node:fs';
import path from 'node:path';
import { tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { hideSecrets, maskReply, maskSecrets, textToShow } from '../src/internal.ts';

const PEM = '-----BEGIN PRIVATE KEY-----\nMADEUP1\nMADEUPx2=\n-----END PRIVATE KEY-----';

describe('a file of secrets', () => {
  it.each([
    ['.env', 'A=MADEUP\r\nexport B = "MADEUP" # MADEUP\n# OLD=MADEUP\nMADEUP\n'],
    ['api/.ENV.Local', `KEY="${PEM}"\nB='one\nMADEUP=x'\nC="never closed\nMADEUP\n`],
    ['prod.env.reforge-bak.2', `KEY=${PEM}\n`],
    ['secrets.yaml', 'db:\n  pass: MADEUP\n  list:\n    - MADEUP\n    - MADEUP:x\nkey: |\n  MADEUP: x\n'],
    ['client_secret_1.json', '{"web":{"id":"MADEUP","n":["MADEUP\\"MADEUP"]}} // MADEUP'],
    ['credentials.json', `{"a": "MADEUP, "b": MADEUP, 'c': 'MADEUP'`],
    ['.aws/credentials', '[default]\naws_secret_access_key = MADEUP\n'],
    ['.codex/config.toml', '[s.a]\nargs = [\n"MADEUP",\n]\nenv = { A = "MADEUP" }\nx = """\nMADEUP = 1\n"""\n'],
    ['.cursor/mcp.json', '{"mcpServers":{"a":{"url":"https://a.invalid/MADEUP","args":["MADEUP"]}}}'],
    ['.netrc', 'machine a.invalid password MADEUP\n'],
    ['deploy', `${PEM}\n`],
    ['.npmrc', '//a.invalid/:_authToken=MADEUP-12\n'],
    ['config/local.json', '{"apiKey": "MADEUP_12", "db": "postgres://u:MADEUP@db/a", "h": "Bearer MADEUP123"}'],
    ['db.yml', 'password: MADEUP2\n'],
    ['settings.xml', '<password>MADEUP123</password>'],
    ['local_settings.py', 'SECRET_KEY = "MADEUP123"\n'],
  ])('%s keeps its lines, and shows no value', (file, text) => {
    const shown = hideSecrets(file, text);
    expect(shown).not.toContain('MADEUP');
    expect(shown.split('\n')).toHaveLength(text.split('\n').length);
  });

  it('shows its names', () => {
    expect(hideSecrets('.env', 'A=1\nEMPTY=\n\nB="2"\n')).toBe('A=[hidden]\nEMPTY=\n\nB="[hidden]"\n');
    expect(hideSecrets('.mcp.json', '{"a": {"on": true, "T": "x"}}')).toBe('{"a": {"on": true, "T": "[hidden]"}}');
  });

  it.each([
    ['.env.example', 'API_KEY=your_api_key\nPORT=3000\n'],
    ['src/credentials.ts', 'export const token = readToken_2();\n'],
    ['src/secrets/store.go', 'var key = "abc"\n'],
    ['package.json', '{"dependencies": {"registry-auth-token": "^4.2.1-beta.1"}}'],
    ['locales/de.json', '{"password": "Passwort", "forgotPassword": "Passwort-vergessen?"}'],
    [
      'ci.yml',
      `id-token: write\npassword: required\ntoken: \${{ secrets.TOKEN }}\nurl: postgres://postgres:postgres@db\n`,
    ],
  ])('is not what %s is', (file, text) => expect(hideSecrets(file, text)).toBe(text));

  it('is known under each of its names', () => {
    const root = tempFolder({ '.env': 'A=1', 'config/dev': 'A=1' });
    fs.symlinkSync('.env', path.join(root, 'soft'));
    fs.linkSync(path.join(root, '.env'), path.join(root, 'hard'));
    fs.symlinkSync('config/dev', path.join(root, '.env.dev'));
    for (const file of ['soft', 'hard', 'config/dev']) expect(textToShow(root, file, 'A=1')).toBe('A=[hidden]');
  });
});

describe('masking', () => {
  const env =
    'NAME=my-shop-api\nMODE=development\nPORT=3000\nPASS=tulip\nURL=pg://u:made%20up@db/a\nKEY="sk_a/b\\c9 "\n';

  it('hides the values in output, from files above and below the root too', () => {
    const top = tempRepo({ '.env': env, 'app/deep/id_rsa': PEM, 'app/.env.local': 'T=sk_made_up # mine\n' });
    expect(maskSecrets(path.join(top, 'app'), 'my-shop-api tulip tulips made%20up MADEUP1 sk_made_up.')).toBe(
      '[hidden] [hidden] tulips [hidden] [hidden] [hidden].',
    );
    expect(maskSecrets(top, 'development on 3000, https://u:made-up@a.invalid')).toBe(
      'development on 3000, https://[hidden]@a.invalid',
    );
  });

  it('sees a file that has just appeared, and spares what a template publishes', () => {
    const root = tempFolder({ '.env.example': 'A=public-1\n' });
    expect(maskSecrets(root, 'public-1 private-2')).toBe('public-1 private-2');
    writeFiles(root, { '.env': 'A=public-1\nB=private-2\n' });
    expect(maskSecrets(root, 'public-1 private-2')).toBe('public-1 [hidden]');
  });

  it("hides the credentials among one person's own settings, and nothing else of them", () => {
    const root = tempFolder({ '.npmrc': '//a.invalid/:_authToken=made_up_1', 'local.json': '{"name": "my-shop-api"}' });
    expect(maskSecrets(root, 'made_up_1 my-shop-api')).toBe('[hidden] my-shop-api');
  });

  it('hides the values of a file in UTF-16 with no byte order mark', () => {
    expect(maskSecrets(tempFolder({ '.env': Buffer.from(env, 'utf16le') }), 'my-shop-api')).toBe('[hidden]');
  });

  it('takes a value of any length', () => {
    const value = 'a1'.repeat(100_000);
    expect(maskSecrets(tempFolder({ '.env': `A=${value}` }), `(${value})`)).toBe('([hidden])');
  });

  it('hides only credentials in a reply, and no path', () => {
    const root = tempFolder({ '.env': `${env}DB_PASSWORD=made_up_1\n` });
    expect(maskReply(root, { file: 'made_up_1.ts', rows: [{ text: 'my-shop-api made_up_1', line: 1 }] })).toEqual({
      file: 'made_up_1.ts',
      rows: [{ text: 'my-shop-api [hidden]', line: 1 }],
    });
  });
});
