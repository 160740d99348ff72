// A small application with one old finding of most kinds.
import fs from 'node:fs';
import path from 'node:path';

export const summing = (name) => `export function ${name}(items, rate) {
  let total = 0;
  for (const item of items) {
    if (item.count > 0) total += item.price * item.count;
    else console.warn('empty', item.name, item.price);
  }
  const tax = Math.round(total * rate * 100) / 100;
  return { total, tax, due: total + tax };
}
`;

const many = Array.from({ length: 24 }, (_, at) => `step${at}`);

export const SHOP = {
  'package.json': '{\n"private": true,\n"main": "main.js",\n"dependencies": {\n"left-pad": "1"\n}\n}\n',
  'reforge.toml': '[scan]\ngod_file_definitions = 10\n',
  'main.js': [
    "import { cartTotal } from './cart.js';",
    "import { invoiceTotal } from './invoice.js';",
    "import { ping } from './ping.js';",
    "import { step0 } from './steps.js';",
    'console.log(cartTotal, invoiceTotal, ping, step0);\n',
  ].join('\n'),
  'cart.js': `${summing('cartTotal')}\nfunction legacy(code) {\n  return code.trim().toUpperCase();\n}\n`,
  'invoice.js': summing('invoiceTotal'),
  'ping.js': "import { pong } from './pong.js';\nexport const ping = () => pong();\n",
  'pong.js': "import { ping } from './ping.js';\nexport const pong = () => ping();\n",
  'steps.js': many.map((name, at) => `${at ? '' : 'export '}function ${name}() { return ${many[at + 1]}; }\n`).join(''),
  'stray.js': 'export function stray() {}\n',
};

export function edit(root, file, change) {
  const absolute = path.join(root, file);
  fs.writeFileSync(absolute, change(fs.readFileSync(absolute, 'utf8')));
}

export const brief = ({ findings }) =>
  findings.map(({ kind, file, symbol = '' }) => `${kind} ${file} ${symbol}`.trim());
