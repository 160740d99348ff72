// Rewrites batch files and PowerShell scripts as shell, keeping only the statements that start a program.
import { wordSet } from '../../../graph/framework-rule.ts';
import { absolute, UNKNOWN } from '../script.ts';

const BATCH_COMMANDS = wordSet(`assoc break chcp choice cls color echo endlocal erase exit goto mklink mode path pause
  prompt rem setlocal setx shift title type ver verify vol`);
const POWERSHELL_WORDS =
  wordSet(`begin break catch class clear cls continue data default do dynamicparam echo else elseif
  end enum exit filter finally fl for foreach ft function gc gci gcm gi group iex if irm measure ni param process return ri
  rni saps select sls switch tee throw trap try until using where while write`);

const MAX_WORDS = 200;

/** In double quotes, variables are still filled in. */
function shellLine(words: readonly string[]): string {
  return words.map((it) => `"${it.replaceAll('\\', '/').replace(/["`]|\$\(/g, '')}"`).join(' ');
}

/** `dialect` is the name of a shell, or a script's extension. `folder` holds the script. */
export function asShell(dialect: string, text: string, folder: string): string {
  if (/^(?:bat|cmd)$/.test(dialect)) return batchAsShell(text, folder);
  return /^(?:ps1|pwsh|powershell)$/.test(dialect) ? powershellAsShell(text, folder) : text;
}

function batchAsShell(text: string, folder: string): string {
  return text
    .replace(/\^\r?\n/g, ' ')
    .split('\n')
    .filter((line) => !/^[\s@]*(?::|rem\b)/i.test(line))
    .flatMap((line) =>
      line
        .replace(/%~dp0\\?/gi, `${absolute(folder)}/`)
        .replace(/%%~?\w+|%~?[a-z]*\d(?!\w*%)|%\*/gi, UNKNOWN)
        .replace(/[%!](\w+)[%!]/g, (_, name: string) => `\${${name.toUpperCase()}}`)
        .replace(/\^.|\d?>&\d/g, '')
        .match(/(?:"[^"]*"|[^&|"])+/g),
    )
    .map((statement) => batchStatement(wordsOf(statement ?? '')))
    .join('\n');
}

function wordsOf(statement: string): string[] {
  return statement.match(/(?:"[^"]*"|[^\s"])+/g) ?? [];
}

function batchStatement(words: readonly string[]): string {
  if (words.length === 0 || words.length > MAX_WORDS) return '';
  const first = words[0]!.replace(/^[@()]+|\)$/g, '');
  const name = first.toLowerCase();
  const rest = words.slice(1);
  const operands = rest.filter((it) => !/^\/\w+$/.test(it));
  if (name === '' || name === 'else' || name === 'call') return batchStatement(rest);
  if (name === 'cmd') return batchStatement(wordsOf(operands.join(' ').replace(/^"(.*)"$/, '$1')));
  if (name === 'for') return batchStatement(rest.slice(rest.findIndex((it) => /^do$/i.test(it)) + 1 || rest.length));
  if (name === 'if') {
    const test = operands.slice(/^not$/i.test(operands[0] ?? '') ? 1 : 0);
    return batchStatement(
      test.slice(/^(?:exist|defined|errorlevel)$/i.test(test[0] ?? '') ? 2 : lengthOfComparison(test)),
    );
  }
  // The first operand is the window's title if it is in quotes.
  if (name === 'start') return batchStatement(operands.slice(operands[0]?.startsWith('"') ? 1 : 0));
  if (name === 'set') {
    const [, variable, value = ''] = /^"?(\w+)=(.*)/.exec(rest.join(' ')) ?? [];
    return variable ? `${variable.toUpperCase()}=${shellLine([value])}` : '';
  }
  if (/^(?:cd|chdir|pushd|popd)$/.test(name)) return shellLine([name.replace('chdir', 'cd'), ...operands]);
  return BATCH_COMMANDS.has(name.split(/[.:(/]/)[0]!) || /^https?:/.test(name) ? '' : shellLine([first, ...rest]);
}

/** `a==b` is one word, and `a == b` and `a EQU b` are three. */
function lengthOfComparison([first = '']: readonly string[]): number {
  return first.includes('==') ? 1 : 3;
}

const POWERSHELL_TOKEN =
  /<#[\s\S]*?(?:#>|$)|#.*|@(["'])\r?\n[\s\S]*?(?:\n\1@|$)|[\n;|{}]|&&|(?:"(?:`[\s\S]|[^"`])*"?|'[^']*'?|[^\s;|{}"'])+/g;

function powershellAsShell(text: string, folder: string): string {
  const functions = new Set([...text.matchAll(/\bfunction\s+([\w-]+)/gi)].map(([, name]) => name!.toLowerCase()));
  const lines: string[] = [];
  let words: string[] = [];
  for (const [token] of `${text.replace(/`\r?\n/g, ' ')}\n`.matchAll(POWERSHELL_TOKEN)) {
    if (/^<?#/.test(token)) continue;
    if (!/^(?:[\n;|{}]|&&)$/.test(token)) {
      words.push(token.replaceAll("'", '').replace(/\$PSScriptRoot/gi, absolute(folder)));
      continue;
    }
    const [first = '', ...args] = words.slice(words[0] === '&' ? 1 : 0);
    const name = first.replace(/^(?:Set|Push)-Location$/i, 'cd').replace(/^Pop-Location$/i, 'popd');
    // Cmdlets have capitals. A word before a block labels a case, and one before `=` is a key.
    const isProgram = (words[0] === '&' || /^(?:[a-z][\w.-]*$|\.+[\\/])/.test(name)) && token !== '{';
    if (isProgram && !args[0]?.startsWith('=') && !POWERSHELL_WORDS.has(name) && !functions.has(name.toLowerCase())) {
      lines.push(shellLine([name, ...args]));
    }
    words = [];
  }
  return lines.join('\n');
}
