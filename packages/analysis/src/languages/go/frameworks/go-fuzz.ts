// go-fuzz builds a program around each target.
import { words } from '../../../graph/framework-rule.ts';
import { type GoRule, usesTagged } from '../rule.ts';

export const goFuzz: GoRule = {
  name: 'go-fuzz',
  covers: words('gofuzz go-fuzz go-fuzz-build github.com/dvyukov/go-fuzz'),
  entries: [{ files: ['**/*fuzz*.go', '**/*fuzz*/*.go'], kinds: ['function'], names: ['Fuzz*'] }],
  findRoots: usesTagged('gofuzz'),
};
