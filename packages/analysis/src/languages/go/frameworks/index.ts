// The rules of Go's frameworks and tools.
import type { GoRule } from '../rule.ts';
import { bun } from './bun.ts';
import { ent } from './ent.ts';
import { envconfig } from './envconfig.ts';
import { errorLibraries } from './error-libraries.ts';
import { goCmp } from './go-cmp.ts';
import { goFlags } from './go-flags.ts';
import { goFuzz } from './go-fuzz.ts';
import { gorm } from './gorm.ts';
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
import { urfaveCli } from './urfave-cli.ts';
import { wire } from './wire.ts';
import { xorm } from './xorm.ts';

export const FRAMEWORKS: readonly GoRule[] = [
  bun,
  ent,
  envconfig,
  errorLibraries,
  goCmp,
  goFlags,
  goFuzz,
  gorm,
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
  urfaveCli,
  wire,
  xorm,
];
