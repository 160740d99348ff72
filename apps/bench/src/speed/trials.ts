// The things that can be timed. Rows that ask for the same one share it.
import fs from 'node:fs';
import path from 'node:path';
import type { ScanResult } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { DEFAULT_CONFIG } from '@reforge/state/internal';
import type { Checkout } from '../checkouts.ts';
import { layOutCopies } from './copies.ts';
import { buildFloor, floorRecords } from './floor.ts';
import { measure, outputOf } from './measure.ts';
import { type PeerName, REFORGE, type Tool } from './peers.ts';
import { type Figures, settle, type Trial } from './runs.ts';
import { saveByRename, timeServer } from './server.ts';
import { Workload } from './workload.ts';

interface Settings {
  scratch: string;
  floorFolder: string;
  peers: ReadonlyMap<PeerName, Tool>;
  seed: string;
  queries: number;
  edits: number;
  lines: number;
}

/** What Reforge reads of a checkout. */
interface Contents {
  files: string[];
  lines: number;
}

export class Trials {
  readonly settings: Settings;
  readonly #planned = new Map<string, Trial>();
  readonly #contents = new Map<Checkout, Promise<Contents>>();

  constructor(settings: Settings) {
    this.settings = settings;
  }

  get planned(): Trial[] {
    return [...this.#planned.values()];
  }

  cold(checkout: Checkout, tool = REFORGE): Trial {
    return this.#plan(`${checkout.name}: ${tool.name}, cold`, async () => {
      // Only Reforge promises to write nothing in a repository.
      const root = tool === REFORGE ? checkout.root : await this.#copyOf(checkout);
      await this.#contentsOf(checkout);
      return () => this.#measureCold(tool, root);
    });
  }

  /** Each run is a new process, after one more edit. */
  warm(checkout: Checkout, tool = REFORGE): Trial {
    return this.#plan(`${checkout.name}: ${tool.name}, warm, one file edited`, async () => {
      const root = await this.#copyOf(checkout);
      const workload = await this.#workloadIn(root, checkout);
      const launch = tool.launch(root, this.#newFolder());
      await measure(launch);
      let edits = 0;
      return async () => {
        const edit = await workload.edit(edits++);
        saveByRename(path.join(root, edit.path), edit.text);
        return measure(launch);
      };
    });
  }

  floor(checkout: Checkout): Trial {
    return this.#plan(`${checkout.name}: floor`, async () => {
      const records = path.join(this.#newFolder(), 'records');
      fs.writeFileSync(records, floorRecords((await this.#contentsOf(checkout)).files));
      const program = await buildFloor(this.settings.floorFolder);
      return () => measure({ command: [program, records], cwd: checkout.root });
    });
  }

  server(checkout: Checkout): Trial {
    return this.#plan(`${checkout.name}: reforge, running server`, async () => {
      const root = await this.#copyOf(checkout);
      const workload = await this.#workloadIn(root, checkout);
      return () => timeServer({ ...this.settings, root, workload, cache: this.#newFolder() });
    });
  }

  copies(checkout: Checkout, count: number): Trial {
    return this.#plan(`${checkout.name} × ${count}: reforge, cold`, () =>
      this.#prepareCopies(Array.from({ length: count }, () => checkout)),
    );
  }

  /** Copies of the checkouts in turn, until they reach the number of lines in the settings. */
  bulk(checkouts: readonly Checkout[]): Trial {
    return this.#plan(`copies of ${checkouts.map(({ name }) => name).join(', ')}: reforge, cold`, async () => {
      const copies: Checkout[] = [];
      let lines = 0;
      while (lines < this.settings.lines) {
        const next = checkouts[copies.length % checkouts.length]!;
        copies.push(next);
        lines += (await this.#contentsOf(next)).lines;
      }
      const run = await this.#prepareCopies(copies);
      return async () => ({ ...(await run()), 'thousand lines': lines / 1000 });
    });
  }

  #plan(label: string, prepare: Trial['prepare']): Trial {
    if (!this.#planned.has(label)) this.#planned.set(label, { label, prepare });
    return this.#planned.get(label)!;
  }

  async #prepareCopies(checkouts: readonly Checkout[]): Promise<() => Promise<Figures>> {
    const root = this.#newFolder();
    await layOutCopies(root, checkouts);
    await settle();
    return () => this.#measureCold(REFORGE, root);
  }

  async #measureCold(tool: Tool, root: string): Promise<Figures> {
    const cache = this.#newFolder();
    const figures = await measure(tool.launch(root, cache));
    fs.rmSync(cache, { recursive: true });
    return figures;
  }

  async #workloadIn(root: string, checkout: Checkout): Promise<Workload> {
    return Workload.read(root, (await this.#contentsOf(checkout)).files, this.settings.seed);
  }

  /** Asking also brings the files into the system's cache, so that no timed run waits for the disk. */
  #contentsOf(checkout: Checkout): Promise<Contents> {
    if (!this.#contents.has(checkout)) this.#contents.set(checkout, scanContents(checkout, this.#newFolder()));
    return this.#contents.get(checkout)!;
  }

  async #copyOf({ root }: Checkout): Promise<string> {
    const copy = this.#newFolder();
    fs.cpSync(root, copy, { recursive: true, verbatimSymlinks: true });
    await settle();
    return copy;
  }

  #newFolder(): string {
    return fs.mkdtempSync(path.join(this.settings.scratch, 'x'));
  }
}

async function scanContents({ name, root }: Checkout, cache: string): Promise<Contents> {
  const { summary, dep_graph }: ScanResult = JSON.parse(await outputOf(REFORGE.launch(root, cache)));
  const isParsed = (file: string) =>
    fs.statSync(path.join(root, file)).size <= DEFAULT_CONFIG.scan.maxFileSizeKb * 1024;
  const files = dep_graph?.nodes.filter(isParsed) ?? [];
  if (files.length > 0 && summary.total_lines > 0) return { files, lines: summary.total_lines };
  throw new ReforgeError('NO_SOURCE', `Reforge reads no source in ${name}`, 'leave this checkout out');
}
