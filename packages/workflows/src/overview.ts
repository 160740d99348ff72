// The first questions about a repository, none of which needs its graph.
import * as analysis from '@reforge/analysis/internal';
import { reading } from './reading.ts';
import { dependenciesOf, historyOf, profileOf, treeOf } from './remote/overview.ts';
import { orOverRest } from './remote/roots.ts';

export const repoProfile = orOverRest(reading(analysis.repoProfile), profileOf);
export const listTree = orOverRest(reading(analysis.listTree), treeOf);
export const listDependencies = orOverRest(reading(analysis.listDependencies), dependenciesOf);
export const fileHistory = orOverRest(reading(analysis.fileHistory), historyOf);
