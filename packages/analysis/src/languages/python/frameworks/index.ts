// The rules of Python's frameworks and tools.
import type { FrameworkRule } from '../../framework-rule.ts';
import { airflow } from './airflow.ts';
import { alembic } from './alembic.ts';
import { asv } from './asv.ts';
import { awsLambda } from './aws-lambda.ts';
import { azureFunctions } from './azure-functions.ts';
import { behave } from './behave.ts';
import { celery } from './celery.ts';
import { click } from './click.ts';
import { django } from './django.ts';
import { fastapi } from './fastapi.ts';
import { flask } from './flask.ts';
import { homeAssistant } from './home-assistant.ts';
import { jinja } from './jinja.ts';
import { marshmallow } from './marshmallow.ts';
import { mkdocs } from './mkdocs.ts';
import { ply } from './ply.ts';
import { pydantic } from './pydantic.ts';
import { pyramid } from './pyramid.ts';
import { pytest } from './pytest.ts';
import { restrictedPython } from './restricted-python.ts';
import { scrapy } from './scrapy.ts';
import { servers } from './servers.ts';
import { sphinx } from './sphinx.ts';
import { sqlalchemy } from './sqlalchemy.ts';
import { toolFiles } from './tool-files.ts';
import { wtforms } from './wtforms.ts';
import { zopeInterface } from './zope-interface.ts';

export const FRAMEWORKS: readonly FrameworkRule[] = [
  airflow,
  alembic,
  asv,
  awsLambda,
  azureFunctions,
  behave,
  celery,
  click,
  django,
  fastapi,
  flask,
  homeAssistant,
  jinja,
  marshmallow,
  mkdocs,
  ply,
  pydantic,
  pyramid,
  pytest,
  restrictedPython,
  scrapy,
  servers,
  sphinx,
  sqlalchemy,
  toolFiles,
  wtforms,
  zopeInterface,
];
