// What a credential looks like, by its name or by its form.

/** Stands wherever something is not shown. */
export const HIDDEN = '[hidden]';

/** Such as `DB_PASSWORD`, `apiKey` or `--token`. The last word decides, so `TOKEN_URL` is not one. */
export function namesCredential(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  return CREDENTIAL_NAME.test(words);
}

/** Whether `value` could hardly be anything but a secret, so that hiding it wherever it stands costs nothing. */
export function isCredential(name: string, value: string): boolean {
  if (value.length < 8 || isPlaceholder(value)) return false;
  if (KNOWN_TOKEN.test(value)) return true;
  return namesCredential(name) && /^[!-~]+$/.test(value) && /[\d_!#%&*@$]|-.*-|[a-z][A-Z].*[a-z][A-Z]/.test(value);
}

/** Long, and with letters and digits mixed throughout. */
export function looksRandom(value: string): boolean {
  return /^[\w+/=-]{20,}$/.test(value) && (value.match(/\d[a-z]/gi)?.length ?? 0) >= 3;
}

/** A reference to a secret kept elsewhere, a version, or what people write where there is no secret. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDERS.some((pattern) => pattern.test(value));
}

/** Hides private keys and the passwords in URLs, which are secret in any text. Lines keep their numbers. */
export function hideSecretForms(text: string): string {
  return text
    .replace(PRIVATE_KEY, (_, begin: string, body: string) => begin + hideLines(body))
    .replace(URL_LOGIN, (login) => {
      const [user = '', password] = login.split(/:(.*)/);
      if (password === undefined) return isCredential('token', user) ? HIDDEN : login;
      return isPlaceholder(password) ? login : HIDDEN;
    });
}

/** Also hides what is assigned to a credential's name, in a file of settings or on a command line. */
export function hideCredentials(text: string, onlyQuoted = false): string {
  return hideSecretForms(text).replace(ASSIGNED, (value, name: string, at: number, whole: string) => {
    if (onlyQuoted && !/["']/.test(whole[at - 1]!)) return value;
    return isCredential(name, value) || isWeakPassword(name, value) ? HIDDEN : value;
  });
}

/** Too like a word to be hidden anywhere but beside its name. A short or capitalised word is a type or a label. */
function isWeakPassword(name: string, value: string): boolean {
  return namesCredential(name) && !isPlaceholder(value) && /^(\w*\d\w*|[a-z][a-z-]{9,})$/.test(value);
}

export function hideLines(text: string): string {
  return text.replace(/\S[^\r\n]*/g, HIDDEN);
}

const CREDENTIAL_NAME =
  /(secret|passw(or)?d|passphrase|token|(^|[^a-z])(pass|pwd|pat|auth|authorization|bearer|credentials?|salt|dsn)|(api|access|secret|private|signing|encryption|master|license|auth|app)[_.-]?key(_base)?)$/;
const KNOWN_TOKEN =
  /^(sk[_-]|rk_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_[A-Za-z\d]{20}|AKIA|AIza|eyJ)[\w.-]+$/;
const PLACEHOLDERS = [
  /^(\$[{(]|\$[A-Z_]+$|\{|<|%\w+%|\[hidden\]|process\.env|os\.environ|\.{0,2}\/[\w./-]*\.\w+$|#\/|https?:\/\/[^@?]*$)/,
  /^([\^~>=<]|workspace:|npm:)*\d+\.\d+/,
  /^(your|my)[_-].*(key|token|secret|password|here)$|^(x+|\*+|change[_-]?(me|it|this))$/i,
  /^(pass(word)?|secret|token|test(ing)?|example|admin|root|user|guest|postgres|mysql|true|false|null|none)$/i,
];

const PRIVATE_KEY = /(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)((?:[\w+/=\s\\]|(?:Proc-Type|DEK-Info):.*)+)/g;
export const URL_LOGIN = /(?<=:\/\/)[^\s/"'<>]{1,500}(?=@)/g;
/** The value in `name = value`, `"name": "value"`, `<name>value`, `--name value` or `Bearer value`. Captures the name. */
const ASSIGNED =
  /(?<=[ \t"'=:>])(?=[^\s"'<,;&=]{6})(?<=((?<![\w.-])(?:[\w.-]{1,80}(?=["']?[ \t]{0,40}[=:>])|--[\w-]{1,40}|Bearer))(?:["']?[ \t]{0,40}[=:>][ \t]{0,40}|"?,?[ \t]{1,4})["']?(?:Basic )?)[^\s"'<,;&]+/g;
