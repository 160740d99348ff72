// The rules of Go's frameworks and tools.
import type { GoRule } from '../rule.ts';
import { bun } from './bun.ts';
import { cloudFunctions } from './cloud-functions.ts';
import { controllerGen } from './controller-gen.ts';
import { encore } from './encore.ts';
import { ent } from './ent.ts';
import { envconfig } from './envconfig.ts';
import { errorLibraries } from './error-libraries.ts';
import { goCmp } from './go-cmp.ts';
import { goFlags } from './go-flags.ts';
import { goFuzz } from './go-fuzz.ts';
import { gomobile } from './gomobile.ts';
import { gorm } from './gorm.ts';
import { gqlgen } from './gqlgen.ts';
import { graphqlGo } from './graphql-go.ts';
import { grpc } from './grpc.ts';
import { jsonschema } from './jsonschema.ts';
import { kong } from './kong.ts';
import { kubernetes } from './kubernetes.ts';
import { linters } from './linters.ts';
import { mage } from './mage.ts';
import { msgpack } from './msgpack.ts';
import { ozzoValidation } from './ozzo-validation.ts';
import { protobuf } from './protobuf.ts';
import { ruleguard } from './ruleguard.ts';
import { sourceTemplates } from './source-templates.ts';
import { sqlc } from './sqlc.ts';
import { urfaveCli } from './urfave-cli.ts';
import { wails } from './wails.ts';
import { wire } from './wire.ts';
import { xorm } from './xorm.ts';

export const FRAMEWORKS: readonly GoRule[] = [
  bun,
  cloudFunctions,
  controllerGen,
  encore,
  ent,
  envconfig,
  errorLibraries,
  goCmp,
  goFlags,
  goFuzz,
  gomobile,
  gorm,
  gqlgen,
  graphqlGo,
  grpc,
  jsonschema,
  kong,
  kubernetes,
  linters,
  mage,
  msgpack,
  ozzoValidation,
  protobuf,
  ruleguard,
  sourceTemplates,
  sqlc,
  urfaveCli,
  wails,
  wire,
  xorm,
];
