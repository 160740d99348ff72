// Cleans one checkout in a scratch clone, and judges the result by commands that Reforge did not choose.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Confidence, Removed } from '@reforge/analysis/internal';
import { type RemovalResult, removeDeadCode } from '@reforge/workflows/internal';
import { type Checkout, git } from '../checkouts.ts';
import { type Checks, recordBaseline } from '../checks.ts';
import { plantIn } from '../recall/measure.ts';
import type { Plant } from '../recall/planter.ts';
import { commitAll, inScratchClone } from '../scratch.ts';

export interface Cleaning {
  plants: number;
  /** Those of which no name is left. */
  plantsGone: number;
  /** How many of the removed declarations were not planted. */
  own: number;
  result: RemovalResult;
  /** Of the checkout's own commands, those that are new. */
  failures: string[];
  /** How many lines the formatter changes afterwards. Undefined without one. */
  strayLines: number | undefined;
  /** What else is wrong with the outcome. */
  faults: string[];
}

interface Settings {
  count: number;
  seed: string;
  minConfidence: Confidence;
  /** A folder for each checkout's diff, and for what the formatter makes of it. */
  diffs?: string | undefined;
}

export function measureCleaning(checkout: Checkout, checks: Checks, settings: Settings): Promise<Cleaning> {
  const { format, test: testCommand, trap, application: isApplication = false } = checks;
  return inScratchClone(checkout, async (root) => {
    const plants = await plantIn(root, checkout, { ...settings, isApplication });
    for (const [file, text] of Object.entries(trap?.append ?? {})) fs.appendFileSync(path.join(root, file), text);
    const reformat = () => format && spawnSync(format, { cwd: root, shell: true });
    // Uncommitted code would be left alone.
    reformat();
    commitAll(root);
    const newFailures = recordBaseline(root, checks);
    const result = await removeDeadCode(
      root,
      { apply: true, testCommand, minConfidence: settings.minConfidence },
      { allowedCommands: testCommand ? [testCommand] : [] },
    );
    const failures = newFailures();
    commitAll(root);
    reformat();
    const stray = git(root, 'diff');
    if (settings.diffs) {
      fs.writeFileSync(path.join(settings.diffs, `${checkout.name}.diff`), result.diff);
      fs.writeFileSync(path.join(settings.diffs, `${checkout.name}.stray.diff`), stray);
    }
    const faults = [
      ...(result.applied
        ? []
        : [`nothing was applied: ${result.error ?? 'all was kept'}\n${result.test_output ?? ''}`]),
      ...(trap ? await faultsAt(root, trap.symbol, result) : []),
    ];
    const strayLines = format ? (stray.match(/^[-+](?![-+]{2} )/gm)?.length ?? 0) : undefined;
    const plantsGone = plants.filter((it) => isGone(root, it)).length;
    const removed = result.applied ? result.removed : [];
    const own = removed.filter((it) => !plants.some((plant) => isPartOf(plant, it))).length;
    return { plants: plants.length, plantsGone, own, result, failures, strayLines, faults };
  });
}

function isGone(root: string, { file, symbols }: Plant): boolean {
  const target = path.join(root, file);
  const words = new Set(fs.existsSync(target) ? fs.readFileSync(target, 'utf8').split(/\W+/) : []);
  return !symbols.some((it) => words.has(it));
}

function isPartOf(plant: Plant, { file, symbol }: Removed): boolean {
  return plant.file === file && plant.symbols.includes(symbol.replace('#', ''));
}

/** A trap looks dead, and only a test shows that it is needed. */
async function faultsAt(root: string, symbol: string, { kept, removed }: RemovalResult): Promise<string[]> {
  if (![...kept, ...removed].some((it) => it.symbol === symbol))
    return [`the trap ${symbol} did not look dead, so it shows nothing`];
  if (!kept.some((it) => it.symbol === symbol && it.reason.includes('fails without it')))
    return [`the trap ${symbol} was not isolated`];
  const again = await removeDeadCode(root);
  return again.removed.some((it) => it.symbol === symbol) ? [`the trap ${symbol} is offered again`] : [];
}
