// The `plan_fixes` tool.
import * as analysis from '@reforge/analysis/internal';
import { reading } from '../reading.ts';
import { readKeptRemovals } from '../refactor/kept-removals.ts';
import { lockObstacleIn } from '../refactor/removal-locks.ts';

export const planFixes = reading((root: string, options: Omit<analysis.FixOptions, 'remembered' | 'lockObstacle'>) =>
  analysis.planFixes(root, { ...options, remembered: readKeptRemovals(root), lockObstacle: lockObstacleIn(root) }),
);
