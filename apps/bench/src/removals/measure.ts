// Asks what Reforge and its peers made of each removed symbol at the commit before its removal.
import { explainSymbol, type ScanResult, scanRepo } from '@reforge/analysis/internal';
import { messageOf } from '@reforge/host/internal';
import type { Checkout } from '../checkouts.ts';
import { askPeers } from '../peers.ts';
import { checkOut, inScratchClone } from '../scratch.ts';
import type { Removals } from './draw.ts';
import { nameOf, type RemovedSymbol } from './removed-symbols.ts';

export interface Outcome extends RemovedSymbol {
  checkout: string;
  commit: string;
  confidence: 'high' | 'medium' | 'unreported';
  /** Why it was not reported. */
  reason?: string;
  /** Undefined if no peer ran. */
  isFoundByPeer?: boolean;
}

export function measureRemovals(
  checkout: Checkout,
  removals: Removals,
  options: { misses: boolean },
): Promise<Outcome[]> {
  return inScratchClone(checkout, async (root) => {
    const all: Outcome[] = [];
    for (const { commit, symbols } of removals) {
      checkOut(root, `${commit}^`);
      const scan = await scanRepo(root, { sections: ['dead_code', 'unused_files'], minConfidence: 'low' });
      for (const symbol of symbols) {
        const finding = findingFor(symbol, scan);
        const confidence = finding && finding.confidence !== 'low' ? finding.confidence : 'unreported';
        const isAsked = options.misses && confidence === 'unreported';
        const reason = isAsked && (finding?.reason ?? (await whyLive(root, symbol)));
        all.push({ ...symbol, checkout: checkout.name, commit, confidence, ...(reason && { reason }) });
      }
    }
    return all;
  });
}

/** Notes in each symbol whether a peer reports it. */
export function askPeersAbout(checkout: Checkout, removals: Removals): Promise<void> {
  return inScratchClone(checkout, async (root) => {
    for (const { commit, symbols } of removals) {
      checkOut(root, `${commit}^`);
      await askPeers(root, symbols, ({ path }) => path);
    }
  });
}

/** The surest finding that would have removed it: its own, that of what encloses it or goes with it, or its file's. */
function findingFor({ file, path, line }: RemovedSymbol, { dead_code = [], unused_files = [] }: ScanResult) {
  const covers = (it: { file: string; symbol: string; line: number; end_line?: number }) =>
    it.file === file && path.includes(it.symbol) && it.line <= line && line <= (it.end_line ?? it.line);
  const findings = [
    ...dead_code.filter((it) => covers(it) || it.remove_with?.some(covers)),
    ...unused_files.filter((it) => it.file === file),
  ];
  const at = (confidence: string) => findings.find((it) => it.confidence === confidence);
  return at('high') ?? at('medium') ?? at('low');
}

async function whyLive(root: string, symbol: RemovedSymbol): Promise<string> {
  try {
    const { why_live: why } = await explainSymbol(root, {
      symbol: nameOf(symbol),
      file: symbol.file,
      line: symbol.line,
    });
    if (!why) return 'nothing reaches it, yet it is not reported';
    return why.path.length === 0 ? why.reason : `${JSON.stringify(why.path.at(-1))}, from ${why.root}: ${why.reason}`;
  } catch (error) {
    return messageOf(error);
  }
}
