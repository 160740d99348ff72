// A host that is set up on its own site deploys functions by their places, and leaves no trace in the repository.

import { words } from '../../../../graph/framework-rule.ts';
import { fileMatcher } from '../../../../liveness/framework-rules.ts';
import { doubtAll, type Finder } from './finder.ts';

/** A host asks for these wherever the file lies. */
const HANDLER = /^(?:handler|lambdaHandler|onRequest(?:Get|Post|Put|Patch|Delete|Head|Options)?)$/;
/** And for these in one of its places. */
const ROUTE = /^(?:default|=|middleware|fetch|GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/;
const PLACES = words('{api,functions,netlify}/** middleware.*');

export const doubtHostedFunctions: Finder = ({ files }, graph, roots) => {
  const isPlaced = fileMatcher(PLACES);
  const hosted = files.filter((file) =>
    file.facts.exports.some(({ name }) => HANDLER.test(name) || (ROUTE.test(name) && isPlaced(file))),
  );
  doubtAll(graph, roots, hosted, 'a host of functions may deploy its file');
};
