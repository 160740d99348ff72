// Encore writes the program: it links each package that declares a resource, and builds each service by `init<Type>`.
import { packagesOf } from '../packages.ts';
import { type GoRule, importsBelow, library, methods } from '../rule.ts';

export const encore: GoRule = {
  name: 'Encore',
  ...library('encore.dev', 'encore'),
  enabledBy: { packages: ['encore.dev'], files: ['encore.app'] },
  generates: true,
  callbacks: methods('Validate Shutdown HealthCheck'),
  findRoots({ files }, { program }, roots) {
    const packages = packagesOf(program);
    for (const file of files) {
      if (file.role === 'source' && importsBelow(file, 'encore.dev')) roots.run(file, 'Encore links its package');
      for (const secrets of program.topLevel(file, 'secrets')) roots.callBack(secrets, 'Encore fills it');
      const services = file.facts.definitions.filter(({ decorators }) => decorators.includes('encore:service'));
      for (const symbol of services.flatMap(({ name }) => packages.declared(packages.of(file), `init${name}`)))
        roots.use(symbol, 'Encore builds a service with it');
    }
  },
};
