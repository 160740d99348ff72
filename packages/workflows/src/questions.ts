// Analysis's questions, asked under the config and the limits that the user gave.
import * as analysis from '@reforge/analysis/internal';
import { reading } from './reading.ts';
import { type ChunkArguments, chunkOf, matchesOf, type RemoteChunk } from './remote/code.ts';
import { orOverRest } from './remote/roots.ts';

export const scanRepo = reading(analysis.scanRepo);
export const traceDependents = reading(analysis.traceDependents);
export const prepareChange = reading(analysis.prepareChange);
export const understandModule = reading(analysis.understandModule);
export const getChunk = orOverRest<ChunkArguments, analysis.Chunk, RemoteChunk>(reading(analysis.readChunk), chunkOf);
export const scoreRisk = reading(analysis.scoreRisk);
export const indexStatus = reading(analysis.indexStatus);
export const validateChange = reading(analysis.validateChange);
export const searchSymbols = reading(analysis.searchSymbols);
export const searchCode = orOverRest(reading(analysis.searchCode), matchesOf);
export const getOutline = reading(analysis.getOutline);
export const explainSymbol = reading(analysis.explainSymbol);
export const traceCalls = reading(analysis.traceCalls);
export const findPath = reading(analysis.findPath);
export const findHotspots = reading(analysis.findHotspots);
export const listCommunities = reading(analysis.listCommunities);
export const queryGraph = reading(analysis.queryGraph);
export const findServiceLinks = reading(analysis.findServiceLinks);
export const listFindings = reading(analysis.listFindings);
