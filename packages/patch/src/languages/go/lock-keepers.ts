// How `go mod tidy` rewrites go.mod and go.sum offline. It reads the code, and keeps what another module needs.
import type { LockKeeper } from '../../toolchain/lock-keeper.ts';

export const LOCK_KEEPERS: readonly LockKeeper[] = [
  {
    owns: (name) => name === 'go.mod',
    byHand: () => 'go mod tidy',
    run: {
      commands: () => [['go', 'mod', 'tidy']],
      // A private module would be fetched directly, whatever the proxy is.
      environment: { GOPROXY: 'off', GONOPROXY: 'none', GOSUMDB: 'off', GOTOOLCHAIN: 'local', GOWORK: 'off' },
      inputs: /\.go$|(?:^|\/)go\.(?:mod|sum)$/,
      companions: ['go.sum'],
      fixedLines: /^(?:module|go|toolchain) .*/gm,
      marks: ['//', 'indirect'],
      faultIn(_before, after, removed) {
        const direct = after.split('\n').flatMap((line) => (/\/\/ indirect|=>/.test(line) ? [] : line.split(/\s+/)));
        const kept = removed.find((it) => direct.includes(it));
        return kept && `keep ${kept}`;
      },
    },
  },
];
