// swagger-jsdoc builds an API's description from comments, so a file may be there for those alone.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';

const ANNOTATION = /^\s*\/?\*+\s*@(?:swagger|openapi)\b/m;

export const swaggerJsdoc: FrameworkRule = {
  name: 'swagger-jsdoc',
  enabledBy: { packages: ['swagger-jsdoc', 'next-swagger-doc'] },
  covers: ['swagger-jsdoc', 'next-swagger-doc'],
  findRoots({ files }, { texts }, roots) {
    for (const file of files)
      if (ANNOTATION.test(texts.read(file.path))) roots.doubt(file, 'swagger-jsdoc reads the comments of its file');
  },
};
