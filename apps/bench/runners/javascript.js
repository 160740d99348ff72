// Runs the `start` script of each folder through Node's own loader, and prints what each logged.
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { format } from 'node:util';

const builtIns = new Set(Object.keys(globalThis));
const runs = [];
const fail = (error) => Object.assign(runs.at(-1), { error: String(error) });
console.log = (...values) => {
  runs.at(-1).output += `${format(...values)}\n`;
};
process.on('unhandledRejection', fail);
// Node would end the process once nothing is left that could settle an import.
let onIdle;
process.on('beforeExit', () => onIdle?.());

for (const folder of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  runs.push({ output: '' });
  const { scripts } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  await new Promise((resolve, reject) => {
    onIdle = () => reject('a top-level await never ends');
    import(pathToFileURL(path.join(folder, scripts.start.replace('node ', '')))).then(resolve, reject);
  }).catch(fail);
  // A rejection that nothing handles is reported only now.
  await setImmediate();
  for (const name of Object.keys(globalThis)) if (!builtIns.has(name)) delete globalThis[name];
}
process.stdout.write(JSON.stringify(runs));
