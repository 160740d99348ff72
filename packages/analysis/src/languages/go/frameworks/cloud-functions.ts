// Cloud Functions supplies `main`. That imports a module's root package, and serves what it registers or exports.
import { EXPORTED, type GoRule, importsBelow, library } from '../rule.ts';

const PATH = 'github.com/GoogleCloudPlatform/functions-framework-go';

export const cloudFunctions: GoRule = {
  name: 'Cloud Functions',
  ...library(PATH),
  runFiles: ['*.go'],
  entries: [{ files: ['*.go'], kinds: ['function'], names: EXPORTED }],
  findRoots({ files }, _, roots) {
    for (const file of files) if (importsBelow(file, `${PATH}/functions`)) roots.run(file, 'it registers a function');
  },
};
